/* Gives a call the block requests that it made and waited for, with those of a journal's commit. */
#ifndef AUGTRACE_CAUSES_DISK_WAITS_H
#define AUGTRACE_CAUSES_DISK_WAITS_H

#include "span_records.h"

struct disk_waits;

struct disk_waits *disk_waits_new(void);
/* Takes NULL too. */
void disk_waits_free(struct disk_waits *waits);

/* Takes every record. Returns it, a richer copy that is valid until the next call, or NULL. */
const struct record *disk_waits_enrich(struct disk_waits *waits, const struct record *record);

/* After that: the next request of a journal that has just turned out to count, or NULL. */
const struct record *disk_waits_next(struct disk_waits *waits);

#endif
