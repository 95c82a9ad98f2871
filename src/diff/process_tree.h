/* What processes.c gathers, and process_pairs.c compares. */
#ifndef AUGTRACE_DIFF_PROCESS_TREE_H
#define AUGTRACE_DIFF_PROCESS_TREE_H

#include "diff/processes.h"

/* Its texts are steady, and equal ones are the same in memory. One that it lacks has no `data`. */
struct compared_process {
	struct compared_process *parent, *first_child, *sibling, *older;
	u64 forked;
	/* Of its execs, joined by arrows. A process without any has that of a descendant. */
	struct view command;
	bool has_run_program;
	/* Of its last exec: the path as it was given, and the real one. */
	struct view path, program;
	/* Each variable ends in a NUL. */
	struct view variables;
	u64 variable_count;
	struct view ending;
	bool died_of_broken_pipe;
};

void compare_process_trees(struct differences *differences, struct compared_process *roots);

#endif
