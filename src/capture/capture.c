#include "capture/capture.h"

#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

#include "augment/augmenters.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/message.h"
#include "capture/blocked.h"
#include "capture/describe.h"
#include "capture/lossless.h"
#include "capture/running.h"
#include "capture/sources.h"
#include "capture/tallies.h"
#include "capture/tracer_watch.h"
#include "describe/tracefs.h"
#include "loader/preemption.h"
#include "names.h"
#include "plan/shortcuts.h"
#include "stacks/plan.h"
#include "target/privileges.h"

/* Emptying the lanes interrupts the CPUs that traced threads run on. */
#define LANE_INTERVAL (5 * MILLISECOND)
#define POLL_INTERVAL (20 * MILLISECOND)
/* After a second without a record. Waking up is all that an idle trace costs. */
#define IDLE_POLL_INTERVAL (50 * MILLISECOND)
#define SURVEY_INTERVAL (100 * MILLISECOND)

struct capture {
	const struct options *options;
	const struct trace_scope *scope;
	struct plans *plans;
	struct object object;
	struct queue *queue;
	struct drain *drain;
	struct running running;
	struct tracer_watch tracer_watch;
	/* Each is NULL unless the options ask for it. */
	struct augmenters *augmenters;
	void *states[ARRAY_SIZE(sources)];
	u32 string_limit;
	bool has_operations, wants_files;

	bool start_is_queued, trigger_is_due, ends_interval_last, met_tracer, has_warned_of_seccomp;
	u64 activated, interval_ended, lanes_drained, surveyed, last_busy, watermark;
	/* The counters as they were last reported. */
	u64 skipped;
	u32 untracked;
	/* How many surveys in a row have found only slots whose threads are gone. */
	unsigned int stale_surveys;
};

