/* What augtrace says in its own voice: one line on standard error, never part of the trace. */
#ifndef AUGTRACE_BASE_MESSAGE_H
#define AUGTRACE_BASE_MESSAGE_H

/* The exit status for any failure of augtrace's own. */
#define EXIT_TRACER_FAILED 125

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

#endif
