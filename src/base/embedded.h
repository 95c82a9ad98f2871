/* The files that are built into the program. A NUL follows the end of each. */
#ifndef AUGTRACE_BASE_EMBEDDED_H
#define AUGTRACE_BASE_EMBEDDED_H

#include "view.h"

#define EMBEDDED(name) ((struct view){ name, name##_end - name })

extern const char augmenter_header[];
extern const u8 number_probe_object[], number_probe_object_end[];

/* 32-bit ARM has only the plain build, and its further objects are empty. */
extern const u8 tracer_direct[], tracer_direct_end[], tracer_portable[], tracer_portable_end[];
extern const u8 tracer_plain[], tracer_plain_end[];
extern const u8 why_object[], why_object_end[], checks_object[], checks_object_end[];
extern const u8 faults_object[], faults_object_end[], disk_object[], disk_object_end[];
extern const u8 graph_object[], graph_object_end[], users_object[], users_object_end[];

#endif
