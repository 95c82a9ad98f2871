/* The rows of --report tree. */
#ifndef AUGTRACE_TOTALS_TREE_ROWS_H
#define AUGTRACE_TOTALS_TREE_ROWS_H

#include "totals/page.h"

enum run_ending { STILL_RUNNING, REPLACED, EXITED, KILLED, ENDED_SOMEHOW };

/* One program in one process. Its key is its serial number. */
struct run {
	u64 serial, parent, previous;
	/* When its process began, and when it did: 0 if that was before the trace. */
	u64 born, began, ended;
	struct record_task task;
	u32 parent_pid;
	u8 ending, status;
	bool has_children, dumped_core, is_cut;
	const char *signal;
	/* NULL without an execve; else its path and its arguments, each with a NUL. */
	char *command;
	size_t command_size, *bytes;
	/* Only while the tree is written. */
	struct run *above, *first_child, *sibling;
};

extern const struct column tree_columns[];

void write_run(struct page *page, const struct run *run, u64 depth);

#endif
