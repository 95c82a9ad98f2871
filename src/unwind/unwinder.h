/* Turns the raw user stack in a call's record into frames with names. */
#ifndef AUGTRACE_UNWIND_UNWINDER_H
#define AUGTRACE_UNWIND_UNWINDER_H

#include "config/options.h"
#include "record.h"

struct unwinder;

struct unwinder *unwinder_new(const struct depth_options *options);
/* Takes NULL too. */
void unwinder_free(struct unwinder *unwinder);

/*
 * Takes every record, in time order. Returns it, or a richer copy that is valid until the next
 * call, or NULL for one that was meant for the unwinder alone.
 */
const struct record *unwinder_enrich(struct unwinder *unwinder, const struct record *record);

#endif
