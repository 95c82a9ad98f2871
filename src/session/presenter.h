/* Writes what the options ask for from records in time order, be they live or replayed. */
#ifndef AUGTRACE_SESSION_PRESENTER_H
#define AUGTRACE_SESSION_PRESENTER_H

#include "config/options.h"
#include "output/sink.h"

struct presenter;

/* Opens the output as its format needs. Returns 0, or -1 after one line. */
int presenter_open_sink(const struct options *options, struct sink *sink);

struct presenter *presenter_new(const struct options *options, struct sink *sink);
void presenter_free(struct presenter *presenter);

/* These two return whether more is wanted. Flush whenever there is nothing to take for now. */
bool presenter_take(struct presenter *presenter, const struct record *record);
bool presenter_flush(struct presenter *presenter);

/* Writes whatever ends the output. */
void presenter_finish(struct presenter *presenter);

#endif
