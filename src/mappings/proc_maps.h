/* What /proc says of a process's code. */
#ifndef AUGTRACE_MAPPINGS_PROC_MAPS_H
#define AUGTRACE_MAPPINGS_PROC_MAPS_H

#include "mappings/files.h"

/* The text of its maps file, to be freed; or NULL and errno. */
char *proc_maps_read(int proc, pid_t pid);

/* Takes the next executable mapping from that text, which it changes. Returns false at the end. */
bool proc_maps_next(char **text, struct mapping_report *report);

/* Whether the first thread of the process exists, and has not begun to exit. */
bool proc_leader_runs(pid_t pid);

#endif
