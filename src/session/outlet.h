/* The output in whichever form was asked for: text, JSON, a Perfetto trace or a recording. */
#ifndef AUGTRACE_SESSION_OUTLET_H
#define AUGTRACE_SESSION_OUTLET_H

#include "config/options.h"
#include "output/renderer.h"

struct outlet {
	struct renderer renderer;
	/* One of these is set. */
	void (*render)(struct renderer *renderer, const struct event *event);
	struct perfetto *perfetto;
	struct writer *writer;
	/* Waits for the first event, unless its size is 0. */
	struct record_start start;
};

void outlet_open(struct outlet *outlet, const struct options *options, struct sink *sink);
void outlet_close(struct outlet *outlet);

/* With `waits`, text and JSON stay empty until there is an event to show. */
void outlet_start(struct outlet *outlet, const struct record_start *start, bool waits);
void outlet_show(struct outlet *outlet, const struct event *event);
/* For a record that only a recording has a place for. */
void outlet_store(struct outlet *outlet, const struct record *record);

void outlet_flush(struct outlet *outlet);
void outlet_finish(struct outlet *outlet);

#endif
