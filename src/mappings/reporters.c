#include "mappings/reporters.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/id_list.h"
#include "base/memory.h"
#include "base/message.h"
#include "target/proc.h"

#define RING_SIZE (256 * 1024)
/* Under constant churn every pass finds new threads, though they have inherited their events. */
#define PASSES_MAX 4

static struct perf_event_attr attributes_for(bool build_ids)
{
	return (struct perf_event_attr){ DUMMY_EVENT,	     .mmap = 1,
					 .mmap2 = 1,	     .build_id = build_ids,
					 .comm = 1,	     .comm_exec = 1,
					 .task = 1,	     .inherit = 1,
					 .sample_id_all = 1, .sample_type = PERF_SAMPLE_TIME };
}

int reporters_open(struct reporters *reporters, u32 cpus, int wakeup)
{
	/* Linux 5.12 added them. */
	reporters->has_build_ids = perf_supports(attributes_for(true));
	reporters->cpus = cpus;
	reporters->rings = must_calloc(cpus, sizeof(struct ring));
	for (u32 cpu = 0; cpu < cpus; cpu++) {
		struct ring *ring = &reporters->rings[cpu];

		if (!cpu_is_offline(cpu) && (ring_open(ring, cpu, RING_SIZE, 1) ||
					     epoll_ctl(wakeup, EPOLL_CTL_ADD, ring->fd,
						       &(struct epoll_event){ .events = EPOLLIN })))
			return fail(
				"cannot map a ring of %d KiB on each CPU for --call-graph: %m; raise ulimit -l and -n",
				RING_SIZE / 1024);
	}
	return 0;
}

void reporters_close(struct reporters *reporters)
{
	for (size_t i = 0; i < reporters->count; i++)
		close(reporters->events[i].fd);
	for (u32 cpu = 0; cpu < reporters->cpus; cpu++)
		ring_close(&reporters->rings[cpu]);
	free(reporters->events);
	free(reporters->rings);
}

static int follow(struct reporters *reporters, pid_t tid)
{
	for (u32 cpu = 0; cpu < reporters->cpus; cpu++) {
		int fd;

		if (!reporters->rings[cpu].page)
			continue;
		fd = perf_open(attributes_for(reporters->has_build_ids), tid, (int)cpu);
		if (fd < 0)
			return -1;
		reporters->events = must_grow(reporters->events, reporters->count,
					      &reporters->capacity, sizeof(struct pollfd));
		reporters->events[reporters->count++] = (struct pollfd){ .fd = fd };
		if (ioctl(fd, PERF_EVENT_IOC_SET_OUTPUT, reporters->rings[cpu].fd))
			return -1;
	}
	return 0;
}

int reporters_follow_system(struct reporters *reporters)
{
	return follow(reporters, -1);
}

struct following {
	struct reporters *reporters;
	struct id_list followed;
	int error;
};

/* A thread that ends meanwhile is no failure. */
static void follow_thread(void *context, UNUSED int directory, UNUSED pid_t pid, pid_t tid)
{
	struct following *visit = context;

	if (visit->error || id_list_has(&visit->followed, tid))
		return;
	id_list_add(&visit->followed, tid);
	if (follow(visit->reporters, tid) && errno != ESRCH)
		visit->error = errno;
}

/* Threads that are not traced are followed too, since they map code for the others. */
int reporters_follow_process(struct reporters *reporters, int proc, pid_t pid)
{
	struct following visit = { .reporters = reporters };
	int directory = proc_open_task(proc, pid);

	if (directory < 0)
		return errno == ENOENT ? 0 : -1;
	/* A thread inherits nothing from one that had no events yet, so look again. */
	for (int pass = 0; pass < PASSES_MAX; pass++) {
		size_t known = visit.followed.count;

		proc_visit_threads(directory, pid, follow_thread, &visit);
		if (visit.followed.count == known)
			break;
	}
	close(directory);
	free(visit.followed.ids);
	errno = visit.error;
	return visit.error ? -1 : 0;
}

void reporters_prune(struct reporters *reporters)
{
	size_t kept = 0;

	if (poll(reporters->events, reporters->count, 0) <= 0)
		return;
	for (size_t i = 0; i < reporters->count; i++)
		if (reporters->events[i].revents & POLLHUP)
			close(reporters->events[i].fd);
		else
			reporters->events[kept++] = reporters->events[i];
	reporters->count = kept;
}
