/* Describes the types of argument_types.h from the BTF of the kernel and its modules, on demand. */
#ifndef AUGTRACE_KERNEL_NAMES_TYPE_FINDER_H
#define AUGTRACE_KERNEL_NAMES_TYPE_FINDER_H

#include "record.h"

struct type_finder;

struct type_finder *type_finder_new(void);
/* Takes NULL too. */
void type_finder_free(struct type_finder *finder);

/*
 * Takes any record. Returns a description that has to come before it, which is valid until the next
 * call; or NULL once there are no more.
 */
const struct record *type_finder_next(struct type_finder *finder, const struct record *record);

#endif
