#include "mappings/mappings.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/message.h"
#include "mappings/proc_maps.h"
#include "mappings/reporters.h"
#include "base/table.h"
#include "mappings/change.h"
#include "target/privileges.h"

#define SWEEP_INTERVAL (100 * MILLISECOND)
/* Nothing reports an unmapping, so after this many mappings /proc is asked which are left. */
#define MAPPINGS_BETWEEN_LOOKS 8192
/* The changes that may join a queue that is full, so that a slow reader costs no names. */
#define EXCESS_CHANGES_MAX 65536

/* Each ends with its time. */
struct perf_report {
	struct perf_event_header header;
	union {
		struct {
			u32 pid, parent_pid, tid, parent_tid;
		} life;
		struct {
			u32 pid, tid;
			u64 start, size, offset;
			union {
				struct {
					u32 major, minor;
					u64 inode, generation;
				};
				struct {
					u8 build_id_size, reserved[3];
					u8 build_id[BUILD_ID_MAX];
				};
			};
			u32 protection, flags;
		} mapping;
	};
	char path[];
};

struct mappings {
	const struct object *object;
	struct queue *queue;
	u32 first_lane;
	bool is_whole_system, warned_of_loss, warned_of_refusal;
	int proc;
	struct reporters reporters;
	struct mapped_files *files;
	/* The processes that were named. The hooks know of one only once it has made a call. */
	struct id_list targets;
	/* Processes whose mappings are yet to be read from /proc; and whose first thread has left.
	 */
	struct id_list unread, left;
	/* By pid: how many mappings it has made since /proc was asked, less those that it had then.
	 */
	struct table growth;
	size_t excess_changes;
	bool is_dropping;
	u64 swept;
	u64 buffer[RING_RECORD_MAX / sizeof(u64)];
};

static void note_process(void *context, UNUSED int directory, pid_t pid, UNUSED pid_t tid)
{
	id_list_add(context, pid);
}

static void mark_all_unread(struct mappings *mappings)
{
	const struct thread *threads = mappings->object->threads;

	if (mappings->is_whole_system)
		proc_visit_processes(mappings->proc, note_process, &mappings->unread);
	for (size_t i = 0; i < mappings->targets.count; i++)
		id_list_add(&mappings->unread, mappings->targets.ids[i]);
	for (size_t slot = 0; slot < THREADS_MAX && threads[slot].uses; slot++)
		if (threads[slot].state != THREAD_FREE && threads[slot].task)
			id_list_add(&mappings->unread, (pid_t)threads[slot].call.task.pid);
}

static int follow_scope(struct mappings *mappings, const struct trace_scope *scope)
{
	struct id_list *targets = &mappings->targets;
	int error = 0;

	if (mappings->is_whole_system)
		error = reporters_follow_system(&mappings->reporters);
	else if (scope->launched)
		id_list_add(targets, scope->launched);
	else
		attached_visit_threads(scope->attached, note_process, targets);
	for (size_t i = 0; i < targets->count && !error; i++)
		error = reporters_follow_process(&mappings->reporters, mappings->proc,
						 targets->ids[i]);
	if (error && (errno == EMFILE || errno == ENFILE))
		return fail(
			"--call-graph takes an fd for every thread and CPU: %m; raise ulimit -n");
	if (error)
		return fail(
			"--call-graph cannot follow what is mapped: %m; run as root, or with CAP_PERFMON and CAP_SYS_PTRACE");
	return 0;
}

static bool is_wanted(const struct options *options)
{
	return options->depth.call_graph || options->depth.faults;
}

static const char *probe(void)
{
	return HOOKS_USE_BTF ?
		       NULL :
		       "-k, --call-graph and -F need a 64-bit kernel, since on 32-bit ARM the hooks cannot read registers; leave them out";
}

static int load(void **state, const struct source_request *request)
{
	struct mappings *mappings = *state = must_calloc(1, sizeof(*mappings));
	const struct object *object = request->object;
	const struct trace_scope *scope = request->scope;

	mappings->object = object;
	mappings->queue = request->queue;
	mappings->first_lane = request->first_lane;
	mappings->is_whole_system = scope->options->whole_system;
	object->control->errand_parent = getpid();
	mappings->growth.value_size = sizeof(s64);
	mappings->proc = proc_open();
	mappings->files = files_new(mappings->proc);
	if (mappings->proc < 0 ||
	    reporters_open(&mappings->reporters, object->cpus, request->wakeup))
		return -1;
	return follow_scope(mappings, scope);
}

