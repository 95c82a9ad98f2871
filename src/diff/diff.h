/* --diff: where two recordings part ways. docs/diff.md says what counts as a difference. */
#ifndef AUGTRACE_DIFF_DIFF_H
#define AUGTRACE_DIFF_DIFF_H

#include "config/options.h"

/* Returns the exit status. */
int diff_run(const struct options *options);

#endif
