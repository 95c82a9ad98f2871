#include "filter/filter.h"

#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "base/memory.h"
#include "base/message.h"
#include "base/table.h"
#include "filter/paths.h"
#include "target/criteria.h"

/* The kernel's own limit on thread ids. */
#define MARKS (1 << 22)
#define HELD_BYTES_MAX (16 << 20)

struct filter {
	const struct options *options;
	/* Every call of a thread that is asked for passes. */
	bool passes_all;
	bool replays, chooses_threads, judges_calls, judges_results, has_ended, found_thread,
		found_tracepoint;
	struct criteria criteria;
	u64 start;
	/* A bit by thread id: a call of the thread has passed. */
	u8 passed_threads[MARKS / 8];
	/* A bit by call id: what became of its unfinished line. */
	u8 passed_lines[MARKS / 8], rejected_lines[MARKS / 8];
	/* Copies of records, by call id, for filter_leftover(). */
	struct table held;
	size_t held_bytes;
	void **leftovers, **next_leftover;
	struct event replacement;
	struct record *replaced_record;
};

static bool has_mark(const u8 *marks, u32 id)
{
	return bit_is_set(marks, id % MARKS);
}

/* Returns what it was. */
static bool set_mark(u8 *marks, u32 id, bool on)
{
	bool was = has_mark(marks, id);

	if (was != on)
		bit_flip(marks, id % MARKS);
	return was;
}

static struct record *record_copy(const struct record *record)
{
	return memcpy(must_calloc(1, record->size), record, record->size);
}

static void release_held(void *held)
{
	free(*(struct record **)held);
}

struct filter *filter_new(const struct options *options)
{
	struct filter *filter = must_calloc(1, sizeof(*filter));

	filter->options = options;
	filter->replays = options->action == ACTION_REPLAY;
	filter->chooses_threads = replay_chooses_threads(options);
	filter->judges_calls = filters_calls(&options->filter);
	filter->passes_all = !filter->judges_calls && selection_is_whole(&options->selection);
	filter->judges_results = filters_results(&options->filter);
	filter->held = (struct table){ sizeof(struct record *), .release = release_held };
	/* settle_filters() has seen that they fit. */
	if (filter->replays)
		criteria_set_names(&filter->criteria, &options->target.names);
	return filter;
}

void filter_free(struct filter *filter)
{
	table_clear(&filter->held);
	free(filter->leftovers);
	free(filter->replaced_record);
	free(filter);
}

static bool is_asked_for(const struct filter *filter, const struct record_task *task)
{
	const struct target_options *target = &filter->options->target;
	pid_t pid = (pid_t)task->pid, tid = (pid_t)task->tid;

	if (id_list_has(&target->excluded, pid) || id_list_has(&target->excluded, tid))
		return false;
	if (target->names.count && !name_matches(&filter->criteria.names, task->comm))
		return false;
	return (!target->pids.count && !target->tids.count) || id_list_has(&target->pids, pid) ||
	       id_list_has(&target->tids, tid);
}

/* Selecting socketcall or ipc selects the calls that are made through it. */
static bool is_selected(const struct selection *selection, const struct event *event)
{
	enum abi abi =
		event->is_syscall ? ((const struct record_call *)event->record)->abi : ABI_COUNT;

	if (!event->is_syscall && !event->syscall)
		return !is_like_call(event) || selection_has_operation(selection, full_name(event));
	return selection_has_on(selection, event->syscall, abi) ||
	       (event->multiplexer && !selection_excludes(selection, event->syscall) &&
		selection_has_on(selection, event->multiplexer, abi));
}

static bool result_passes(const struct filter_options *options, const struct event *event)
{
	if (event->outcome == OUTCOME_UNKNOWN)
		return event->record->flags & CALL_TRAPPED && options->keeps_failures &&
		       !options->names_errnos;
	return result_is_wanted(options, event->outcome == OUTCOME_SUCCEEDED ? 0 : -event->ret);
}

/* A call whose beginning is not known passes, unless it was over as soon as the trace began. */
static bool duration_passes(const struct filter *filter, const struct event *event)
{
	u64 began = event->began;

	if (event->record->flags & CALL_HELD ||
	    (!began && (event->record->flags & (CALL_FIRST | CALL_CONTINUED)) != CALL_FIRST))
		return true;
	began = began ?: filter->start;
	return (event->record->time > began ? event->record->time - began : 0) >=
	       filter->options->filter.least_duration_ns;
}

static bool passes_but_for_duration(const struct filter *filter, const struct event *event)
{
	const struct filter_options *options = &filter->options->filter;

	return is_selected(&filter->options->selection, event) &&
	       (!filter->judges_results || result_passes(options, event)) &&
	       (!filters_files(options) || files_pass(options, event));
}

