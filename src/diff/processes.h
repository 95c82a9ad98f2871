/* Matches the processes of two runs by their place in the tree, and compares each pair. */
#ifndef AUGTRACE_DIFF_PROCESSES_H
#define AUGTRACE_DIFF_PROCESSES_H

#include "diff/steady.h"

struct processes *processes_new(struct differences *differences, const struct steadier *steadier);
void processes_free(struct processes *processes);

/* Give it all the events of one side, and then those of the other. */
void processes_take(struct processes *processes, const struct side *side,
		    const struct event *event);
void processes_compare(struct processes *processes);

/* Whether some program's variables were not recorded. */
bool processes_lack_variables(const struct processes *processes);

#endif
