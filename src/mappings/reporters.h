/* The perf events through which the kernel reports mappings, forks, execs and exits. */
#ifndef AUGTRACE_MAPPINGS_REPORTERS_H
#define AUGTRACE_MAPPINGS_REPORTERS_H

#include <poll.h>

#include "base/ring.h"

/* All zeroes is a closed one. */
struct reporters {
	/* For each possible CPU. */
	struct ring *rings;
	u32 cpus;
	struct pollfd *events;
	size_t count, capacity;
	bool has_build_ids;
};

/* Every report wakes the epoll fd `wakeup`. Returns 0, or -1 after one line. */
int reporters_open(struct reporters *reporters, u32 cpus, int wakeup);
void reporters_close(struct reporters *reporters);

/* Each returns 0, or -1 and errno. They follow new threads and children too. */
int reporters_follow_system(struct reporters *reporters);
int reporters_follow_process(struct reporters *reporters, int proc, pid_t pid);

/* Closes the events whose tasks have all ended. */
void reporters_prune(struct reporters *reporters);

#endif
