/* Every source of records, in the order in which they are loaded. */
#ifndef AUGTRACE_CAPTURE_SOURCES_H
#define AUGTRACE_CAPTURE_SOURCES_H

#include "beyond/sources.h"
#include "capture/hooks.h"
#include "mappings/mappings.h"
#include "tracepoints/tracepoints.h"
#include "why/checks.h"
#include "why/why.h"

static const struct event_source *const sources[] = {
	&mappings_source, &tracepoints_source, &scheduler_source, &checks_source,
	&faults_source,	  &disk_source,	       &graph_source,	  &syscalls_source,
};

#endif
