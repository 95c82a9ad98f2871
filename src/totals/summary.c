/* -s: the calls, errors and durations of each syscall, overall and by process. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/errors.h"
#include "base/memory.h"
#include "plan.h"
#include "row.h"
#include "totals/counts.h"

/* JSON has them all. */
#define PROCESSES_IN_TEXT 20

/* The kernel's counts come in no order, so the name is not simply the latest. */
enum name_source { NAME_OF_THREAD, NAME_OF_LEADER, NAME_AFTER_EXEC, NAME_AT_EXIT };

struct process {
	struct record_task task;
	enum name_source named_by;
	/* More than one if its id was used again. */
	u32 lives;
	/* The calls include those in progress. */
	u64 calls, total;
	struct table counts;
};

struct running_call {
	struct record_task task;
	char name[LABEL_MAX + 1];
};

struct summary {
	struct report report;
	struct table overall, processes;
	/* Of struct running_call, by the call's id. It outlasts an interval. */
	struct table running;
};

static const struct column columns[] = {
	{ "name", "syscall", -22, NULL },   { "calls", "calls", 9, NULL },
	{ "errors", "errors", 7, NULL },    { "total", "total", 7, cell_duration },
	{ "min", "min", 6, cell_duration }, { "p50", "p50", 6, cell_duration },
	{ "p99", "p99", 6, cell_duration }, { "max", "max", 6, cell_duration },
	{ "errnos", "", 0, cell_members },  { 0 },
};

static void release_process(void *process)
{
	table_clear(&((struct process *)process)->counts);
}

static void open_summary(struct report *report)
{
	struct summary *summary = (struct summary *)report;

	summary->overall = counts_table(report);
	summary->running = (struct table){ sizeof(struct running_call), .bytes = &report->bytes };
	summary->processes =
		(struct table){ sizeof(struct process), release_process, .bytes = &report->bytes };
}

static void forget_counts(struct summary *summary)
{
	table_clear(&summary->overall);
	table_clear(&summary->processes);
}

static void close_summary(struct report *report)
{
	forget_counts((struct summary *)report);
	table_clear(&((struct summary *)report)->running);
}

/* A process is in from its first call or not at all, so its counts are whole. */
static struct process *process_of(struct summary *summary, const struct record_task *task,
				  enum name_source source)
{
	struct view key = NUMBER_KEY(task->pid);
	struct process *process = report_is_full(&summary->report) ?
					  table_find(&summary->processes, key) :
					  table_get(&summary->processes, key);

	if (process && !process->counts.value_size)
		process->counts = counts_table(&summary->report);
	if (process && source >= process->named_by) {
		process->task = *task;
		process->named_by = source;
	}
	return process;
}

static enum name_source source_of(const struct sample *sample)
{
	const struct syscall *syscall = sample->event->syscall;
	const struct row *row = syscall ? syscall->rows[ABI_NATIVE] : NULL;

	if (!sample->error && row && row->hook_flags & PLAN_EXECS)
		return NAME_AFTER_EXEC;
	return sample->task->tid == sample->task->pid ? NAME_OF_LEADER : NAME_OF_THREAD;
}

static void follow_running(struct summary *summary, const struct event *event)
{
	const struct record_call *call = (const void *)event->record;
	struct running_call *running;

	if (call->head.type == RECORD_UNFINISHED &&
	    (running = report_get(&summary->report, &summary->running, NUMBER_KEY(call->id)))) {
		running->task = call->task;
		snprintf(running->name, sizeof(running->name), "%s", event->name);
	} else if (call->head.type == RECORD_CALL && call->head.flags & CALL_CONTINUED &&
		   (running = table_find(&summary->running, NUMBER_KEY(call->id)))) {
		table_remove(&summary->running, running);
	}
}

static void count_running(struct summary *summary)
{
	void **sorted = table_sorted(&summary->running, NULL);

	for (void **next = sorted; *next; next++) {
		const struct running_call *running = *next;
		struct process *process = process_of(
			summary, &running->task,
			running->task.tid == running->task.pid ? NAME_OF_LEADER : NAME_OF_THREAD);

		counts_add_running(&summary->report, &summary->overall, running->name);
		if (!process)
			continue;
		counts_add_running(&summary->report, &process->counts, running->name);
		process->calls++;
	}
	free(sorted);
}

static void take(struct report *report, const struct event *event)
{
	struct summary *summary = (struct summary *)report;
	struct process *process;
	struct sample sample;

	if (event->record->type == RECORD_EXIT && event->task->tid == event->task->pid &&
	    !(event->record->flags & EXIT_SUPERSEDED) &&
	    (process = process_of(summary, event->task, NAME_AT_EXIT)))
		process->lives++;
	follow_running(summary, event);
	if (!sample_of(event, &sample))
		return;
	counts_add(report, &summary->overall, &sample);
	process = process_of(summary, sample.task, source_of(&sample));
	if (!process) {
		report->omitted += sample.calls;
		return;
	}
	counts_add(report, &process->counts, &sample);
	process->calls += sample.calls;
	process->total += sample.total;
}

