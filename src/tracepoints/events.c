#include "tracepoints/events.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/kernel_files.h"
#include "base/memory.h"
#include "base/message.h"

/* Under constant churn every pass finds new threads, though they have inherited their events. */
#define PASSES_MAX 8
#define EVERY_TASK (-1)

struct opening {
	struct events *events;
	const struct source_request *request;
	struct choice *choice;
	const struct ring *task_rings;
	struct sampling *sampling;
	bool inherits, inherits_to_threads_only, found_thread;
	int error;
};

static int refuse(const struct opening *opening, const char *name, pid_t tid)
{
	struct rlimit files = { 0 };
	int error = errno;

	getrlimit(RLIMIT_NOFILE, &files);
	if (error == EMFILE || error == ENFILE)
		return fail(
			"%zu tracepoints take an fd each for every thread and CPU, which passes the limit of %llu; raise ulimit -n, or name fewer tracepoints or threads",
			opening->choice->count, (unsigned long long)files.rlim_cur);
	if (error == EACCES && tid == EVERY_TASK)
		return fail(
			"not allowed to open tracepoints on whole CPUs; run as root, or with CAP_PERFMON");
	if (error == EACCES)
		return fail(
			"not allowed to open tracepoints on thread %d; run as root, or with CAP_PERFMON and CAP_SYS_PTRACE",
			tid);
	/* The kernel gives cgroups their perf state only once any controller has been enabled. */
	if (error == ENOENT && opening->request->scope->cgroup_fd >= 0)
		return fail(
			"tracepoints cannot be narrowed to this cgroup, which lacks the perf_event controller; enable any controller, as with echo +pids >/sys/fs/cgroup/cgroup.subtree_control");
	return fail("the kernel refuses to sample %s: %s; leave it out", name, strerror(error));
}

/* Returns 0, or -1 and errno. */
static int open_on_each_cpu(struct opening *opening, struct perf_event_attr attributes, pid_t tid)
{
	struct events *events = opening->events;
	const struct trace_scope *scope = opening->request->scope;
	int cgroup = tid == EVERY_TASK && attributes.type == PERF_TYPE_TRACEPOINT ?
			     scope->cgroup_fd :
			     -1;

	attributes.inherit = opening->inherits;
	attributes.inherit_thread = opening->inherits && opening->inherits_to_threads_only;
	/* Enabling an event later would miss a thread that is inheriting it at that moment. */
	attributes.disabled = attributes.enable_on_exec = scope->launched && tid != EVERY_TASK;
	for (u32 cpu = 0; cpu < opening->request->object->cpus; cpu++) {
		struct event_fd event = { -1, cpu, attributes.type == PERF_TYPE_TRACEPOINT };

		if (!opening->task_rings[cpu].page ||
		    (event.takes_samples && scope->options->cpus &&
		     !bit_is_set(scope->criteria.cpus, cpu)))
			continue;
		event.fd = cgroup < 0 ? perf_open(attributes, tid, (int)cpu) :
					perf_open_on_cgroup(attributes, cgroup, (int)cpu);
		if (event.fd < 0)
			return -1;
		events->list =
			must_grow(events->list, events->count, &events->capacity, sizeof(event));
		events->list[events->count++] = event;
		if (!event.takes_samples &&
		    ioctl(event.fd, PERF_EVENT_IOC_SET_OUTPUT, opening->task_rings[cpu].fd))
			return -1;
	}
	return 0;
}

static void leave_out(struct choice *choice, size_t index)
{
	warn_user("the kernel refuses to sample %s, so it is left out", choice->list[index].name);
	free(choice->list[index].name);
	choice->list[index] = choice->list[--choice->count];
}

/* A thread that ends meanwhile is no failure. */
static int open_tracepoints(struct opening *opening, pid_t tid)
{
	struct perf_event_attr attributes = {
		.type = PERF_TYPE_TRACEPOINT,
		.sample_period = 1,
		.sample_type = SAMPLE_CONTENT,
		.sample_id_all = 1,
		.read_format = opening->events->count_losses ? PERF_FORMAT_LOST : 0,
	};
	struct choice *choice = opening->choice;

	for (size_t i = 0; i < choice->count;) {
		attributes.config = choice->list[i].id;
		if (!open_on_each_cpu(opening, attributes, tid))
			i++;
		else if (errno == EPERM && choice->list[i].optional && choice->count > 1)
			leave_out(choice, i);
		else
			return errno == ESRCH ? 0 : refuse(opening, choice->list[i].name, tid);
	}
	return 0;
}