static void close_mappings(void *state)
{
	struct mappings *mappings = state;

	reporters_close(&mappings->reporters);
	files_free(mappings->files);
	if (mappings->proc >= 0)
		close(mappings->proc);
	free(mappings->targets.ids);
	free(mappings->unread.ids);
	free(mappings->left.ids);
	table_clear(&mappings->growth);
	free(mappings);
}

static struct record_mapping change_of(enum space_change kind, u32 pid, u64 time)
{
	return (struct record_mapping){
		.head = { sizeof(struct record_mapping), RECORD_MAPPING, kind, time },
		.pid = pid,
	};
}

static struct record_mapping mapped(struct mappings *mappings, const struct mapping_report *report,
				    u64 time)
{
	struct record_mapping change = change_of(SPACE_MAPPED, report->pid, time);

	change.mapping = (struct mapping){ report->start, report->end, report->offset,
					   files_find(mappings->files, report) };
	return change;
}

/* What the kernel reports while this reads has a later time, and so is applied on top. */
static void read_process(struct mappings *mappings, pid_t pid)
{
	u64 time = object_time(mappings->object);
	struct record_mapping change = change_of(SPACE_EMPTIED, pid, time);
	char *text = proc_maps_read(mappings->proc, pid), *rest = text;
	struct mapping_report report = { .pid = pid };

	if (!text && errno == EACCES && !mappings->warned_of_refusal) {
		mappings->warned_of_refusal = true;
		warn_user(
			"not allowed to see what process %d has mapped, so its frames have no names; that takes CAP_SYS_PTRACE",
			pid);
	}
	if (!text)
		return;
	change.until = object_time(mappings->object);
	queue_add_record(mappings->queue, &change.head);
	while (proc_maps_next(&rest, &report)) {
		change = mapped(mappings, &report, time);
		queue_add_record(mappings->queue, &change.head);
	}
	free(text);
}

static void read_unread(struct mappings *mappings)
{
	for (size_t i = 0; i < mappings->unread.count; i++)
		read_process(mappings, mappings->unread.ids[i]);
	mappings->unread.count = 0;
}

static void read_all(void *mappings)
{
	mark_all_unread(mappings);
	read_unread(mappings);
}

/* What has been mapped since `time` is reported with a later one, and so is applied on top. */
static void forget_the_unmapped(struct mappings *mappings, pid_t pid, s64 *growth)
{
	u64 time = object_time(mappings->object);
	struct record_mapping gap = change_of(SPACE_UNMAPPED, pid, time);
	char *text = proc_maps_read(mappings->proc, pid), *rest = text;
	struct mapping_report next;

	for (*growth = 0; proc_maps_next(&rest, &next); --*growth) {
		gap.mapping.end = next.start;
		if (gap.mapping.start < gap.mapping.end)
			queue_add_record(mappings->queue, &gap.head);
		gap.mapping.start = next.end;
	}
	free(text);
}

static struct record_mapping take_mapping(struct mappings *mappings,
					  const struct perf_report *report, u64 time)
{
	s64 *growth = table_get(&mappings->growth, KEY_OF(report->mapping.pid));
	struct mapping_report facts = {
		.pid = (pid_t)report->mapping.pid,
		.start = report->mapping.start,
		.end = report->mapping.start + report->mapping.size,
		.offset = report->mapping.offset,
		.path = report->path,
		.wall_time = clock_ns(CLOCK_REALTIME) - (object_time(mappings->object) - time),
	};

	if (++*growth >= MAPPINGS_BETWEEN_LOOKS)
		forget_the_unmapped(mappings, facts.pid, growth);
	if (report->header.misc & PERF_RECORD_MISC_MMAP_BUILD_ID) {
		facts.build_id =
			build_id_from(report->mapping.build_id, report->mapping.build_id_size);
	} else {
		facts.device = makedev(report->mapping.major, report->mapping.minor);
		facts.inode = report->mapping.inode;
	}
	return mapped(mappings, &facts, time);
}

/* The kernel takes its events from a process that runs a set-ID program, as if it had ended. */
static void take_leaving(struct mappings *mappings, pid_t pid)
{
	id_list_add(&mappings->left, pid);
	if (mappings->is_whole_system || !proc_leader_runs(pid))
		return;
	reporters_prune(&mappings->reporters);
	privileges_raise();
	if (!reporters_follow_process(&mappings->reporters, mappings->proc, pid))
		id_list_add(&mappings->unread, pid);
	privileges_lower();
}

