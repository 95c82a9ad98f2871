/* A mask of CPUs, as the list of their numbers. */
#ifndef AUGTRACE_BEAUTIFIERS_CPUS_H
#define AUGTRACE_BEAUTIFIERS_CPUS_H

#include "types.h"

/* The most that a kernel can be built for. */
#define CPUS_MAX 8192

extern const struct idiom cpus_idiom;

void decode_cpus(struct decoder *decoder, const struct type *type, const struct place *place);

#define CPUS(size) \
	TYPE(.kind = TYPE_CUSTOM, .noun = "cpus", .decode = decode_cpus, .idiom = &cpus_idiom, \
	     .length = { .of = size, .max = CPUS_MAX / 8 })

#endif
