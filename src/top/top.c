/* Adds events up, and makes a frame of each interval. */
#include "top/top.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/among.h"
#include "base/clock.h"
#include "base/memory.h"
#include "decode/endpoints.h"
#include "idle_calls.h"
#include "output/escape.h"
#include "top/screen.h"
#include "totals/counts.h"
#include "value_list.h"

#define NAME_SHOWN_MAX 512
/* A read that takes this long has waited for someone else, unless it is known to be of a file. */
#define READ_IS_IDLE_AFTER (100 * MILLISECOND)

struct top_totals {
	/* Of the calls that are not idle waits. */
	struct counts counts;
	u64 measures[MEASURES];
	char comm[COMM_SIZE];
};

struct blocked_call {
	char *name;
	u64 began;
	bool is_idle;
};

struct top {
	struct report report;
	struct screen *screen;
	struct table views[VIEWS];
	/* By the call's id. */
	struct table blocked;
	u64 start, interval_began, lost, maybe_lost;
};

static void release_blocked(void *call)
{
	free(((struct blocked_call *)call)->name);
}

static void *open_top(const struct options *options, UNUSED struct sink *sink)
{
	struct top *top;

	if (!options->totals.top)
		return NULL;
	top = must_calloc(1, sizeof(*top));
	for (int view = 0; view < VIEWS; view++) {
		top->views[view] = counts_table(&top->report);
		top->views[view].value_size = sizeof(struct top_totals);
	}
	top->blocked = (struct table){ sizeof(struct blocked_call), .release = release_blocked };
	top->screen = screen_open();
	return top;
}

static void close_top(void *output)
{
	struct top *top = output;

	screen_close(top->screen);
	for (int view = 0; view < VIEWS; view++)
		table_clear(&top->views[view]);
	table_clear(&top->blocked);
	free(top);
}

static void begin(void *output, const struct record_start *start)
{
	struct top *top = output;

	top->start = top->interval_began = start->head.time;
}

static const struct open_file *file_of(const struct event *event)
{
	const struct value *first = value_first(event->values);

	if (value_file(event->result) || event->subject)
		return value_file(event->result) ?: value_file(event->subject);
	return first && !(first->marks & MARK_WORKING_DIRECTORY) ? value_file(first) : NULL;
}

static bool is_idle(const struct event *event, u64 duration)
{
	const struct open_file *file = file_of(event);

	if (name_is_among(event->name, idle_calls))
		return true;
	return duration >= READ_IS_IDLE_AFTER && !(file && file->kind == FILE_PATH) &&
	       (event->syscall ? syscall_effects(event->syscall) :
				 effect_find(event, EFFECT_READS).kind) &
		       EFFECT_READS;
}

static struct top_totals *add_to(struct top *top, enum top_view view, struct view key,
				 const struct sample *sample)
{
	struct top_totals *totals = report_get(&top->report, &top->views[view], key);

	if (!totals)
		return NULL;
	totals->counts.bytes = &top->report.bytes;
	totals->measures[CALLS] += sample->calls;
	totals->measures[ERRORS] +=
		sample->error && sample->event->outcome == OUTCOME_FAILED ? sample->calls : 0;
	if (is_idle(sample->event, sample->min))
		totals->measures[WAITING] += sample->total;
	else
		counts_add_to(&top->report, &totals->counts, sample);
	return totals;
}

static void add_to_file(struct top *top, const struct event *event)
{
	struct effect effect = effect_find(event, EFFECT_READS | EFFECT_WRITES | EFFECT_CONNECTS);
	const struct open_file *file = value_file(effect.fd) ?: file_of(event);
	struct sample sample = sample_of_span(event);
	struct top_totals *totals;
	struct endpoint peer;

	if (!file)
		return;
	if (file->kind == FILE_SOCKET) {
		peer = effect.address ? endpoint_at(event, effect.address) : (struct endpoint){ 0 };
		peer = peer.size ? peer : endpoint_named(file->peer.size ? file->peer : file->name);
		totals = add_to(top, VIEW_PEERS, endpoint_text(&peer), &sample);
	} else {
		totals = add_to(top, VIEW_FILES, file->name, &sample);
	}
	if (totals && value_is_number(effect.other) && effect.kind != EFFECT_CONNECTS)
		totals->measures[effect.kind == EFFECT_READS ? BYTES_READ : BYTES_WRITTEN] +=
			effect.other->number;
}

/* To be freed. */
static char *escaped(struct view bytes)
{
	char text[ESCAPED_SIZE(NAME_SHOWN_MAX)];

	*put_escaped(text, view_slice(bytes, 0, NAME_SHOWN_MAX)) = '\0';
	return must_strdup(text);
}

static char *name_of_process(const char *comm, u32 pid)
{
	char text[COMM_SIZE + sizeof("/4294967295")];

	snprintf(text, sizeof(text), "%.*s/%u", COMM_SIZE, comm, pid);
	return escaped(text_view(text));
}

