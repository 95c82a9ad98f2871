/*
 * Nothing in a signal says whether it went to one process or to its whole group. So a process
 * waits in augtrace's group, and what it gets too was sent to the group.
 */
#ifndef AUGTRACE_SESSION_WITNESS_H
#define AUGTRACE_SESSION_WITNESS_H

#include <stdbool.h>
#include <sys/types.h>

/* The signals in question are to be blocked. If it fails, nothing is witnessed. */
void witness_start(void);
void witness_stop(void);

/* 0 if there is none. */
pid_t witness_pid(void);

/* Whether it too has got this signal from this sender, since it was last asked about that signal.
 */
bool witness_saw(int signal, pid_t sender);

#endif
