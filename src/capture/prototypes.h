/* Writes the prototypes of syscalls as BTF, from the C declarations in their tracefs formats. */
#ifndef AUGTRACE_CAPTURE_PROTOTYPES_H
#define AUGTRACE_CAPTURE_PROTOTYPES_H

#include "describe/format.h"

struct btf;

/* The fields that are the call's arguments. Returns how many there are. */
size_t format_arguments(const struct event_format *format, const struct format_field **first);

/*
 * Adds the function `name` to `out`, with the types that it needs from `kernel`, which may be NULL.
 * Pointers inside those become `void *`. Returns whether it could.
 */
bool prototype_add(struct btf *out, const struct btf *kernel, const char *name,
		   const struct event_format *format);

#endif
