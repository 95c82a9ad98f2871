/* --format folded: a line for each stack, with the nanoseconds that its calls took. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/memory.h"
#include "base/message.h"
#include "base/table.h"
#include "digits.h"
#include "names.h"
#include "output/renderer.h"
#include "profiles/profiles.h"
#include "value_list.h"

#define STACKS_BYTES_MAX (64 << 20)
/* Of a frame's name. */
#define NAME_BYTES_MAX 4096

/* A call that has been reported as running. Its key is that report's id. */
struct waiting_call {
	u64 began, *weight;
};

struct folded {
	struct sink *sink;
	/* The first has a weight for each stack, by its text. */
	struct table stacks, waiting;
	size_t bytes;
	/* The text of the stack that is being built. */
	char *text;
	size_t length, room;
	u64 start, latest, lost;
	bool has_stacks, has_gaps;
};

static void *open_folded(UNUSED const struct options *options, struct sink *sink)
{
	struct folded *folded = must_calloc(1, sizeof(*folded));

	folded->sink = sink;
	folded->stacks = (struct table){ sizeof(u64), .bytes = &folded->bytes };
	folded->waiting = (struct table){ .value_size = sizeof(struct waiting_call) };
	return folded;
}

static void close_folded(void *output)
{
	struct folded *folded = output;

	table_clear(&folded->stacks);
	table_clear(&folded->waiting);
	free(folded->text);
	free(folded);
}

static void add_frame(struct folded *folded, const char *before, struct view name,
		      const char *after)
{
	char *start, *at;

	name = view_slice(name, 0, NAME_BYTES_MAX);
	if (folded->room < folded->length + ESCAPED_SIZE(name.size) + RENDER_SLACK) {
		folded->room = 2 * (folded->length + ESCAPED_SIZE(name.size) + RENDER_SLACK);
		folded->text = must_reallocarray(folded->text, folded->room, 1);
	}
	at = folded->text + folded->length;
	if (folded->length)
		*at++ = ';';
	start = at;
	at = put_name(put_escaped(put_name(at, before), name), after);
	folded->length = at - folded->text;
	/* The format cannot quote its separator. */
	while ((start = memchr(start, ';', at - start)))
		*start = ':';
}

static struct view last_component(struct view path)
{
	const u8 *slash = memrchr(path.data, '/', path.size);

	return slash ? view_slice(path, slash + 1 - path.data, SIZE_MAX) : path;
}

/* The endings are those by which flame graph tools choose a colour. */
static void add_named_frame(struct folded *folded, const struct value *frame, bool is_kernel)
{
	const struct value *symbol = frame_function(frame);
	const struct value *object = value_member(frame, "object");
	bool is_inlined = value_says(value_member(frame, "kind"), "inlined");

	if (symbol && symbol->kind == VALUE_STRING)
		add_frame(folded, "", symbol->text, is_kernel ? "_[k]" : is_inlined ? "_[i]" : "");
	else
		add_frame(folded, "[", object ? last_component(object->text) : text_view("unknown"),
			  "]");
}

static void add_frames(struct folded *folded, const struct value *stack, bool is_kernel)
{
	const struct value *frames[STACK_DEPTH_MAX], *frame = stack ? value_first(stack) : NULL;
	size_t count = 0;

	for (; frame && count < ARRAY_SIZE(frames); frame = value_next(frame))
		frames[count++] = frame;
	if (frame || (stack && stack->marks & MARK_CUT))
		add_frame(folded, "[", text_view("cut"), "]");
	while (count)
		add_named_frame(folded, frames[--count], is_kernel);
}

static u64 *weight_of_text(struct folded *folded)
{
	return table_get(&folded->stacks, (struct view){ (u8 *)folded->text, folded->length });
}

/* With `in_kernel`, the stack goes on to where the call slept. */
static u64 *weight_of(struct folded *folded, const struct event *event, bool in_kernel)
{
	u64 *weight;

	folded->length = 0;
	add_frame(folded, "", comm_of(event->task), "");
	add_frames(folded, event->stack, false);
	add_frame(folded, event->kind->opening ?: "", text_view(event->name), "");
	if (in_kernel)
		add_frames(folded, event->kernel_stack, true);
	if (folded->bytes < STACKS_BYTES_MAX)
		return weight_of_text(folded);
	weight = table_find(&folded->stacks, (struct view){ (u8 *)folded->text, folded->length });
	if (weight)
		return weight;
	folded->length = 0;
	add_frame(folded, "[", text_view("stacks past the memory limit"), "]");
	return weight_of_text(folded);
}

/* Of a call that has ended, --why knows the kernel's stack only for its longest sleep. */
static void take_span(struct folded *folded, const struct event *event)
{
	const struct value *slept = value_member(value_member(event->why, "longest_sleep"), "dur");
	struct waiting_call *waiting = NULL;
	u64 began = event->began, spent, asleep = 0;

	folded->has_stacks |= event->stack != NULL;
	if (event->is_running) {
		waiting = table_get(&folded->waiting, KEY_OF(event->id));
		*waiting = (struct waiting_call){ began ?: folded->start,
						  weight_of(folded, event, true) };
		return;
	}
	if (event->record->flags & CALL_CONTINUED)
		waiting = table_find(&folded->waiting, KEY_OF(event->id));
	if (waiting) {
		began = waiting->began;
		table_remove(&folded->waiting, waiting);
	}
	if (!began || began >= event->record->time)
		return;
	spent = event->record->time - began;
	if (event->kernel_stack && value_is_number(slept)) {
		asleep = MIN(slept->number, spent);
		*weight_of(folded, event, true) += asleep;
	}
	*weight_of(folded, event, false) += spent - asleep;
}

static void begin(void *output, const struct record_start *start)
{
	((struct folded *)output)->start = start->head.time;
}

static void take(void *output, const struct event *event)
{
	struct folded *folded = output;

	folded->latest = MAX(folded->latest, event->record->time);
	if (event->kind->shape == SHAPE_SPAN && event->name) {
		take_span(folded, event);
	} else if (event->record->type == RECORD_LOST) {
		folded->has_gaps = true;
		folded->lost += ((const struct record_lost *)event->record)->calls;
	}
}

static void write_line(struct sink *sink, struct view stack, u64 weight)
{
	char *at = sink_reserve(sink, sink->cursor, stack.size + RENDER_SLACK);

	at = put_unsigned(PUT_LITERAL(mempcpy(at, stack.data, stack.size), " "), weight);
	sink_end_line(sink, PUT_LITERAL(at, "\n"));
}

static void end(void *output)
{
	struct folded *folded = output;
	void **sorted = table_sorted(&folded->waiting, NULL);

	for (struct waiting_call **call = (void *)sorted; *call; call++)
		*(*call)->weight += folded->latest - MIN((*call)->began, folded->latest);
	free(sorted);
	sorted = table_sorted(&folded->stacks, NULL);
	for (u64 **weight = (void *)sorted; *weight; weight++)
		if (**weight)
			write_line(folded->sink, table_key(*weight), **weight);
	free(sorted);
	if (folded->has_gaps)
		write_line(folded->sink, text_view("[calls were lost]"), 0);
	sink_flush(folded->sink);
	if (folded->has_gaps)
		warn_user("the trace has gaps, so the stacks lack the time of %" PRIu64
			  " calls or more; trace again with --lossless, or with fewer calls",
			  folded->lost);
	if (folded->stacks.count && !folded->has_stacks)
		warn_user("the calls have no stacks; give -k to 'augtrace record'");
}

const struct output_type folded_output = {
	.open = open_folded,
	.begin = begin,
	.event = take,
	.end = end,
	.close = close_folded,
};
