/* Decodes and filters records, live or replayed, and hands their events to the outputs. */
#ifndef AUGTRACE_SESSION_PIPELINE_H
#define AUGTRACE_SESSION_PIPELINE_H

#include "output/output.h"

struct pipeline;

/* Opens the output as its format needs. Returns 0, or -1 after one line. */
int pipeline_open_sink(const struct options *options, struct sink *sink);

struct pipeline *pipeline_new(const struct options *options, struct sink *sink);
void pipeline_free(struct pipeline *pipeline);

/* These two return whether more is wanted. Flush whenever there is nothing to take for now. */
bool pipeline_take(struct pipeline *pipeline, const struct record *record);
bool pipeline_flush(struct pipeline *pipeline);

/* Writes whatever ends the output. */
void pipeline_finish(struct pipeline *pipeline);

#endif
