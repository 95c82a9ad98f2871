/* Adds the families of generic netlink to the calls that use it, since their numbers vary by boot.
 */
#ifndef AUGTRACE_KERNEL_NAMES_GENERIC_FAMILIES_H
#define AUGTRACE_KERNEL_NAMES_GENERIC_FAMILIES_H

#include "stream/assembly.h"

/* A kernel with every module loaded has about a hundred. */
#define GENERIC_FAMILIES_MAX 256

/* All zeroes is a new one. */
struct generic_families {
	/* When the kernel was last asked. */
	u64 asked;
	struct chunk chunk;
	struct generic_family list[GENERIC_FAMILIES_MAX];
	struct assembly assembly;
};

/* Takes any record. Returns it, or a richer copy that is valid until the next call. */
const struct record *generic_families_enrich(struct generic_families *families,
					     const struct record *record);

#endif