/* Calls that function of each loaded source that has it. */
#define EACH_SOURCE(capture, function, ...) \
	for (size_t i = 0; i < ARRAY_SIZE(sources); i++) \
		if ((capture)->states[i] && sources[i]->function) \
	sources[i]->function((capture)->states[i], ##__VA_ARGS__)

static void *state_of(const struct capture *capture, const struct event_source *source)
{
	for (size_t i = 0; i < ARRAY_SIZE(sources); i++)
		if (sources[i] == source)
			return capture->states[i];
	return NULL;
}

static u32 lanes_per_cpu(const struct options *options)
{
	u32 lanes = LANE_KINDS;

	for (size_t i = 0; i < ARRAY_SIZE(sources); i++)
		lanes += sources[i]->drain && sources[i]->is_wanted(options);
	return lanes;
}

static u16 exec_plan(enum abi abi)
{
	return plan_index(abi, syscall_number(catalog_by_name("execve"), abi));
}

static struct copy_limits copy_limits_of(const struct options *options)
{
	const struct output_options *output = &options->output;

	return (struct copy_limits){
		.string_limit = options->capture.string_limit,
		.dumped_effects = (fd_choice_is_empty(&output->dumped_reads) ? 0 : EFFECT_READS) |
				  (fd_choice_is_empty(&output->dumped_writes) ? 0 : EFFECT_WRITES),
		.syntax = output->format == FORMAT_STRACE ? SYNTAX_STRACE : SYNTAX_TEXT,
		.copies_environment = output->shows_environment,
		.copies_locks = options->depth.why || options->snapshot,
	};
}

/*
 * Programs that read strace's text know nothing of them, and a sandbox cannot allow single ones.
 * Their hooks hand over to the exit hook, which must be a program of their own kind.
 */
static bool may_show_operations(const struct options *options)
{
	return HOOKS_USE_BTF && !options->target.like_strace && !options->snapshot &&
	       options->output.format != FORMAT_SECCOMP && options->capture.hook != HOOK_FUNCTIONS;
}

/* Returns the bytes of a RECORD_SYSCALLS, to be freed. */
static struct view plan(struct capture *capture, const struct selection *selection, int events)
{
	struct view description = describe_unknown_syscalls(events, selection);
	struct described *described = description.size ? described_parse(description) : NULL;
	bool is_for_strace = capture->options->output.format == FORMAT_STRACE;

	capture->plans = plans_compile(selection, copy_limits_of(capture->options));
	capture->has_operations =
		may_show_operations(capture->options) &&
		plans_add_operations(capture->plans, selection, copy_limits_of(capture->options));
	plans_add_described(capture->plans, described, capture->string_limit);
	if (is_for_strace && capture->options->strace.fd_details)
		plans_name_every_directory(capture->plans);
	described_free(described);
	return description;
}

static bool may_use_raw_tp(const struct options *options)
{
	return HOOKS_USE_BTF && options->capture.hook != HOOK_SYSCALLS &&
	       shortcut_is_taken(SHORTCUT_RAW_TP, raw_tp_is_never_skipped());
}

static struct settings settings_for(const struct options *options, const struct trace_scope *scope)
{
	size_t batch_size = ring_size(options) / 4;
	const struct target_options *target = &options->target;

	return (struct settings){
		.batch_size = batch_size < BATCH_SIZE_MAX ? batch_size : BATCH_SIZE_MAX,
		.string_limit = options->capture.string_limit,
		.exec_plans = { exec_plan(ABI_NATIVE), exec_plan(ABI_COMPAT) },
		.inherit = !target->no_inherit && !target->whole_system,
		.children = target->children && !target->no_inherit,
		.fd_details = options->strace.fd_details & ~(FD_DETAIL_PATH | FD_DETAIL_SOCKET),
		.detaches_on_exec = target->detaches_on_exec,
		.per_syscall_hooks = options->capture.hook == HOOK_SYSCALLS,
		.function_hooks = options->capture.hook == HOOK_FUNCTIONS,
		.raw_tp = may_use_raw_tp(options),
		.whole_system = target->whole_system,
		.by_cpu = target->cpus,
		.by_user = target->user,
		.by_cgroup = target->cgroup,
		.by_name = target->names.count,
		.births = options->recording.records ||
			  options->totals.reports & 1u << REPORT_TREE ||
			  (options->output.format == FORMAT_STRACE && !target->no_inherit &&
			   !target->whole_system),
		.why = options->depth.why,
		.checks = checks_source.is_wanted(options),
		.graphs_calls = options->depth.graph.is_wanted && !options->depth.graph.roots.count,
		.graphs_roots = options->depth.graph.roots.count,
		.graph_depth = options->depth.graph.is_wanted ? options->depth.graph.depth : 0,
		.page_size = getpagesize(),
		.every_request = target->whole_system && !scope_has_criteria(scope),
		.injects = options->injections.count,
		.has_criteria = scope_has_criteria(scope),
	};
}

static int load(struct capture *capture, struct head_start *head_start, int events)
{
	const struct options *options = capture->options;
	struct view description = plan(capture, &options->selection, events);
	struct object_request request = {
		.settings = settings_for(options, capture->scope),
		.plans = capture->plans,
		.head_start = head_start,
		.scope = capture->scope,
		.filter = &options->filter,
		.links = capture->augmenters ?
				 augmenters_plan(capture->augmenters, capture->plans) :
				 0,
		.verbose = options->capture.verbose,
	};
	int error;

	request.settings.operations = capture->has_operations;
	stacks_plan(&options->depth, capture->plans, &request.settings);
	plans_take_shortcuts(capture->plans, options, &request.settings);
	if (options->capture.lossless)
		lossless_plan(ring_size(options), &request.settings);
	error = hooks_read_formats(events, &request.settings) ?:
			object_load(&capture->object, &request);

	capture->queue = queue_new(capture->object.cpus * lanes_per_cpu(options), QUEUE_BYTES_MAX);
	if (options->capture.lossless)
		lossless_extend(capture->queue);
	if (description.size)
		queue_add_description(capture->queue, RECORD_SYSCALLS, 0, description.data,
				      description.size);
	free((void *)description.data);
	if (!error && capture->augmenters)
		error = augmenters_load(capture->augmenters, &capture->object, capture->queue);
	return error;
}

static int load_sources(struct capture *capture, int events)
{
	const struct options *options = capture->options;
	struct source_request request = {
		.options = options,
		.scope = capture->scope,
		.plans = capture->plans,
		.object = &capture->object,
		.queue = capture->queue,
		.first_lane = capture->object.cpus * LANE_KINDS,
		.ring_bytes = ring_size(options),
		.events = events,
	};

	capture->drain = drain_open(&capture->object, options, capture->queue);
	if (!capture->drain)
		return -1;
	request.wakeup = drain_fd(capture->drain);
	for (size_t i = 0; i < ARRAY_SIZE(sources); i++) {
		const struct event_source *source = sources[i];
		const char *obstacle;

		if (!source->is_wanted(options))
			continue;
		if (source->probe && (obstacle = source->probe()))
			return fail("%s", obstacle);
		if (source->load(&capture->states[i], &request))
			return -1;
		if (source->drain)
			request.first_lane += capture->object.cpus;
	}
	return 0;
}

struct capture *capture_open(struct options *options, const struct trace_scope *scope)
{
	struct capture *capture = must_calloc(1, sizeof(*capture));
	struct selection *selection = &options->selection;
	struct head_start head_start;
	int events = -1;
	bool failed;

	capture->options = options;
	capture->scope = scope;
	capture->running.takes_stacks = options->depth.call_graph;
	capture->string_limit = options->capture.string_limit;
	if (selection->augmenters.count)
		capture->augmenters = augmenters_open(selection, options->capture.verbose);
	/* Not before: augmenters are the user's own files. */
	privileges_raise();
	head_start_begin(&head_start, options->capture.verbose);
	failed = (selection->augmenters.count && !capture->augmenters) || hooks_check(options) ||
		 (events = tracefs_open_events()) < 0 || load(capture, &head_start, events) ||
		 load_sources(capture, events);
	head_start_close(&head_start);
	privileges_lower();
	if (failed) {
		capture_close(capture);
		capture = NULL;
	}
	if (events >= 0)
		close(events);
	return capture;
}

void capture_close(struct capture *capture)
{
	if (!capture)
		return;
	EACH_SOURCE(capture, close);
	if (capture->augmenters)
		augmenters_close(capture->augmenters);
	drain_close(capture->drain);
	object_close(&capture->object);
	queue_free(capture->queue);
	plans_free(capture->plans);
	free(capture);
}

struct queue *capture_queue(const struct capture *capture)
{
	return capture->queue;
}

const struct object *capture_object(const struct capture *capture)
{
	return &capture->object;
}

bool capture_misses_operations(const struct capture *capture)
{
	return capture->has_operations && !capture->object.submissions;
}

int capture_fd(const struct capture *capture)
{
	return drain_fd(capture->drain);
}

/* A command's tracepoints begin within its execve, which may be before any hook has seen it. */
static u64 origin_of(const struct capture *capture)
{
	u64 origin = capture->object.control->origin;

	return origin && !state_of(capture, &tracepoints_source) ? origin : capture->activated;
}

static void queue_start(struct capture *capture, u64 origin)
{
	struct record_start start = {
		.head = { .size = sizeof(start),
			  .type = RECORD_START,
			  .flags = START_RECORDS_FAULTS,
			  .time = origin },
		.wall_time = clock_ns(CLOCK_REALTIME) - (object_time(&capture->object) - origin),
		.string_limit = capture->string_limit,
		.native_abi = ABI_NATIVE,
	};
	time_t seconds = (time_t)(start.wall_time / SECOND);
	struct tm local;

	if (capture->options->depth.why || capture->options->snapshot)
		start.head.flags |= START_EXPLAINS;
	if (checks_see_capabilities(state_of(capture, &checks_source)))
		start.head.flags |= START_SEES_CAPABILITIES;
	if (capture->options->depth.graph.is_wanted)
		start.head.flags |= START_HAS_GRAPHS;
	if (traces_whole_machine(capture->options))
		start.head.flags |= START_WHOLE_MACHINE;
	start.utc_offset = localtime_r(&seconds, &local) ? (s32)local.tm_gmtoff : 0;
	queue_add_record(capture->queue, &start.head);
	capture->start_is_queued = true;
}

static u64 count_skips(const struct capture *capture)
{
	u64 count = hooks_skipped(&capture->object);

	for (size_t i = 0; i < ARRAY_SIZE(sources); i++)
		if (capture->states[i] && sources[i]->skipped)
			count += sources[i]->skipped(capture->states[i]);
	return count;
}

static int set_targets(const struct object *object, const struct id_list *ids, bool are_threads,
		       enum target_kind kind)
{
	for (size_t i = 0; i < ids->count; i++)
		if (object_set_target(object, ids->ids[i], are_threads, kind))
			return -1;
	return 0;
}

int capture_start(struct capture *capture)
{
	const struct trace_scope *scope = capture->scope;
	struct object *object = &capture->object;
	bool is_one_thread = scope->options->like_strace && scope->options->no_inherit;

	if ((scope->launched &&
	     object_set_target(object, scope->launched, is_one_thread, TARGET_LAUNCHED)) ||
	    set_targets(object, &scope->processes, false, TARGET_TRACED) ||
	    set_targets(object, &scope->options->tids, true, TARGET_TRACED) ||
	    set_targets(object, &scope->excluded, false, TARGET_NONE) ||
	    set_targets(object, &scope->excluded, true, TARGET_NONE))
		return -1;
	if (!object->raw_tp)
		warn_of_uncounted_skips();
	if (!HOOKS_USE_BTF)
		warn_user(
			"on 32-bit ARM augtrace cannot name fds, show ignored or fatal signals, or recover a call whose entry it did not see, such as the end of one that is blocked at the attach");
	capture->skipped = count_skips(capture);
	capture->interval_ended = capture->activated = object_time(object);
	if (scope_has_running_threads(scope)) {
		object->control->origin = capture->activated;
		queue_start(capture, capture->activated);
	}
	EACH_SOURCE(capture, attach);
	object->control->active = true;
	privileges_raise();
	blocked_sample(capture->options, scope, object, capture->plans, capture->drain,
		       capture->queue);
	privileges_lower();
	return 0;
}

static void report_counted_losses(struct capture *capture)
{
	const struct object *object = &capture->object;
	u32 untracked = object->control->untracked_threads;
	u64 skipped = count_skips(capture), now = object_time(object);

	if (skipped > capture->skipped)
		queue_add_loss(capture->queue, now, LOSS_SKIPPED, skipped - capture->skipped, 0);
	if (untracked != capture->untracked)
		queue_add_loss(capture->queue, now, LOSS_THREADS, untracked - capture->untracked,
			       0);
	if (object->control->met_seccomp && !capture->has_warned_of_seccomp) {
		capture->has_warned_of_seccomp = true;
		warn_user(
			"a traced thread has a seccomp filter, and --hook functions does not see the calls that it refuses; --hook raw does");
	}
	capture->skipped = skipped;
	capture->untracked = untracked;
}

static void queue_mark(struct capture *capture, enum record_type type)
{
	struct record mark = { sizeof(mark), type, 0, object_time(&capture->object) };

	queue_add_record(capture->queue, &mark);
}

static void end_interval(struct capture *capture, u64 now)
{
	u64 interval = capture->options->totals.interval_ns;
	u64 run_for = capture->options->run_for_ns;

	if (!interval || now - capture->interval_ended < interval)
		return;
	capture->interval_ended += (now - capture->interval_ended) / interval * interval;
	/* The trace is about to stop, and what it finds then is not worth an interval of its own.
	 */
	capture->ends_interval_last =
		run_for && capture->interval_ended - capture->activated >= run_for;
	if (capture->ends_interval_last)
		return;
	if (capture->object.tallies)
		tallies_collect(&capture->object, capture->drain, capture->queue);
	queue_mark(capture, RECORD_INTERVAL);
}

void capture_want_files(struct capture *capture, bool wants_files)
{
	if (wants_files != capture->wants_files)
		object_replace_plans(&capture->object, wants_files ? capture->plans->with_files :
								     capture->plans->table);
	capture->wants_files = wants_files;
}

void capture_request_trigger(struct capture *capture)
{
	capture->trigger_is_due = true;
}

static void queue_trigger(struct capture *capture)
{
	struct record_trigger mark = { { sizeof(mark), RECORD_TRIGGER, 0, 0 }, TRIGGER_REQUEST, 0 };

	if (!capture->trigger_is_due)
		return;
	capture->trigger_is_due = false;
	mark.head.time = object_time(&capture->object);
	queue_add_record(capture->queue, &mark.head);
}

void capture_poll(struct capture *capture)
{
	const struct object *object = &capture->object;
	u64 now = object_time(object);

	drain_rings(capture->drain);
	EACH_SOURCE(capture, drain);
	if (!capture->start_is_queued) {
		if (!object->control->origin)
			return;
		queue_start(capture, origin_of(capture));
	}
	if (now - capture->surveyed >= SURVEY_INTERVAL) {
		capture->surveyed = now;
		report_counted_losses(capture);
		if (scope_has_running_threads(capture->scope))
			capture->met_tracer |=
				tracer_watch_look(&capture->tracer_watch, object, capture->scope);
		running_show(&capture->running, object, state_of(capture, &scheduler_source),
			     capture->queue,
			     MAX(UNFINISHED_AFTER, capture->options->filter.least_duration_ns));
		if (object->control->live_threads && !running_any_exists(object))
			capture->stale_surveys++;
		else
			capture->stale_surveys = 0;
	}
	end_interval(capture, now);
	queue_trigger(capture);
	if (now - capture->lanes_drained >= LANE_INTERVAL) {
		capture->lanes_drained = now;
		capture->watermark = drain_lanes(capture->drain, now);
		drain_step_aside(capture->drain);
	}
	if (!queue_is_empty(capture->queue))
		capture->last_busy = now;
	queue_publish(capture->queue, capture->watermark);
}

bool capture_meets_tracer(struct capture *capture)
{
	bool met = capture->met_tracer;

	capture->met_tracer = false;
	return met;
}

u64 capture_patience(const struct capture *capture)
{
	bool is_idle = capture->lanes_drained > capture->last_busy + SECOND;

	return is_idle && !capture->options->totals.interval_ns ? IDLE_POLL_INTERVAL :
								  POLL_INTERVAL;
}

bool capture_has_threads(const struct capture *capture)
{
	/* One survey can miss a thread that is born behind it and whose parent then exits. */
	const unsigned int surveys_to_be_sure = 10;

	return capture->object.control->live_threads && capture->stale_surveys < surveys_to_be_sure;
}

void capture_list_threads(const struct capture *capture, struct id_list *tids)
{
	const struct thread *threads = capture->object.threads;

	for (size_t slot = 0; slot < THREADS_MAX && threads[slot].uses; slot++) {
		pid_t tid = (pid_t)threads[slot].call.task.tid;

		if (threads[slot].state != THREAD_FREE && tid > 0)
			id_list_add(tids, tid);
	}
}

void capture_stop(struct capture *capture)
{
	struct object *object = &capture->object;

	object->control->active = false;
	if (!capture->start_is_queued)
		queue_start(capture, origin_of(capture));
	queue_trigger(capture);
	report_counted_losses(capture);
	EACH_SOURCE(capture, detach, object_time(object));
	EACH_SOURCE(capture, drain);
	drain_finish(capture->drain);
	if (object->tallies)
		tallies_collect(object, capture->drain, capture->queue);
	running_show(&capture->running, object, state_of(capture, &scheduler_source),
		     capture->queue, 0);
	if (capture->ends_interval_last)
		queue_mark(capture, RECORD_INTERVAL);
	if (capture_has_threads(capture) || scope_has_running_threads(capture->scope))
		queue_mark(capture, RECORD_STOP);
	queue_publish(capture->queue, END_OF_TIME);
}
