/* What tracefs says of the kernel's tracepoints. */
#ifndef AUGTRACE_DESCRIBE_TRACEFS_H
#define AUGTRACE_DESCRIBE_TRACEFS_H

#include "base/word_list.h"
#include "describe/format.h"

/* Returns an fd for tracefs's events folder, mounting it privately if need be; or -1 after one
 * line. */
int tracefs_open_events(void);

/* `name` is "system/event". Both return -1 if there is no such event or field. */
int tracefs_event_id(int events, const char *name);
int tracefs_field_offset(int events, const char *name, const char *field);

/* NULL if there is no such event. */
struct event_format *tracefs_format(int events, const char *name);

/* The systems in ".", or the events of a system. Empty if there is no such folder. */
struct word_list tracefs_list(int events, const char *folder);

#endif
