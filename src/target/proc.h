/* Reading /proc. */
#ifndef AUGTRACE_TARGET_PROC_H
#define AUGTRACE_TARGET_PROC_H

#include <stdbool.h>
#include <sys/types.h>

#include "base/id_list.h"
#include "integers.h"

/* Returns an fd for a /proc of our own pid namespace, or -1 after one line. */
int proc_open(void);

/* Returns an fd for the folder of a process or thread, or -1. */
int proc_open_task(int proc, pid_t id);

/* `directory` is the thread's own, open for the length of the call. */
typedef void thread_visitor(void *context, int directory, pid_t pid, pid_t tid);

void proc_visit_threads(int process_directory, pid_t pid, thread_visitor *visit, void *context);
/* Visits the first thread of each. */
void proc_visit_processes(int proc, thread_visitor *visit, void *context);
/* The same for the processes in `among`, or all if it is NULL. */
void proc_visit_among(int proc, const struct id_list *among, thread_visitor *visit, void *context);

/* The first number on a line of a status file, or 0. */
s64 proc_status_number(const char *status, const char *key);
/* The last on a line that has an id for each pid namespace that the task is in. */
pid_t proc_innermost_id(const char *status, const char *key);

enum stat_field { STAT_STATE = 3, STAT_FLAGS = 9, STAT_START_TIME = 22, STAT_PROCESSOR = 39 };

/* Where a field begins in the text of a stat file. NULL if there is no such text or field. */
const char *proc_stat_field(const char *stat, enum stat_field number);

/* The letter of a task's state, or 0 if it is gone. `folder` is its own, below `directory`. */
char proc_state(int directory, const char *folder);
bool proc_is_in_user_namespace(int directory, const char *folder);

struct proc_mapping {
	u64 start, end, offset, inode;
	dev_t device;
	bool is_readable, is_executable;
	const char *path;
};

/* Takes the next line from the text of a maps file, which it changes. Returns false at the end. */
bool proc_next_mapping(char **text, struct proc_mapping *mapping);

/* Fills COMM_SIZE bytes. */
void proc_read_comm(int directory, char *comm);

#endif
