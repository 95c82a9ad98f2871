/* Tells whether libtraceevent can be trusted with a format's print expression. */
#ifndef AUGTRACE_DESCRIBE_FORMAT_CHECK_H
#define AUGTRACE_DESCRIBE_FORMAT_CHECK_H

#include "describe/format.h"

/* The largest index or count that an expression may apply to a field. */
#define PRINT_COUNT_MAX 8192
#define PRINT_DEPTH_MAX 128

struct tep_event;

/* Returns whether the library can parse `print`, a copy of the format's, which it may change. */
bool print_prepare(const struct event_format *format, char *print, u32 word_size);
bool print_is_safe_to_run(const struct event_format *format, const struct tep_event *compiled,
			  struct view record);

#endif
