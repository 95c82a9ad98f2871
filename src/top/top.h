/* --top: a screen of the busiest calls, processes, files and peers. */
#ifndef AUGTRACE_TOP_TOP_H
#define AUGTRACE_TOP_TOP_H

#include "output/output.h"

extern const struct output_type top_output;

/* Before the trace starts. Returns 0, or -1 after one line. */
int top_check_terminal(void);

/* Whether the present view needs each call's files, where the others need only counts. */
bool top_wants_files(void);

#endif