static void add_durations(struct page *page, const struct counts *counts)
{
	static const char *const labels[] = { "min", "p50", "p99", "max" };

	row_number(page, "total", counts->total);
	if (counts->timed) {
		row_number(page, "min", counts->min);
		row_number(page, "p50", counts_percentile(counts, 50));
		row_number(page, "p99", counts_percentile(counts, 99));
		row_number(page, "max", counts->max);
	}
	for (size_t i = 0; !counts->timed && i < sizeof(labels) / sizeof(*labels); i++)
		row_add(page, labels[i], VALUE_UNKNOWN);
	if (counts->timed != counts->calls)
		row_number(page, "untimed", counts->calls - counts->timed);
}

static void write_row(struct page *page, const struct counts *counts, const struct process *process)
{
	char(*numbered)[sizeof("E4294967295")] =
		must_calloc(counts->errnos.size, sizeof(*numbered));

	row_begin(page);
	if (process) {
		row_number(page, "pid", process->task.pid);
		row_string(page, "comm", comm_of(&process->task), 0);
	}
	if (process && process->lives > 1)
		row_number(page, "processes", process->lives);
	row_word(page, "name", counts_name(counts));
	row_number(page, "calls", counts->calls);
	row_number(page, "errors", counts->errors);
	add_durations(page, counts);
	if (counts->running)
		row_number(page, "in_progress", counts->running);
	row_add(page, "errnos", VALUE_STRUCT);
	for (u32 i = 0; i < counts->errnos.size; i++) {
		const struct bin *bin = &counts->errnos.list[i];

		sprintf(numbered[i], "E%u", bin->key);
		row_number(page, error_by_number((int)bin->key).name ?: numbered[i], bin->count);
	}
	row_close(page);
	row_end(page);
	free(numbered);
}

/* `process` is NULL for the overall counts. Returns how many calls have no duration. */
static u64 write_table(struct page *page, const char *title, const struct table *table,
		       const struct process *process)
{
	void **rows = table_sorted(table, counts_compare);
	char time[DURATION_TEXT_SIZE];
	struct counts sum = { 0 };

	for (void **row = rows; *row; row++) {
		const struct counts *counts = *row;

		sum.calls += counts->calls;
		sum.errors += counts->errors;
		sum.timed += counts->timed;
		sum.total += counts->total;
	}
	put_short_duration(time, sum.total);
	page_table(page, *rows ? columns : NULL,
		   "%s: %" PRIu64 " call%s, %" PRIu64 " error%s, %s in calls", title, sum.calls,
		   plural(sum.calls), sum.errors, plural(sum.errors), time);
	for (void **row = rows; *row; row++)
		write_row(page, *row, process);
	for (void **row = rows; *row; row++) {
		const struct counts *counts = *row;

		if (counts->running)
			page_note(page,
				  "Still in progress, and not counted: %" PRIu64 " call%s of %s.",
				  counts->running, plural(counts->running), counts_name(counts));
	}
	free(rows);
	return sum.calls - sum.timed;
}

#define TITLE_SIZE (ESCAPED_SIZE(COMM_SIZE) + 96)

static const char *title_of(char *title, const char *lead, const struct process *process)
{
	char *at = put_escaped(stpcpy(title, lead), comm_of(&process->task));

	at += sprintf(at, "/%u", process->task.pid);
	if (process->lives > 1)
		sprintf(at, " (%u processes had this id)", process->lives);
	return title;
}

static int compare_processes(const void *first, const void *second)
{
	const struct process *a = first, *b = second;

	return COMPARE(b->total, a->total) ?: COMPARE(b->calls, a->calls);
}

static void write_summary(struct report *report, struct page *page)
{
	struct summary *summary = (struct summary *)report;
	char title[TITLE_SIZE] = "Summary";
	size_t count, shown;
	void **processes;
	u64 untimed;

	count_running(summary);
	processes = table_sorted(&summary->processes, compare_processes);
	count = summary->processes.count;
	while (count && !((struct process *)processes[count - 1])->calls)
		count--;
	shown = page->is_json || count < PROCESSES_IN_TEXT ? count : PROCESSES_IN_TEXT;
	if (count == 1 && !page->is_json && !report->omitted) {
		title_of(title, "Summary of ", processes[0]);
		count = shown = 0;
	}
	untimed = write_table(page, title, &summary->overall, NULL);
	if (summary->overall.count)
		page_note(page, "p50 and p99 are within 3.2%% of the true values.");
	if (untimed)
		page_note(page,
			  "No time is counted for %" PRIu64
			  " call%s that did not return, or began unseen.",
			  untimed, plural(untimed));
	if (report->omitted)
		page_note(
			page,
			"The table above has every process, but the last to come have none of their own.");
	for (size_t i = 0; i < shown; i++) {
		const struct process *process = processes[i];

		write_table(page, title_of(title, "Process ", process), &process->counts, process);
	}
	if (shown < count)
		page_table(
			page, NULL,
			"Not shown: %zu more, with less time in calls; --json has every process.",
			count - shown);
	free(processes);
	forget_counts(summary);
}

const struct report_type summary_report = {
	.size = sizeof(struct summary),
	.open = open_summary,
	.take = take,
	.write = write_summary,
	.close = close_summary,
};
