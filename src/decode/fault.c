/* A page fault. docs/beyond-syscalls.md lists the facts. */
#include <inttypes.h>

#include "decode/state.h"
#include "span_records.h"
#include "value_list.h"

/* The instruction, as its function and the offset in that, or else as its file or its address. */
static const char *place_of(struct decoder *decoder, const struct value *frame)
{
	const struct value *name, *offset;

	while (value_member(frame, "kind"))
		frame = value_next(frame);
	name = frame_function(frame);
	offset = value_member(frame, "offset");
	if (!name || !offset) {
		name = value_member(frame, "object");
		offset = value_member(frame, name ? "object_offset" : "address");
	}
	if (!offset)
		return "?";
	return decoder_format(
		decoder, "%.*s%s%#" PRIx64, name ? (int)AT_MOST(name->text.size, 400) : 0,
		name ? (const char *)name->text.data : "", name ? "+" : "", offset->number);
}

static bool decode_fault(struct decoder *decoder, const struct record *record)
{
	const struct record_call *fault = (const void *)record;
	u64 flags = fault->args[FAULT_FLAGS], address = fault->args[FAULT_ADDRESS];
	struct event *event = &decoder->event;
	const struct open_file *file;
	const char *place, *target;

	take_call_record(decoder, fault);
	event->began = fault->entered;
	event->name = flags & FAULT_MAJOR ? "majfault" : "minfault";
	file = decode_given_file(decoder);
	decode_stack(decoder);
	place = place_of(decoder, value_first(event->stack));
	if (!(flags & FAULT_HAS_STACK))
		event->stack = NULL;
	add_number_fact(decoder, "major", flags & FAULT_MAJOR ? VALUE_TRUE : VALUE_FALSE, 0);
	add_number_fact(decoder, "address", VALUE_HEX, address);
	if (file) {
		add_text_fact(decoder, "path", file->name);
		add_number_fact(decoder, "offset", VALUE_UNSIGNED, fault->args[FAULT_OFFSET]);
		address = fault->args[FAULT_OFFSET];
	}
	add_text_fact(decoder, "code", text_view(place));
	if (flags & FAULT_IN_KERNEL)
		add_fact(decoder, "in_kernel", NULL);
	target = file			     ? (const char *)file->name.data :
		 flags & FAULT_MAPPING_KNOWN ? "[anon]" :
					       "?";
	event->headline = (const char *)decoder_print(
				  decoder, "%s [%s] => %.*s@%#" PRIx64 "%s", event->name, place,
				  file ? (int)file->name.size : -1, target, address,
				  flags & FAULT_IN_KERNEL ? " (in the kernel)" : "")
				  .data;
	return true;
}

const struct event_kind fault_kind = {
	"fault", SHAPE_SPAN, sizeof(struct record_call), decode_fault, .overlaps = true,
};
