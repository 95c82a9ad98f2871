/*
 * Gives back a recording's records. Where the file is damaged or cut, a RECORD_LOST stands for
 * what is missing. The file is untrusted; fmemopen() and fdopen() make one of memory or of an fd.
 */
#ifndef AUGTRACE_RECORDING_READER_H
#define AUGTRACE_RECORDING_READER_H

#include <stdbool.h>
#include <stdio.h>

#include "record.h"

struct reader;

/* Borrows both arguments. Returns NULL after one line if this is no recording that it can read. */
struct reader *reader_open(FILE *file, const char *name);
void reader_free(struct reader *reader);

/* Reads on, and may wait for a pipe. Returns false when there is no more. */
bool reader_advance(struct reader *reader);

/*
 * Returns the records that were read, one by one, and then NULL. Each is as decode_record() needs
 * it, and lasts until the next call.
 */
const struct record *reader_next(struct reader *reader);

/* Between blocks: makes the recording end here, as a cut one does. */
void reader_abandon(struct reader *reader);

u64 reader_position(const struct reader *reader);

/* Says what was wrong with the part that was read. Returns -1 if that was worse than a cut. */
int reader_report(const struct reader *reader);

#endif