static int open_task_records(struct opening *opening, pid_t pid, pid_t tid)
{
	struct id_list *only = &opening->sampling->only_pids;

	/* Before Linux 5.13, child processes inherit whatever threads do. */
	if (opening->request->options->target.no_inherit && !opening->inherits_to_threads_only &&
	    !ids_include(only, pid)) {
		only->ids = must_reallocarray(only->ids, only->count + 1, sizeof(pid));
		only->ids[only->count++] = pid;
	}
	if (open_on_each_cpu(opening, (struct perf_event_attr){ TASK_RECORDS }, tid) &&
	    errno != ESRCH)
		return refuse(opening, "the starts and ends of tasks", tid);
	return 0;
}

static void note_thread(void *tasks, int directory, UNUSED pid_t pid, pid_t tid)
{
	char comm[COMM_SIZE + 1] = "", *status = read_text_at(directory, "status");

	proc_read_comm(directory, comm);
	tasks_add(tasks, tid, *comm ? comm : "?",
		  status ? proc_status_number(status, "Uid") : NO_USER, true);
	free(status);
}

static void note_process(void *tasks, int directory, pid_t pid, UNUSED pid_t tid)
{
	proc_visit_threads(directory, pid, note_thread, tasks);
}

static int open_on_machine(struct opening *opening)
{
	struct tasks *tasks = opening->sampling->tasks;

	opening->inherits = false;
	if (open_on_each_cpu(opening, (struct perf_event_attr){ TASK_RECORDS }, EVERY_TASK))
		return refuse(opening, "the starts and ends of tasks", EVERY_TASK);
	tasks_add(tasks, 0, "swapper", NO_USER, true);
	proc_visit_processes(opening->request->scope->proc, note_process, tasks);
	return open_tracepoints(opening, EVERY_TASK);
}

/* Its comm is read once a change of it would be recorded. */
static void open_on_thread(void *context, int directory, pid_t pid, pid_t tid)
{
	struct opening *opening = context;
	const struct target_options *target = &opening->request->options->target;

	if (opening->error || tasks_include(opening->sampling->tasks, tid, 0))
		return;
	opening->found_thread = true;
	opening->inherits = !target->no_inherit || !id_list_has(&target->tids, tid) ||
			    ids_include(&target->pids, pid);
	opening->error = open_task_records(opening, pid, tid);
	note_thread(opening->sampling->tasks, directory, pid, tid);
	if (!opening->error)
		opening->error = open_tracepoints(opening, tid);
}

int events_open(struct events *events, const struct source_request *request, struct choice *choice,
		const struct ring *task_rings, struct sampling *sampling)
{
	const struct target_options *target = &request->options->target;
	struct opening opening = { events,
				   request,
				   choice,
				   task_rings,
				   sampling,
				   .inherits = true,
				   .found_thread = true };

	if (target->cgroup && !target->whole_system)
		return fail(
			"tracepoints cannot be narrowed by both -G and -p or -t; give one of the two");
	events->count_losses = perf_supports(
		(struct perf_event_attr){ DUMMY_EVENT, .read_format = PERF_FORMAT_LOST });
	if (target->whole_system)
		return open_on_machine(&opening);
	opening.inherits_to_threads_only =
		target->no_inherit && perf_supports((struct perf_event_attr){
					      DUMMY_EVENT, .inherit = 1, .inherit_thread = 1 });
	if (request->scope->launched) {
		char comm[COMM_SIZE] = "";

		/* It was forked from us. */
		prctl(PR_GET_NAME, comm);
		tasks_add(sampling->tasks, request->scope->launched, comm, getuid(), false);
		return open_task_records(&opening, request->scope->launched, request->scope->launched) ?:
			       open_tracepoints(&opening, request->scope->launched);
	}

	/* A thread inherits nothing from one that had no events yet, so look again. */
	for (int pass = 0; pass < PASSES_MAX && opening.found_thread; pass++) {
		opening.found_thread = false;
		attached_add_descendants(request->scope->attached);
		attached_visit_threads(request->scope->attached, open_on_thread, &opening);
	}
	return opening.error;
}

void events_connect(const struct events *events, const struct ring *sample_rings)
{
	for (const struct event_fd *event = events->list; event < events->list + events->count;
	     event++) {
		if (event->takes_samples &&
		    ioctl(event->fd, PERF_EVENT_IOC_SET_OUTPUT, sample_rings[event->cpu].fd)) {
			warn_user(
				"cannot connect the tracepoints to their ring, so some are missing: %m");
			return;
		}
	}
}

void events_disable(const struct events *events)
{
	for (size_t i = 0; i < events->count; i++)
		ioctl(events->list[i].fd, PERF_EVENT_IOC_DISABLE, 0);
}

u64 events_lost(const struct events *events, u32 cpu)
{
	u64 total = 0;

	for (size_t i = 0; i < events->count; i++) {
		const struct event_fd *event = &events->list[i];
		struct {
			u64 count, lost;
		} counters;

		if (event->takes_samples && event->cpu == cpu &&
		    read(event->fd, &counters, sizeof(counters)) == sizeof(counters))
			total += counters.lost;
	}
	return total;
}
