/* How a trace begins and ends under strace's options. Scripts wait for its messages. */
#ifndef AUGTRACE_SESSION_LIKE_STRACE_H
#define AUGTRACE_SESSION_LIKE_STRACE_H

#include "capture/capture.h"
#include "target/command.h"

/*
 * Drops each id of -p that names nothing, with a line, and with -f puts a thread's process in its
 * place. Returns -1 if nothing is left to trace.
 */
int strace_resolve_ids(struct options *options);

void strace_tell_attached(const struct options *options, const struct trace_scope *scope);

/* After capture_stop(), for the threads that run on. */
void strace_tell_detached(const struct options *options, const struct trace_scope *scope,
			  const struct capture *capture);

/* Ends augtrace by the signal, without a core dump. */
_Noreturn void strace_die_by(int number);

#endif
