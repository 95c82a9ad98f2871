/* Where a call's time went, and kernel stacks. docs/why.md lists the labels. */
#include "decode/state.h"
#include "names.h"
#include "why_chunks.h"

static const char *const activities[ACTIVITIES] = { "running", "runqueue", "sleep", "io_wait" };

static void emit_member(struct decoder *decoder, const char *label, bool is_known, u64 number)
{
	decoder->label = label;
	value_add(decoder, is_known ? VALUE_UNSIGNED : VALUE_UNKNOWN)->number = number;
}

static void emit_interval(struct decoder *decoder, const char *label, u64 from, u64 to)
{
	emit_member(decoder, label, from && from <= to, to - from);
}

static void emit_name(struct decoder *decoder, const char *label, struct view name)
{
	emit_label(decoder, label);
	if (name.size)
		emit_string(decoder, name, 0);
	else
		emit_number(decoder, VALUE_UNKNOWN, 0);
}

static const struct value *emit_kernel_stack(struct decoder *decoder, enum kernel_stack_key key)
{
	struct view bytes = chunk_find(decoder, CHUNK_KERNEL_NAME, PHASE_EXIT, key);
	const struct value *group;
	struct kernel_frame frame;

	if (bytes.size < sizeof(frame))
		return NULL;
	group = open_group(decoder, "kernel_stack", VALUE_ARRAY);
	while (bytes.size >= sizeof(frame)) {
		memcpy(&frame, bytes.data, sizeof(frame));
		bytes = view_slice(bytes, sizeof(frame), SIZE_MAX);
		emit_open(decoder, VALUE_STRUCT);
		emit_name(decoder, "symbol", view_slice(bytes, 0, frame.symbol_size));
		emit_member(decoder, "offset", frame.symbol_size, frame.offset);
		if (frame.module_size)
			emit_name(decoder, "module",
				  view_slice(bytes, frame.symbol_size, frame.module_size));
		emit_close(decoder);
		if (frame.is_cut)
			emit_mark(decoder, MARK_CUT);
		bytes = view_slice(bytes, frame.symbol_size + frame.module_size, SIZE_MAX);
	}
	emit_close(decoder);
	return group;
}

static void emit_softirq(struct decoder *decoder, const struct waker *waker)
{
	emit_name(decoder, "name", text_view(softirq_name(waker->softirq)));
	if (!waker->has_irq)
		return;
	open_group(decoder, "raised_by", VALUE_STRUCT);
	emit_member(decoder, "irq", true, waker->irq);
	emit_name(decoder, "name", text_view_within(waker->name, sizeof(waker->name)));
	emit_close(decoder);
}

static void emit_waker(struct decoder *decoder, const struct waker *waker)
{
	struct view name = text_view_within(waker->name, sizeof(waker->name));

	open_group(decoder, "waker", VALUE_STRUCT);
	emit_label(decoder, "type");
	emit_word(decoder, waker_kind_name(waker->kind));
	if (waker->kind == WAKER_TASK) {
		emit_member(decoder, "pid", waker->pid, waker->pid);
		emit_member(decoder, "tid", waker->tid, waker->tid);
		emit_name(decoder, "comm", name);
	} else if (waker->kind == WAKER_SOFTIRQ) {
		emit_softirq(decoder, waker);
	} else {
		if (waker->kind == WAKER_IRQ)
			emit_member(decoder, "irq", true, waker->irq);
		emit_name(decoder, "name", name);
	}
	emit_kernel_stack(decoder, STACK_OF_WAKER);
	emit_close(decoder);
}

