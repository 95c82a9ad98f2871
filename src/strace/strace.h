/* strace's text. Its manual and its output are the specification; docs/strace.md lists what
 * differs. */
#ifndef AUGTRACE_STRACE_STRACE_H
#define AUGTRACE_STRACE_STRACE_H

#include "output/output.h"

/* Under -ff it opens a file for each thread, and leaves the sink that it is given empty. */
extern const struct output_type strace_output;

/* For -ff, before anything is traced. Returns 0, or -1 after one line. */
int strace_check_prefix(const char *prefix);

/* Of a span, for -e status. */
static inline enum call_status status_of(const struct event *event)
{
	if (event->outcome == OUTCOME_UNKNOWN)
		return event->is_running ? STATUS_DETACHED : STATUS_UNFINISHED;
	return event->outcome == OUTCOME_SUCCEEDED ? STATUS_SUCCESSFUL : STATUS_FAILED;
}

/* As in "runs in 32 bit mode". */
static inline unsigned int bits_of(enum abi abi)
{
	return 8 * abi_word_size(abi);
}

#endif
