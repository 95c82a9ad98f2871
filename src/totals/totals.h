/* The summary and the reports: they add events up, and write the sums at the end or by interval. */
#ifndef AUGTRACE_TOTALS_TOTALS_H
#define AUGTRACE_TOTALS_TOTALS_H

#include "filter/filter.h"
#include "output/renderer.h"

struct totals;

/* Before a live trace is planned: has it capture the calls that its reports need. */
void totals_require_calls(struct options *options);

/* NULL if the options ask for none. They are written to the renderer's sink. */
struct totals *totals_new(const struct options *options, struct renderer *renderer);
/* Takes NULL too. */
void totals_free(struct totals *totals);

/* Give it every event, before that is rendered. Returns whether lines of its kind are shown. */
bool totals_take(struct totals *totals, const struct event *event, enum verdict verdict);
void totals_finish(struct totals *totals);

#endif
