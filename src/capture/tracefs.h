/* What tracefs says of the kernel's tracepoints. */
#ifndef AUGTRACE_CAPTURE_TRACEFS_H
#define AUGTRACE_CAPTURE_TRACEFS_H

/* Returns an fd for tracefs's events folder, mounting it privately if need be; or -1 after one
 * line. */
int tracefs_open_events(void);

/* `name` is "system/event". Both return -1 if there is no such event or field. */
int tracefs_event_id(int events, const char *name);
int tracefs_field_offset(int events, const char *name, const char *field);

#endif
