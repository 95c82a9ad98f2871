#include "base/ring.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "base/kernel_files.h"
#include "base/memory.h"

/* The kernel's limit on a tracepoint's record, and the sample around it. */
#define SAMPLE_SIZE_MAX (8192 + 128)

static int open_event(struct perf_event_attr attributes, pid_t target, int cpu, unsigned long flags)
{
	attributes.size = sizeof(attributes);
	attributes.use_clockid = 1;
	attributes.clockid = CLOCK_MONOTONIC;
	return (int)syscall(SYS_perf_event_open, &attributes, target, cpu, -1,
			    flags | PERF_FLAG_FD_CLOEXEC);
}

int perf_open(struct perf_event_attr attributes, pid_t tid, int cpu)
{
	return open_event(attributes, tid, cpu, 0);
}

int perf_open_on_cgroup(struct perf_event_attr attributes, int cgroup, int cpu)
{
	return open_event(attributes, cgroup, cpu, PERF_FLAG_PID_CGROUP);
}

bool perf_supports(struct perf_event_attr attributes)
{
	int fd = perf_open(attributes, 0, -1);

	return fd >= 0 && !close(fd);
}

bool cpu_is_offline(u32 cpu)
{
	char *online = read_text_at(AT_FDCWD, "/sys/devices/system/cpu/cpu%u/online", cpu);
	char *folder = must_format("/sys/devices/system/cpu/cpu%u", cpu);
	bool offline = online ? online[0] == '0' : access(folder, F_OK) != 0;

	free(folder);
	free(online);
	return offline;
}

int ring_open_on(struct ring *ring, int event, size_t size)
{
	void *memory;

	*ring = (struct ring){ .fd = event };
	if (event < 0)
		return -1;
	memory = mmap(NULL, getpagesize() + size, PROT_READ | PROT_WRITE, MAP_SHARED, event, 0);
	if (memory == MAP_FAILED) {
		close(event);
		return -1;
	}
	ring->page = memory;
	return 0;
}

/* The ring belongs to an event on augtrace itself: one on a task that has ended polls as hung up.
 */
int ring_open(struct ring *ring, u32 cpu, size_t size, u32 wakeup_bytes)
{
	struct perf_event_attr owner = { DUMMY_EVENT, .disabled = 1, .watermark = 1,
					 .wakeup_watermark = wakeup_bytes };

	return ring_open_on(ring, perf_open(owner, 0, (int)cpu), size);
}

void ring_close(struct ring *ring)
{
	if (!ring->page)
		return;
	munmap(ring->page, ring->page->data_offset + ring->page->data_size);
	close(ring->fd);
}

static u64 written(const struct ring *ring)
{
	return __atomic_load_n(&ring->page->data_head, __ATOMIC_ACQUIRE);
}

void ring_mark(struct ring *ring)
{
	if (ring->page)
		ring->head = written(ring);
}

const struct perf_event_header *ring_next(struct ring *ring, void *buffer)
{
	size_t offset, size, before_wrap;
	const u8 *data;

	if (ring->tail == ring->head)
		return NULL;
	data = (const u8 *)ring->page + ring->page->data_offset;
	offset = ring->tail & (ring->page->data_size - 1);
	size = ((const struct perf_event_header *)(data + offset))->size;
	before_wrap = MIN(size, ring->page->data_size - offset);
	memcpy(buffer, data + offset, before_wrap);
	memcpy((u8 *)buffer + before_wrap, data, size - before_wrap);
	ring->tail += size;
	return buffer;
}

bool ring_release(struct ring *ring)
{
	u64 old_tail;

	if (!ring->page || ring->page->data_tail == ring->tail)
		return false;
	old_tail = ring->page->data_tail;
	__atomic_store_n(&ring->page->data_tail, ring->tail, __ATOMIC_SEQ_CST);
	return written(ring) - old_tail + SAMPLE_SIZE_MAX > ring->page->data_size;
}
