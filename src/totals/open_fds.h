/* Follows the fds that each process opens, until it closes them. */
#ifndef AUGTRACE_TOTALS_OPEN_FDS_H
#define AUGTRACE_TOTALS_OPEN_FDS_H

#include "totals/kept_stacks.h"
#include "totals/report.h"

struct open_fd {
	u32 number;
	enum file_kind kind;
	bool closes_on_exec, is_cut;
	/* -P matches its file, or either of its ends. */
	bool passes_paths;
	/* When the call that made it ended. */
	u64 opened;
	/* A path; else a name that those of its kind share, such as "pipe" or "TCP to [::1]:80". */
	struct view name;
	struct kept_stack *stack;
	struct open_fds *owner;
};

struct fd_holder {
	struct record_task task;
	/* Of struct open_fd, in the order of their numbers. */
	struct table fds;
};

struct open_fds {
	struct report *report;
	/* Of struct fd_holder, in the order of their pids. */
	struct table holders;
	struct kept_stacks stacks;
};

#define OPEN_FDS_EFFECTS \
	(EFFECT_MAKES_FD | EFFECT_CLOSES | EFFECT_CLOSES_ON_EXEC | EFFECT_KEEPS_ON_EXEC | \
	 EFFECT_CONNECTS | EFFECT_RUNS)

void open_fds_init(struct open_fds *fds, struct report *report);
/* Takes those effects of a call that has ended. Its context is a struct open_fds. */
effect_visitor open_fds_follow;
/* NULL if the process has opened nothing. */
struct fd_holder *open_fds_holder(const struct open_fds *fds, u32 pid);

#endif
