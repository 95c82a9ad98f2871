#include "unwind/spaces.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/table.h"

struct space {
	/* When it is known to be right. `until` is 0 for as long as it is current. */
	u64 since, until;
	/* When the first thread left it, or 0. */
	u64 left;
	/* By address. Nothing reports an unmapping, but no code runs there before a new mapping. */
	struct mapping *mappings;
	size_t count;
};

struct process {
	/* The stack of an execve is in the earlier one. */
	struct space current, earlier;
};

struct spaces {
	/* By pid. */
	struct table processes;
	u64 blind_until;
};

static void clear_space(struct space *space)
{
	for (size_t i = 0; i < space->count; i++)
		file_release(space->mappings[i].file);
	free(space->mappings);
}

static void clear_process(void *value)
{
	struct process *process = value;

	clear_space(&process->current);
	clear_space(&process->earlier);
}

struct spaces *spaces_new(void)
{
	struct spaces *spaces = must_calloc(1, sizeof(*spaces));

	spaces->processes = (struct table){ sizeof(struct process), .release = clear_process };
	return spaces;
}

void spaces_free(struct spaces *spaces)
{
	table_clear(&spaces->processes);
	free(spaces);
}

static void begin_space(struct process *process, const struct record_mapping *change)
{
	/* A thread that carries two of our events reports everything twice. */
	if (process->current.count) {
		clear_space(&process->earlier);
		process->earlier = process->current;
		process->earlier.until = change->head.time;
	}
	process->current = (struct space){ .since = change->until ?: change->head.time };
}

static void append(struct space *space, const struct mapping *whole, u64 start, u64 end)
{
	if (start >= end)
		return;
	space->mappings[space->count++] =
		(struct mapping){ start, end, whole->offset + (start - whole->start), whole->file };
	file_hold(whole->file);
}

static void inherit(struct space *space, const struct space *parent)
{
	space->mappings = must_calloc(parent->count + 1, sizeof(struct mapping));
	for (const struct mapping *old = parent->mappings; space->count < parent->count; old++)
		append(space, old, old->start, old->end);
}

/* It replaces whatever it overlaps, and may split one mapping in two. */
static void map(struct space *space, const struct mapping *new)
{
	struct space old = *space;

	space->mappings = must_calloc(old.count + 2, sizeof(*new));
	space->count = 0;
	for (size_t i = 0; i < old.count; i++) {
		const struct mapping *below = &old.mappings[i];

		append(space, below, below->start,
		       below->end < new->start ? below->end : new->start);
	}
	append(space, new, new->start, new->end);
	for (size_t i = 0; i < old.count; i++) {
		const struct mapping *above = &old.mappings[i];

		append(space, above, above->start > new->end ? above->start : new->end, above->end);
	}
	clear_space(&old);
}

static void change_process(struct spaces *spaces, const struct record_mapping *change)
{
	struct process *process = table_get(&spaces->processes, KEY_OF(change->pid));
	const struct process *parent;

	switch (change->head.flags) {
	case SPACE_MAPPED:
		map(&process->current, &change->mapping);
		break;
	case SPACE_FORKED:
		begin_space(process, change);
		parent = table_find(&spaces->processes, KEY_OF(change->parent));
		if (parent && parent->current.count && parent->current.since <= change->head.time)
			inherit(&process->current, &parent->current);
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
	const struct process *process = table_find(&spaces->processes, KEY_OF(task->pid));
	const struct space *space;

	if (!process)
		return NULL;
	space = time < process->earlier.until ? &process->earlier : &process->current;
	/* A first thread that makes calls after it has left is running a program that we missed. */
	if (time < space->since || (space->left && time > space->left && task->tid == task->pid))
		return NULL;
	return space;
}

static int compare_with_mapping(const void *key, const void *element)
{
	const struct mapping *mapping = element;
	u64 address = *(const u64 *)key;

	return address < mapping->start ? -1 : address >= mapping->end;
}

const struct mapping *space_find(const struct space *space, u64 address)
{
	if (!space || !space->count)
		return NULL;
	return bsearch(&address, space->mappings, space->count, sizeof(struct mapping),
		       compare_with_mapping);
}
