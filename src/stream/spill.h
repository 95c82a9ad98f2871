/*
 * A temporary file in which batches wait for the printing thread, first in, first out. One thread
 * puts and one takes, and neither waits for the other.
 */
#ifndef AUGTRACE_STREAM_SPILL_H
#define AUGTRACE_STREAM_SPILL_H

#include "stream/queue.h"

#define SPILL_BYTES_MAX (32ULL * 1024 * 1024 * 1024)

struct spill;

/* TMPDIR, or /var/tmp, since /tmp is often in memory. */
const char *spill_folder(void);
/* How large a file there may grow. Returns 0, and errno, if none can be made. */
u64 spill_probe(const char *folder);

/* The file is made when it is first needed. It has no name, and so goes with the process. */
struct spill *spill_new(const char *folder, u64 bytes_max);
void spill_free(struct spill *spill);

bool spill_is_empty(const struct spill *spill);
bool spill_is_nearly_full(const struct spill *spill);

/* Copies a list of batches for as long as there is room. Returns the first that is left, or NULL.
 */
struct queued_batch *spill_put(struct spill *spill, struct queued_batch *first);

/* Returns a list of the oldest batches, from malloc(). There must be some. */
struct queued_batch *spill_take(struct spill *spill);

#endif