/* What is known may be out of date from `since` on, so it is dropped. */
static void queue_loss(struct mappings *mappings, u32 lane, u64 since)
{
	struct record_mapping change = change_of(SPACE_CHANGES_LOST, 0, since);

	change.until = object_time(mappings->object);
	queue_add_to_lane(mappings->queue, lane, &change.head);
	if (!mappings->warned_of_loss)
		warn_user("code was mapped too fast to follow, so some frames have no names");
	mappings->warned_of_loss = true;
}

/* Returns its time. */
static u64 take_report(struct mappings *mappings, u32 lane, const struct perf_report *report)
{
	u64 time = ((const u64 *)report)[report->header.size / sizeof(u64) - 1];
	u32 type = report->header.type, pid = report->life.pid;
	struct record_mapping change;

	/* It is outside our pid namespace. */
	if (!pid)
		return time;
	if (type == PERF_RECORD_EXIT && report->life.tid == pid)
		take_leaving(mappings, (pid_t)pid);
	if (mappings->is_dropping)
		return time;
	if (type == PERF_RECORD_MMAP2) {
		change = take_mapping(mappings, report, time);
	} else if (type == PERF_RECORD_COMM && report->header.misc & PERF_RECORD_MISC_COMM_EXEC) {
		change = change_of(SPACE_EMPTIED, pid, time);
	} else if (type == PERF_RECORD_FORK && report->life.tid == pid) {
		change = change_of(SPACE_FORKED, pid, time);
		change.parent = report->life.parent_pid;
		files_note_parent(mappings->files, (pid_t)change.parent);
	} else if (type == PERF_RECORD_EXIT && report->life.tid == pid) {
		change = change_of(SPACE_LEFT, pid, time);
	} else {
		return time;
	}
	queue_add_to_lane(mappings->queue, lane, &change.head);
	mappings->excess_changes += !queue_has_room(mappings->queue);
	return time;
}

/* A process lasts until its last thread ends, and the calls of that come before its id is free. */
static void forget_the_gone(struct mappings *mappings)
{
	struct id_list *left = &mappings->left;
	size_t kept = 0;

	for (size_t i = 0; i < left->count; i++) {
		struct record_mapping change;

		if (!kill(left->ids[i], 0) || errno != ESRCH) {
			left->ids[kept++] = left->ids[i];
			continue;
		}
		table_remove(&mappings->growth, table_get(&mappings->growth, KEY_OF(left->ids[i])));
		change = change_of(SPACE_GONE, left->ids[i], object_time(mappings->object));
		if (!mappings->is_dropping)
			queue_add_record(mappings->queue, &change.head);
	}
	left->count = kept;
}

/* Every report before `now` has been taken. */
static void follow_queue(struct mappings *mappings, u64 now)
{
	if (queue_has_room(mappings->queue)) {
		if (mappings->is_dropping)
			mark_all_unread(mappings);
		mappings->is_dropping = false;
		mappings->excess_changes = 0;
		read_unread(mappings);
	} else if (!mappings->is_dropping && mappings->excess_changes > EXCESS_CHANGES_MAX) {
		mappings->is_dropping = true;
		queue_loss(mappings, mappings->first_lane, now);
	}
}

static void drain(void *state)
{
	struct mappings *mappings = state;
	u64 now = object_time(mappings->object);

	for (u32 cpu = 0; cpu < mappings->reporters.cpus; cpu++) {
		struct ring *ring = &mappings->reporters.rings[cpu];
		u32 lane = mappings->first_lane + cpu;
		u64 last = 0;

		ring_mark(ring);
		while (ring_next(ring, mappings->buffer))
			last = take_report(mappings, lane, (const void *)mappings->buffer);
		if (ring_release(ring) && !mappings->is_dropping) {
			queue_loss(mappings, lane, last);
			mark_all_unread(mappings);
		}
	}
	follow_queue(mappings, now);
	if (now - mappings->swept < SWEEP_INTERVAL)
		return;
	mappings->swept = now;
	forget_the_gone(mappings);
	files_sweep(mappings->files);
}

const struct event_source mappings_source = {
	.name = "mappings",
	.purpose = "-k and --call-graph",
	.is_wanted = is_wanted,
	.probe = probe,
	.load = load,
	.attach = read_all,
	.drain = drain,
	.close = close_mappings,
};
