/*
 * Joins a call to its fragments, and to the line that showed it unfinished. After this stage every
 * record stands on its own.
 */
#ifndef AUGTRACE_STREAM_JOIN_H
#define AUGTRACE_STREAM_JOIN_H

#include "record.h"

struct join;

struct join *join_new(void);
void join_free(struct join *join);

/* Takes the records in time order. Returns one that is valid until the next call, or NULL. */
const struct record *join_record(struct join *join, struct record *record);

/* The next operation of an io_uring that has been pending for long, once all before is joined. */
const struct record *join_next_pending(struct join *join, u64 watermark);

#endif
