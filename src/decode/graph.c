/* The kernel's functions under a call or a root. docs/beyond-syscalls.md lists the labels. */
#include <inttypes.h>

#include "base/clock.h"
#include "base/errors.h"
#include "decode/state.h"
#include "describe/format.h"
#include "plan.h"
#include "span_records.h"

struct graph_reader {
	struct view rest;
	/* The next call, and its name. That is empty after the last. */
	struct graph_call call;
	struct view name;
};

static void advance(struct graph_reader *reader)
{
	reader->name = (struct view){ 0 };
	if (reader->rest.size < sizeof(reader->call))
		return;
	memcpy(&reader->call, reader->rest.data, sizeof(reader->call));
	reader->name = view_slice(reader->rest, sizeof(reader->call),
				  AT_MOST(reader->call.name_size, LABEL_MAX));
	reader->rest = view_slice(reader->rest,
				  sizeof(reader->call) + RECORD_ALIGN(reader->name.size), SIZE_MAX);
}

/* The upper bits of a register are left over where the result is narrower. */
static bool result_of(const struct graph_call *call, s64 *result)
{
	*result = call->result_kind == RETURNS_BYTE ? (u8)call->result :
		  call->result_kind == RETURNS_INT  ? (s32)call->result :
						      call->result;
	return call->ended && call->result_kind >= RETURNS_BYTE &&
	       (call->result_kind != RETURNS_POINTER || *result <= 0);
}

static void add_line(struct decoder *decoder, const struct graph_call *call, struct view name)
{
	const char *duration = "      ?", *ending = "";
	s64 result;

	if (call->ended >= call->began)
		duration = decoder_format(decoder, "%7.3f",
					  (double)(call->ended - call->began) / MILLISECOND);
	if (result_of(call, &result) && is_error(result) && error_by_number((int)-result).name)
		ending = decoder_format(decoder, " = -%s", error_by_number((int)-result).name);
	else if (result_of(call, &result))
		ending = call->result_kind == RETURNS_POINTER && !result ?
				 " = NULL" :
				 decoder_format(decoder, " = %" PRId64, result);
	add_formatted_note(decoder, "%s ms  %*s%.*s%s", duration, 2 * call->depth, "",
			   (int)name.size, name.data, ending);
}

/*
 * Emits the calls at one depth, and returns the innermost function of the last chain among them
 * that carries the event's error out. One that gives no result may have carried it too.
 */
static struct view emit_calls(struct decoder *decoder, struct graph_reader *reader,
			      const char *label, u32 depth)
{
	struct view origin = { 0 };

	open_group(decoder, label, VALUE_ARRAY);
	while (reader->name.size && reader->call.depth == depth) {
		struct graph_call call = reader->call;
		struct view name = reader->name, inner = { 0 };
		s64 result;
		bool has_result = result_of(&call, &result);

		add_line(decoder, &call, name);
		emit_open(decoder, VALUE_STRUCT);
		emit_named_string(decoder, "function", name);
		emit_named_number(
			decoder, "start", VALUE_UNSIGNED,
			call.began > decoder->event.began ? call.began - decoder->event.began : 0);
		emit_named_number(decoder, "dur",
				  call.ended >= call.began ? VALUE_UNSIGNED : VALUE_UNKNOWN,
				  call.ended - call.began);
		if (has_result)
			emit_named_number(decoder, "ret", VALUE_SIGNED, result);
		advance(reader);
		if (reader->name.size && reader->call.depth > depth && depth + 1 < GRAPH_DEPTH_MAX)
			inner = emit_calls(decoder, reader, "calls", depth + 1);
		emit_close(decoder);
		if (has_result && result == decoder->event.ret)
			origin = inner.size ? inner : name;
		else if (inner.size && call.result_kind == RETURNS_UNKNOWN)
			origin = inner;
	}
	emit_close(decoder);
	return origin;
}

void decode_kernel_graph(struct decoder *decoder)
{
	struct view bytes = chunk_find(decoder, CHUNK_GRAPH, PHASE_EXIT, 0), origin;
	struct graph_reader reader = { .rest = view_slice(bytes, sizeof(struct graph_header),
							  SIZE_MAX) };
	u32 omitted = view_number(bytes, offsetof(struct graph_header, omitted), sizeof(u32));
	struct event *event = &decoder->event;

	if (!bytes.size || !decoder->room)
		return;
	advance(&reader);
	event->kernel_graph = &decoder->values[decoder->count];
	origin = emit_calls(decoder, &reader, NULL, 0);
	if (omitted) {
		add_fact(decoder, "kernel_graph_cut", NULL);
		add_note(decoder,
			 omitted == ~0U ?
				 decoder_print(decoder, "... (only %d threads have graphs)",
					       GRAPH_THREADS_MAX) :
				 decoder_print(decoder, "... (%u more calls)", omitted));
	} else if (event->outcome == OUTCOME_FAILED && origin.size) {
		decoder->origin = origin;
		add_note(decoder, origin_in_words(decoder));
	}
}

static bool decode_root(struct decoder *decoder, const struct record *record)
{
	const struct record_call *root = (const void *)record;
	struct event *event = &decoder->event;
	struct graph_reader reader;

	take_call_record(decoder, root);
	reader.rest = view_slice(chunk_find(decoder, CHUNK_GRAPH, PHASE_EXIT, 0),
				 sizeof(struct graph_header), SIZE_MAX);
	advance(&reader);
	if (!reader.name.size ||
	    !is_event_name(event->name = decoder_format(decoder, "%.*s", (int)reader.name.size,
							reader.name.data)))
		event->name = "unknown";
	event->began = root->entered;
	add_name_fact(decoder, "name", event->name);
	decode_kernel_graph(decoder);
	return true;
}

const struct event_kind graph_kind = {
	"kernel_function", SHAPE_SPAN, sizeof(struct record_call), decode_root, .overlaps = true,
};
