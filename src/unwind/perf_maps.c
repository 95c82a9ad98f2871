#include "unwind/perf_maps.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/kernel_files.h"
#include "base/memory.h"
#include "mappings/elf_file.h"
#include "target/proc.h"
#include "target/roots.h"

#define MAP_SIZE_MAX (256 << 20)
#define READ_SIZE 65536
/* So many of the latest lines are searched one by one. */
#define UNSORTED_MAX 256
/* How many functions may begin between an address and the start of the one that holds it. */
#define OVERLAPS_MAX 32
/* The times of files and of processes are this coarse. */
#define CLOCK_SLACK (20 * MILLISECOND)

struct compiled {
	struct symbol symbol;
	/* Of its line. Code is replaced in place, and then the later line counts. */
	off_t offset;
};

struct perf_map {
	bool is_open;
	int fd;
	/* When the file was last looked at. */
	u64 checked;
	off_t offset;
	struct compiled *list;
	size_t count, capacity, sorted;
};

struct perf_maps {
	struct table by_pid;
	/* Opened when it is first needed. */
	int proc;
	bool has_opened_proc;
	/* On the wall clock. */
	u64 began;
};

static void empty_map(struct perf_map *map)
{
	while (map->count)
		free((void *)map->list[--map->count].symbol.name);
	map->offset = 0;
	map->sorted = 0;
}

static void release_map(void *value)
{
	struct perf_map *map = value;

	if (map->is_open)
		close(map->fd);
	empty_map(map);
	free(map->list);
}

struct perf_maps *perf_maps_new(void)
{
	struct perf_maps *maps = must_calloc(1, sizeof(*maps));

	*maps = (struct perf_maps){ { sizeof(struct perf_map), .release = release_map },
				    .proc = -1,
				    .began = clock_ns(CLOCK_REALTIME) };
	return maps;
}

void perf_maps_free(struct perf_maps *maps)
{
	table_clear(&maps->by_pid);
	if (maps->proc >= 0)
		close(maps->proc);
	free(maps);
}

void perf_maps_forget(struct perf_maps *maps, pid_t pid)
{
	struct perf_map *map = table_find(&maps->by_pid, KEY_OF(pid));

	if (map)
		table_remove(&maps->by_pid, map);
}

/* On the wall clock, or 0 if the process is gone. */
static u64 birth_of(const struct perf_maps *maps, pid_t pid)
{
	char *stat = read_text_at(maps->proc, "%d/stat", pid);
	const char *ticks = proc_stat_field(stat, STAT_START_TIME);
	u64 birth = ticks ? clock_ns(CLOCK_REALTIME) - clock_ns(CLOCK_BOOTTIME) +
				    strtoull(ticks, NULL, 10) * (SECOND / sysconf(_SC_CLK_TCK)) :
			    0;

	free(stat);
	return birth;
}

/* An older file is that of an earlier process with this id, and another user's may be a fake. */
static int open_map(const struct perf_maps *maps, pid_t pid)
{
	char *status = read_text_at(maps->proc, "%d/status", pid);
	char path[sizeof("/tmp/perf-2147483647.map")];
	u64 birth = birth_of(maps, pid) ?: maps->began;
	pid_t own_id = status ? proc_innermost_id(status, "NSpid") : pid;
	const struct node *node;
	struct file_root root;
	int fd = -1, path_fd;

	snprintf(path, sizeof(path), "/tmp/perf-%d.map", own_id);
	if ((root_open_of_process(&root, maps->proc, pid) ||
	     (own_id == pid && root_open_of_process(&root, maps->proc, 0))) &&
	    !root_look(&root, "/")->error && !(node = root_look(&root, "/tmp"))->error &&
	    !node->target && !(node = root_look(&root, path))->error &&
	    node->changed + CLOCK_SLACK >= birth &&
	    (!status || !node->uid || node->uid == proc_status_number(status, "Uid")) &&
	    (path_fd = root_open(&root, path)) >= 0) {
		file_prepare(maps->proc);
		fd = file_reopen(path_fd);
		close(path_fd);
	}
	root_close(&root);
	free(status);
	return fd;
}

/* START SIZE NAME, with both numbers in hexadecimal. */
static void add_line(struct perf_map *map, char *line)
{
	struct compiled code = { .offset = map->offset };

	code.symbol.start = strtoull(line, &line, 16);
	code.symbol.size = strtoull(line, &line, 16);
	line += strspn(line, " \t");
	if (!code.symbol.size || !*line)
		return;
	code.symbol.name = must_format("%.*s", (int)strcspn(line, "\r"), line);
	map->list = must_grow(map->list, map->count, &map->capacity, sizeof(code));
	map->list[map->count++] = code;
}

static int compare_code(const void *first, const void *second)
{
	const struct compiled *a = first, *b = second;

	return COMPARE(a->symbol.start, b->symbol.start) ?: COMPARE(a->offset, b->offset);
}

/* A line that has no end yet is left for the next time. */
static void read_new_lines(struct perf_map *map)
{
	char text[READ_SIZE];
	ssize_t size;

	/* The JVM writes its whole file anew. */
	if (map->offset && (pread(map->fd, text, 1, map->offset - 1) != 1 || *text != '\n'))
		empty_map(map);
	while (map->offset < MAP_SIZE_MAX &&
	       (size = pread(map->fd, text, sizeof(text), map->offset)) > 0 &&
	       memchr(text, '\n', size)) {
		for (char *line = text, *end; (end = memchr(line, '\n', text + size - line));
		     line = end + 1) {
			*end = '\0';
			add_line(map, line);
			map->offset += end + 1 - line;
		}
	}
	if (map->count - map->sorted > UNSORTED_MAX) {
		qsort(map->list, map->count, sizeof(*map->list), compare_code);
		map->sorted = map->count;
	}
}

static const struct compiled *latest_among(const struct compiled *from, const struct compiled *end,
					   u64 address)
{
	const struct compiled *best = NULL;

	for (; from < end; from++)
		if (address - from->symbol.start < from->symbol.size &&
		    (!best || from->offset > best->offset))
			best = from;
	return best;
}

static const struct compiled *search(const struct perf_map *map, u64 address)
{
	size_t low = 0, high = map->sorted;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (map->list[middle].symbol.start <= address)
			low = middle + 1;
		else
			high = middle;
	}
	return latest_among(map->list + map->sorted, map->list + map->count, address) ?:
		       latest_among(map->list + low - AT_MOST(low, OVERLAPS_MAX), map->list + low,
				    address);
}

const struct symbol *perf_maps_find(struct perf_maps *maps, pid_t pid, u64 address, u64 time)
{
	struct perf_map *map = table_get(&maps->by_pid, KEY_OF(pid));
	const struct compiled *code;

	if (!maps->has_opened_proc)
		maps->proc = proc_open();
	maps->has_opened_proc = true;
	if (map->checked < time) {
		map->checked = clock_ns(CLOCK_MONOTONIC);
		map->is_open = map->is_open || (map->fd = open_map(maps, pid)) >= 0;
		if (map->is_open)
			read_new_lines(map);
	}
	code = map->count ? search(map, address) : NULL;
	return code ? &code->symbol : NULL;
}
