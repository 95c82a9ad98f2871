/* What augtrace says in its own voice: one line on standard error, never part of the trace. */
#ifndef AUGTRACE_BASE_MESSAGE_H
#define AUGTRACE_BASE_MESSAGE_H

#include <stdbool.h>

/* The exit status for any failure of augtrace's own. */
#define EXIT_TRACER_FAILED 125
/* The same under strace's options. */
#define EXIT_STRACE_FAILED 1

#define ASK_FOR_PRIVILEGES \
	"run as root, as with sudo, or see what else would do with 'augtrace doctor'"

/*
 * Prints "augtrace: CAUSE; REMEDY" and returns -1. A function that returns -1 has already said
 * why, so its callers only pass the failure on. Control bytes in the line are escaped.
 */
__attribute__((format(printf, 1, 2))) int fail(const char *format, ...);

__attribute__((format(printf, 1, 2))) void warn_user(const char *format, ...);

/* For -v. */
__attribute__((format(printf, 1, 2))) void tell_user(const char *format, ...);

/* For the messages of strace that programs wait for. `voice` takes the place of "augtrace". */
__attribute__((format(printf, 2, 3))) void tell_as(const char *voice, const char *format, ...);

/* For an attempt, while there is only one thread. The second returns whether a line was lost. */
void messages_mute(void);
bool messages_unmute(void);

#endif
