/* A perf ring on one CPU, for other events to write to. */
#ifndef AUGTRACE_BASE_RING_H
#define AUGTRACE_BASE_RING_H

#include <linux/perf_event.h>
#include <sys/types.h>

#include "integers.h"

struct ring {
	/* NULL unless it is open. */
	struct perf_event_mmap_page *page;
	int fd;
	u64 tail, head;
};

/* Opens an event that is on the clock of the records. Returns its fd, or -1 and errno. */
int perf_open(struct perf_event_attr attributes, pid_t tid, int cpu);
int perf_open_on_cgroup(struct perf_event_attr attributes, int cgroup, int cpu);

bool perf_supports(struct perf_event_attr attributes);

/* An event that counts nothing. */
#define DUMMY_EVENT .type = PERF_TYPE_SOFTWARE, .config = PERF_COUNT_SW_DUMMY

bool cpu_is_offline(u32 cpu);

/* Its fd becomes readable with every `wakeup_bytes`. Returns 0, or -1 and errno. */
int ring_open(struct ring *ring, u32 cpu, size_t size, u32 wakeup_bytes);
/* The same for an event of the caller's, or -1, which the ring takes over. */
int ring_open_on(struct ring *ring, int event, size_t size);
void ring_close(struct ring *ring);

/* Fixes how far ring_next() goes: to the end of what has been written by now. */
void ring_mark(struct ring *ring);

/* A copy of the next record, in a buffer of RING_RECORD_MAX bytes; or NULL at the mark. */
#define RING_RECORD_MAX 65536
const struct perf_event_header *ring_next(struct ring *ring, void *buffer);

/* Gives the room of what was read back. Returns whether a record may have found none. */
bool ring_release(struct ring *ring);

#endif
