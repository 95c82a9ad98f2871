/* Puts names to the kernel addresses in a call's record, so that the decoder needs no symbols. */
#ifndef AUGTRACE_KERNEL_NAMES_KERNEL_NAMES_H
#define AUGTRACE_KERNEL_NAMES_KERNEL_NAMES_H

#include "record.h"

struct kernel_names;

struct kernel_names *kernel_names_new(void);
/* Takes NULL too. */
void kernel_names_free(struct kernel_names *names);

/* Takes any record. Returns it, or a richer copy that is valid until the next call. */
const struct record *kernel_names_enrich(struct kernel_names *names, const struct record *record);

#endif
