/* The sources that see beyond syscalls, each with a BPF object of its own. */
#ifndef AUGTRACE_BEYOND_SOURCES_H
#define AUGTRACE_BEYOND_SOURCES_H

#include "loader/source.h"

extern const struct event_source faults_source, disk_source, graph_source;

#endif
