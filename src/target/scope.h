/* Whom a trace is about: the target options, resolved against the running system. */
#ifndef AUGTRACE_TARGET_SCOPE_H
#define AUGTRACE_TARGET_SCOPE_H

#include "state.h"
#include "target/attached.h"

struct trace_scope {
	const struct target_options *options;
	/* The waiting command, or 0. */
	pid_t launched;
	/* NULL without -p and -t. */
	struct attached *attached;
	/* Of our own pid namespace; -1 if only a launched command is traced. */
	int proc;
	struct criteria criteria;
	/* -1 and NULL without -G. The path is as /proc/PID/cgroup spells it. */
	int cgroup_fd;
	char *cgroup_path;
	/* Those of -p and --children, once scope_exclude_feedback() has run. */
	struct id_list processes;
	/* Processes and threads that are never traced. */
	struct id_list excluded;
};

/* Returns 0, or -1 after one line. Either way the scope is to be closed. */
int scope_open(struct trace_scope *scope, const struct target_options *options, pid_t launched);
void scope_close(struct trace_scope *scope);

/*
 * Just before the trace starts. It excludes the processes whose calls a trace would feed on: other
 * augtraces, those that carry their output or what is written to `fd`, and `helper` unless that is
 * 0. Returns 0, or -1 after one line.
 */
int scope_exclude_feedback(struct trace_scope *scope, int fd, pid_t helper);

bool scope_has_criteria(const struct trace_scope *scope);
bool scope_excludes(const struct trace_scope *scope, pid_t id);

/* Whether the scope holds threads that ran before the trace. */
bool scope_has_running_threads(const struct trace_scope *scope);

/* Visits those, if they meet the criteria now. A thread that is blocked meets no -C. */
void scope_visit_threads(const struct trace_scope *scope, thread_visitor *visit, void *context);

#endif