static void note_blocked(struct top *top, const struct event *event)
{
	struct blocked_call *call = table_get(&top->blocked, KEY_OF(event->id));
	const struct open_file *file = file_of(event);
	char *process = name_of_process(event->task->comm, event->task->pid);
	char *path = escaped(file ? file->name : text_view(""));

	free(call->name);
	*call = (struct blocked_call){ must_format("%s %s %s", process, full_name(event), path),
				       event->began ?: top->start,
				       is_idle(event, READ_IS_IDLE_AFTER) };
	free(path);
	free(process);
}

static void take(void *output, const struct event *event)
{
	const struct record_lost *lost = (const void *)event->record;
	struct top *top = output;
	struct top_totals *totals;
	struct sample sample;
	void *blocked;

	if (event->record->type == RECORD_LOST)
		*(lost->reason == LOSS_SKIPPED ? &top->maybe_lost : &top->lost) += lost->calls;
	if (sample_of(event, &sample)) {
		add_to(top, VIEW_CALLS, text_view(full_name(event)), &sample);
		totals = add_to(top, VIEW_PROCESSES, KEY_OF(sample.task->pid), &sample);
		if (totals && (!*totals->comm || sample.task->pid == sample.task->tid))
			memcpy(totals->comm, sample.task->comm, COMM_SIZE);
	}
	if (event->kind->shape != SHAPE_SPAN)
		return;
	if (event->is_running)
		note_blocked(top, event);
	else
		add_to_file(top, event);
	if (event->record->flags & CALL_CONTINUED &&
	    (blocked = table_find(&top->blocked, KEY_OF(event->id))))
		table_remove(&top->blocked, blocked);
}

static void list_rows(struct top *top, enum top_view view, struct top_frame *frame)
{
	void **sorted = table_sorted(&top->views[view], NULL);
	struct top_row *row = frame->rows[view] =
		must_calloc(top->views[view].count + 1, sizeof(*row));

	frame->counts[view] = top->views[view].count;
	for (void **next = sorted; *next; next++, row++) {
		const struct top_totals *totals = *next;
		struct view key = table_key(totals);

		row->name =
			view == VIEW_PROCESSES ?
				name_of_process(totals->comm, view_number(key, 0, sizeof(u32))) :
				escaped(key);
		memcpy(row->measures, totals->measures, sizeof(row->measures));
		row->measures[BUSY] = totals->counts.total;
		row->measures[USUAL] =
			totals->counts.timed ? counts_percentile(&totals->counts, 50) : 0;
		row->measures[LONGEST] = totals->counts.max;
	}
	free(sorted);
	table_clear(&top->views[view]);
}

static int compare_by_name(const void *first, const void *second)
{
	const struct blocked_call *a = first, *b = second;

	return strcmp(a->name, b->name) ?: COMPARE(a->began, b->began);
}

static int compare_by_interest(const void *first, const void *second)
{
	const struct blocked_row *a = first, *b = second;

	return COMPARE(a->is_idle, b->is_idle) ?: COMPARE(b->age, a->age);
}

/* The threads of a pool make one row. */
static void list_blocked(struct top *top, u64 now, struct top_frame *frame)
{
	void **sorted = table_sorted(&top->blocked, compare_by_name);
	struct blocked_row *rows = frame->blocked =
		must_calloc(top->blocked.count + 1, sizeof(*rows));
	size_t count = 0;

	for (void **next = sorted; *next; next++) {
		const struct blocked_call *call = *next;

		if (!count || strcmp(rows[count - 1].name, call->name) != 0)
			rows[count++] = (struct blocked_row){ must_strdup(call->name), 0,
							      now - call->began, call->is_idle };
		rows[count - 1].threads++;
	}
	qsort(rows, frame->blocked_count = count, sizeof(*rows), compare_by_interest);
	free(sorted);
}

static void end_interval(void *output, u64 time)
{
	struct top_frame *frame = must_calloc(1, sizeof(*frame));
	struct top *top = output;

	*frame = (struct top_frame){ time - top->interval_began ?: 1, top->lost, top->maybe_lost,
				     .omitted = top->report.omitted };
	for (int view = 0; view < VIEWS; view++)
		list_rows(top, view, frame);
	list_blocked(top, time, frame);
	top->interval_began = time;
	top->report.omitted = 0;
	screen_show(top->screen, frame);
}

void top_frame_free(struct top_frame *frame)
{
	if (!frame)
		return;
	for (int view = 0; view < VIEWS; view++) {
		while (frame->counts[view])
			free(frame->rows[view][--frame->counts[view]].name);
		free(frame->rows[view]);
	}
	while (frame->blocked_count)
		free(frame->blocked[--frame->blocked_count].name);
	free(frame->blocked);
	free(frame);
}

const struct output_type top_output = {
	.open = open_top,
	.begin = begin,
	.event = take,
	.interval = end_interval,
	.close = close_top,
};
