/*
 * Which tasks carry our events, and what each was called at any recent time. A sample has no comm,
 * so this follows the kernel's records of forks, renames and exits.
 */
#ifndef AUGTRACE_TRACEPOINTS_TASKS_H
#define AUGTRACE_TRACEPOINTS_TASKS_H

#include "base/ring.h"
#include "user_change.h"

/* Asks for those records. */
#define TASK_RECORDS \
	DUMMY_EVENT, .comm = 1, .task = 1, .sample_id_all = 1, .sample_type = PERF_SAMPLE_TIME

struct tasks;

struct tasks *tasks_new(void);
void tasks_free(struct tasks *tasks);

/* For a task that was there before its events were opened. A command is not traced until execve. */
void tasks_add(struct tasks *tasks, u32 tid, const char *comm, u32 uid, bool is_traced);

/*
 * Reads the records in one ring for each CPU. Afterwards tasks_comm() is right for all samples that
 * were written between the previous update's mark on their rings and the start of this update.
 */
void tasks_update(struct tasks *tasks, struct ring *rings, u32 cpus);

bool tasks_include(const struct tasks *tasks, u32 tid, u64 time);

/* COMM_SIZE bytes: "?" if it is not known. */
const char *tasks_comm(const struct tasks *tasks, u32 tid, u64 time);

#define NO_USER (~0U)

/* Its real one. Only -u keeps that up to date, by giving each change before an update. */
u32 tasks_user(const struct tasks *tasks, u32 tid, u64 time);
void tasks_note_user(struct tasks *tasks, const struct user_change *change);

#endif
