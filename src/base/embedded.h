/* The files that are built into the program. A NUL follows the end of each. */
#ifndef AUGTRACE_BASE_EMBEDDED_H
#define AUGTRACE_BASE_EMBEDDED_H

#include "integers.h"

extern const char augmenter_header[];
extern const u8 number_probe_object[], number_probe_object_end[];

/* 32-bit ARM has only the plain build, and its object for --why is empty. */
extern const u8 tracer_direct[], tracer_direct_end[], tracer_portable[], tracer_portable_end[];
extern const u8 tracer_plain[], tracer_plain_end[];
extern const u8 why_object[], why_object_end[];

#endif