/* A recording tells of a running call once. Returns false if there is no room to wait for it. */
static bool hold(struct filter *filter, const struct event *event)
{
	if (filter->has_ended || filter->held_bytes + event->record->size > HELD_BYTES_MAX ||
	    table_find(&filter->held, NUMBER_KEY(event->id)))
		return false;
	*(struct record **)table_get(&filter->held, NUMBER_KEY(event->id)) =
		record_copy(event->record);
	filter->held_bytes += event->record->size;
	return true;
}

static void stop_holding(struct filter *filter, u32 id)
{
	struct record **held = table_find(&filter->held, NUMBER_KEY(id));

	if (held) {
		filter->held_bytes -= (*held)->size;
		table_remove(&filter->held, held);
	}
}

const struct record *filter_leftover(struct filter *filter)
{
	if (!filter->has_ended)
		filter->next_leftover = filter->leftovers = table_sorted(&filter->held, NULL);
	filter->has_ended = true;
	return *filter->next_leftover ? *(struct record **)*filter->next_leftover++ : NULL;
}

static bool unfinished_passes(struct filter *filter, const struct event *event)
{
	bool passes = passes_but_for_duration(filter, event);

	/* A younger one was recorded because the trace ended, so its age is final. */
	if (passes && !duration_passes(filter, event))
		passes = filter->replays &&
			 event->record->time - event->began >= UNFINISHED_AFTER &&
			 !hold(filter, event);
	set_mark(filter->passed_lines, event->id, passes);
	set_mark(filter->rejected_lines, event->id, !passes);
	return passes;
}

static const struct event *as_one_line(struct filter *filter, const struct event *event)
{
	free(filter->replaced_record);
	filter->replaced_record = record_copy(event->record);
	filter->replaced_record->flags &= ~CALL_CONTINUED;
	filter->replacement = *event;
	filter->replacement.record = filter->replaced_record;
	return &filter->replacement;
}

static bool call_passes(struct filter *filter, const struct event **event)
{
	const struct event *span = *event;
	bool passes = filter->passes_all ||
		      (passes_but_for_duration(filter, span) && duration_passes(filter, span));

	if (!(span->record->flags & CALL_CONTINUED))
		return passes;
	stop_holding(filter, span->id);
	if (set_mark(filter->rejected_lines, span->id, false) && passes)
		*event = as_one_line(filter, *event);
	/* A line that was left open is always ended. */
	return set_mark(filter->passed_lines, span->id, false) || passes;
}

/* The signals and exits of threads that have nothing to show would bury the calls that match. */
static bool instant_passes(struct filter *filter, const struct event *event)
{
	const struct record_task *task = event->task;

	if (event->kind->is_chosen_by_name) {
		bool passed = !filter->replays ||
			      selection_has_tracepoint(&filter->options->selection, event->name);

		filter->found_tracepoint |= passed;
		return passed;
	}
	if (!task || !filter->judges_calls || filter->options->filter.like_strace)
		return true;
	if (event->kind->ends_thread)
		return set_mark(filter->passed_threads, task->tid, false) ||
		       (event->signal && task->tid == task->pid);
	return has_mark(filter->passed_threads, task->tid) ||
	       fires_on_signal(&filter->options->recording.flight, event->signal);
}

static bool passes(struct filter *filter, const struct event **event)
{
	bool passed;

	if ((*event)->kind->shape != SHAPE_SPAN)
		return (*event)->kind->shape == SHAPE_METADATA || instant_passes(filter, *event);
	passed = (*event)->is_running ? unfinished_passes(filter, *event) :
					call_passes(filter, event);
	if (passed && filter->judges_calls && (*event)->task)
		set_mark(filter->passed_threads, (*event)->task->tid, true);
	return passed;
}

enum verdict filter_judge(struct filter *filter, const struct event **event)
{
	const struct record_task *task = (*event)->task;

	if ((*event)->record->type == RECORD_START)
		filter->start = (*event)->record->time;
	if (filter->chooses_threads && task && !is_asked_for(filter, task))
		return VERDICT_FOREIGN;
	filter->found_thread |= task != NULL;
	return passes(filter, event) ? VERDICT_PASSED : VERDICT_REJECTED;
}

void filter_warn_of_misses(const struct filter *filter)
{
	const struct target_options *target = &filter->options->target;

	if (!filter->replays)
		return;
	if (!filter->found_thread &&
	    (target->pids.count || target->tids.count || target->names.count))
		warn_user("found no such thread in the recording; -s shows which processes it has");
	else if (!filter->found_tracepoint && filter->options->selection.tracepoints.count)
		warn_user(
			"found no such tracepoint in the recording; it has only those that 'augtrace record' got with -e");
}
