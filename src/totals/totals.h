/* The summary and the reports: they add events up, and write the sums at the end or by interval. */
#ifndef AUGTRACE_TOTALS_TOTALS_H
#define AUGTRACE_TOTALS_TOTALS_H

#include "output/output.h"

extern const struct output_type totals_output;

/* Before a live trace is planned: has it capture the calls that its reports need. */
void totals_require_calls(struct options *options);

#endif
