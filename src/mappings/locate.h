/* Finds the very file that a process mapped, whatever has become of the process and the path. */
#ifndef AUGTRACE_MAPPINGS_LOCATE_H
#define AUGTRACE_MAPPINGS_LOCATE_H

#include "mappings/files.h"

#define PARENTS_KEPT 8

struct locator {
	int proc;
	/* Processes that have forked lately, the latest first; 0 where there is none. */
	pid_t parents[PARENTS_KEPT];
};

/* Each returns an fd, or -1. */
int locate_file(const struct locator *locator, const struct mapping_report *report);
int locate_vdso(const struct locator *locator, const struct mapping_report *report);
int locate_debug_file(const struct locator *locator, const struct mapping_report *report, int fd);

#endif
