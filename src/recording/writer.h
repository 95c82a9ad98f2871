/* Writes records as a recording. Failures to write are the sink's to report. */
#ifndef AUGTRACE_RECORDING_WRITER_H
#define AUGTRACE_RECORDING_WRITER_H

#include "output/sink.h"
#include "record.h"

struct writer;

/* Writes the file's header at once. */
struct writer *writer_new(struct sink *sink);
void writer_free(struct writer *writer);

void writer_add(struct writer *writer, const struct record *record);

/* Call it often: it writes out the records that have waited for long enough. */
void writer_tick(struct writer *writer);

/* Writes the last block and the end mark. */
void writer_finish(struct writer *writer);

#endif