static void emit_sleep(struct decoder *decoder, const struct why_sleep *sleep)
{
	const struct waker *waker = &sleep->waker;

	open_group(decoder, "longest_sleep", VALUE_STRUCT);
	emit_label(decoder, "type");
	emit_word(decoder, activities[sleep->activity == ACTIVITY_IO_WAIT ? ACTIVITY_IO_WAIT :
									    ACTIVITY_SLEEP]);
	emit_interval(decoder, "dur", sleep->began, sleep->woken);
	if (sleep->woken && waker_kind_name(waker->kind)) {
		emit_waker(decoder, waker);
		if (waker->kind != WAKER_TASK)
			emit_interval(decoder, "interrupt_to_wakeup", waker->interrupted,
				      sleep->woken);
	} else {
		emit_member(decoder, "waker", false, 0);
	}
	emit_interval(decoder, "wakeup_to_cpu", sleep->woken, sleep->resumed);
	emit_interval(decoder, "cpu_to_return", sleep->resumed, decoder->call->head.time);
	emit_close(decoder);
}

/* Parts that do not fit in the duration cannot be right, and nothing says which one is wrong. */
static void emit_parts(struct decoder *decoder, const u64 *spent, u64 duration)
{
	u64 unknown = duration;
	bool fits = true;

	for (int i = 0; i < ACTIVITIES; i++) {
		fits &= spent[i] <= unknown;
		unknown -= spent[i];
	}
	for (int i = 0; i < ACTIVITIES; i++)
		emit_member(decoder, activities[i], true, fits ? spent[i] : 0);
	emit_member(decoder, "unknown", true, fits ? unknown : duration);
}

static void emit_why(struct decoder *decoder, u64 duration)
{
	struct view bytes = chunk_find(decoder, CHUNK_WHY, PHASE_EXIT, 0);
	const struct why_chunk *why = bytes.size >= sizeof(*why) ? (const void *)bytes.data : NULL;
	struct why_totals totals = { .spent[ACTIVITY_RUNNING] = bytes.data ? 0 : duration };
	bool has_slept = why && why->longest.began;

	if (why)
		totals = why->totals;
	decoder->event.why = open_group(decoder, "why", VALUE_STRUCT);
	emit_parts(decoder, totals.spent, duration);
	emit_member(decoder, "sleeps", true, totals.sleeps);
	emit_member(decoder, "preemptions", true, totals.preemptions);
	if (has_slept)
		emit_sleep(decoder, &why->longest);
	emit_cause(decoder);
	if (why)
		emit_disk_requests(decoder);
	emit_close(decoder);
	if (has_slept)
		decoder->event.kernel_stack = emit_kernel_stack(decoder, STACK_OF_SLEEP);
}

void decode_why(struct decoder *decoder)
{
	const struct record_call *call = decoder->call;

	if (call->head.type != RECORD_CALL) {
		decoder->event.kernel_stack = emit_kernel_stack(decoder, STACK_OF_SLEEP);
	} else if (call->head.flags & CALL_WATCHED && call->head.time >= call->entered) {
		emit_why(decoder, call->head.time - call->entered);
	} else if (decoder->origin.size ||
		   (decoder->has_checks && chunk_find(decoder, CHUNK_CAUSE, PHASE_EXIT, 0).size)) {
		decoder->event.why = open_group(decoder, "why", VALUE_STRUCT);
		emit_cause(decoder);
		emit_close(decoder);
	}
	decoder->origin.size = 0;
	if (decoder->has_checks) {
		decoder->event.capabilities = view_number(
			chunk_find(decoder, CHUNK_CHECKS, PHASE_EXIT, 0), 0, sizeof(u64));
		decode_holders(decoder);
	}
}

static bool decode_thread(struct decoder *decoder, const struct record *record)
{
	static const char *const conditions[CONDITIONS] = { "unknown", "running", "blocked",
							    "stopped", "traced",  "zombie" };
	const struct record_call *thread = (const void *)record;

	take_call_record(decoder, thread);
	decoder->event.name =
		conditions[(u32)thread->number < CONDITIONS ? thread->number : CONDITION_UNKNOWN];
	add_name_fact(decoder, "state", decoder->event.name);
	decode_why(decoder);
	decode_stack(decoder);
	return true;
}

const struct event_kind thread_kind = {
	"thread",      SHAPE_INSTANT,  sizeof(struct record_call),
	decode_thread, .opening = "[", .closing = "]",
};
