/* The embedded BPF object, loaded into the kernel, and the maps that it shares with us. */
#ifndef AUGTRACE_LOADER_OBJECT_H
#define AUGTRACE_LOADER_OBJECT_H

#include "config/options.h"
#include "loader/head_start.h"
#include "plan/plans.h"
#include "target/scope.h"

struct object {
	struct bpf_object *bpf;
	u32 cpus;
	bool augments, raw_tp;
	/* The tracepoint on which an io_uring submits, or NULL if the kernel has none that will do.
	 */
	const char *submissions;
	bool captures_operations, passes_completions;
	/* For --kill-on-exit and --inject, a child process reads the mapped memory below. */
	bool is_shared_with_children;
	volatile struct control *control;
	struct thread *threads;
	/* LANE_KINDS for each possible CPU, then the spare ones. */
	struct lane *lanes;
	/* TALLY_SETS for each possible CPU; NULL if calls are not tallied. */
	struct record_tally *tallies;
	/* One for each slot; NULL without --inject. */
	struct injection_mark *injection_marks;
	int flush_fd, inspect_fd;
	/* From our CLOCK_MONOTONIC to that of BPF, which is in no time namespace. */
	s64 clock_offset;
};

struct object_request {
	struct settings settings;
	const struct plans *plans;
	struct head_start *head_start;
	const struct trace_scope *scope;
	const struct filter_options *filter;
	/* The size of augtrace_links, or 0 without augmenters. */
	u32 links;
	bool verbose;
};

/* Returns 0, or -1 after one line. Either way the object is to be closed. */
int object_load(struct object *object, const struct object_request *request);
void object_close(struct object *object);

/* Returns 0, or -1 after one line. */
int object_set_target(const struct object *object, pid_t id, bool is_thread, enum target_kind kind);

/* While the hooks run. A call that is in progress may lack some of its arguments. */
void object_replace_plans(const struct object *object, const struct plan *table);

struct bpf_program *object_program(const struct object *object, const char *name);
int object_program_fd(const struct object *object, const char *name);

/* Where the `inspect` program leaves what it has found. */
static inline const struct lane *object_spare_lane(const struct object *object,
						   enum spare_lane spare)
{
	return &object->lanes[(size_t)object->cpus * LANE_KINDS + spare];
}

/* The present, on the clock of the records. */
u64 object_time(const struct object *object);

#endif
