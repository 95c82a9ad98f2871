/* Reading /proc. */
#ifndef AUGTRACE_TARGET_PROC_H
#define AUGTRACE_TARGET_PROC_H

#include <sys/types.h>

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

/* The first number on a line of a status file, or 0. */
s64 proc_status_number(const char *status, const char *key);

enum stat_field { STAT_STATE = 3, STAT_FLAGS = 9, STAT_PROCESSOR = 39 };

/* Where a field begins in the text of a stat file. NULL if there is no such text or field. */
const char *proc_stat_field(const char *stat, enum stat_field number);

/* Fills COMM_SIZE bytes. */
void proc_read_comm(int directory, char *comm);

#endif
