#include "unwind/spaces.h"

#include <search.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/table.h"

/* A child shares its parent's until one of them changes it. */
struct code_map {
	size_t users;
	/* A tree of mappings. It may have some that are gone, but no code runs in those. */
	void *root;
};

struct space {
	/* When it is known to be right. `until` is 0 for as long as it is current. */
	u64 since, until;
	/* When the first thread left it, or 0. */
	u64 left;
	/* NULL while it is empty. */
	struct code_map *map;
};

struct process_spaces {
	/* The stack of an execve is in the earlier one. */
	struct space current, earlier;
};

struct spaces {
	/* By pid. */
	struct table processes;
	u64 blind_until;
};

/* Those that overlap are equal. */
static int compare_mappings(const void *first, const void *second)
{
	const struct mapping *a = first, *b = second;

	return a->start >= b->end ? 1 : -(a->end <= b->start);
}

static struct mapping *find_overlap(const struct code_map *map, const struct mapping *range)
{
	struct mapping **found = map ? tfind(range, &map->root, compare_mappings) : NULL;

	return found ? *found : NULL;
}

static void free_mapping(void *mapping)
{
	file_release(((struct mapping *)mapping)->file);
	free(mapping);
}

static void clear_space(struct space *space)
{
	if (!space->map || --space->map->users)
		return;
	tdestroy(space->map->root, free_mapping);
	free(space->map);
}

static void clear_process(void *value)
{
	struct process_spaces *process = value;

	clear_space(&process->current);
	clear_space(&process->earlier);
}

struct spaces *spaces_new(void)
{
	struct spaces *spaces = must_calloc(1, sizeof(*spaces));

	spaces->processes =
		(struct table){ sizeof(struct process_spaces), .release = clear_process };
	return spaces;
}

void spaces_free(struct spaces *spaces)
{
	table_clear(&spaces->processes);
	free(spaces);
}

static void begin_space(struct process_spaces *process, const struct record_mapping *change)
{
	/* A thread that carries two of our events reports everything twice. */
	if (process->current.map) {
		clear_space(&process->earlier);
		process->earlier = process->current;
		process->earlier.until = change->head.time;
	}
	process->current = (struct space){ .since = change->until ?: change->head.time };
}

static void add_part(struct code_map *map, const struct mapping *whole, u64 start, u64 end)
{
	struct mapping *part;

	if (start >= end)
		return;
	part = must_calloc(1, sizeof(*part));
	*part = (struct mapping){ start, end, whole->offset + (start - whole->start), whole->file };
	file_hold(part->file);
	must_exist(tsearch(part, &map->root, compare_mappings));
}

static void copy_mapping(const void *node, VISIT visit, void *map)
{
	const struct mapping *mapping = *(const struct mapping *const *)node;

	if (visit == postorder || visit == leaf)
		add_part(map, mapping, mapping->start, mapping->end);
}

static void unshare_map(struct space *space)
{
	struct code_map *own;

	if (space->map && space->map->users == 1)
		return;
	own = must_calloc(1, sizeof(*own));
	own->users = 1;
	if (space->map)
		twalk_r(space->map->root, copy_mapping, own);
	clear_space(space);
	space->map = own;
}

/* It may split one mapping in two. */
static void unmap(struct space *space, const struct mapping *range)
{
	unshare_map(space);
	for (struct mapping *old; (old = find_overlap(space->map, range));) {
		tdelete(old, &space->map->root, compare_mappings);
		add_part(space->map, old, old->start, range->start);
		add_part(space->map, old, range->end, old->end);
		free_mapping(old);
	}
}

static void change_process(struct spaces *spaces, const struct record_mapping *change)
{
	struct process_spaces *process = table_get(&spaces->processes, KEY_OF(change->pid));
	const struct mapping *range = &change->mapping;
	const struct process_spaces *parent;

	switch (change->head.flags) {
	case SPACE_MAPPED:
		unmap(&process->current, range);
		add_part(process->current.map, range, range->start, range->end);
		break;
	case SPACE_UNMAPPED:
		unmap(&process->current, range);
		break;
	case SPACE_FORKED:
		begin_space(process, change);
		parent = table_find(&spaces->processes, KEY_OF(change->parent));
		if (parent && parent->current.map && parent->current.since <= change->head.time) {
			process->current.map = parent->current.map;
			process->current.map->users++;
		}
		break;
	case SPACE_EMPTIED:
		begin_space(process, change);
		break;
	case SPACE_LEFT:
		process->current.left = change->head.time;
		break;
	default:
		table_remove(&spaces->processes, process);
	}
}

void spaces_change(struct spaces *spaces, const struct record_mapping *change)
{
	if (change->head.flags == SPACE_CHANGES_LOST) {
		table_clear(&spaces->processes);
		if (spaces->blind_until < change->until)
			spaces->blind_until = change->until;
	} else if (change->head.time >= spaces->blind_until) {
		change_process(spaces, change);
	}
	file_release(change->mapping.file);
}

const struct space *spaces_find(struct spaces *spaces, const struct record_task *task, u64 time)
{
	const struct process_spaces *process = table_find(&spaces->processes, KEY_OF(task->pid));
	const struct space *space;

	if (!process)
		return NULL;
	space = time < process->earlier.until ? &process->earlier : &process->current;
	/* A first thread that makes calls after it has left is running a program that we missed. */
	if (time < space->since || (space->left && time > space->left && task->tid == task->pid))
		return NULL;
	return space;
}

const struct mapping *space_find(const struct space *space, u64 address)
{
	return find_overlap(space ? space->map : NULL,
			    &(struct mapping){ .start = address, .end = address + 1 });
}
