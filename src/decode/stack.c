/*
 * The frames of a user stack, as an array of structs. docs/stacks.md lists the labels. The array's
 * own number is an enum stack_end.
 */
#include "decode/state.h"
#include "stack_chunks.h"

static void emit_frame(struct decoder *decoder, const struct user_frame *frame, const u8 *names)
{
	struct view symbol = { names, frame->symbol_size };
	struct view object = { symbol.data + symbol.size, frame->object_size };
	struct view file = { object.data + object.size, frame->file_size };
	struct view demangled = demangle(&decoder->demangler, symbol);

	emit_open(decoder, VALUE_STRUCT);
	emit_named_number(decoder, "address", VALUE_HEX, frame->address);
	if (symbol.size)
		emit_named_string(decoder, "symbol", symbol);
	if (demangled.size)
		emit_named_string(decoder, "demangled", demangled);
	if (symbol.size && !(frame->flags & FRAME_INLINED))
		emit_named_number(decoder, "offset", VALUE_UNSIGNED, frame->offset);
	if (object.size) {
		emit_named_string(decoder, "object", object);
		emit_named_number(decoder, "object_offset", VALUE_UNSIGNED, frame->object_offset);
	}
	if (file.size) {
		emit_named_string(decoder, "file", file);
		emit_named_number(decoder, "line", VALUE_UNSIGNED, frame->line);
	}
	if (frame->flags & FRAME_INLINED) {
		emit_label(decoder, "kind");
		emit_word(decoder, "inlined");
	}
	if (frame->flags & FRAME_BY_POINTER) {
		emit_label(decoder, "via");
		emit_word(decoder, "frame_pointer");
	}
	emit_close(decoder);
}

/* Returns false if the bytes end within a frame. */
static bool emit_frames(struct decoder *decoder, struct view rest)
{
	while (rest.size) {
		struct user_frame frame;
		size_t size;

		if (!rest.data || rest.size < sizeof(frame))
			return false;
		memcpy(&frame, rest.data, sizeof(frame));
		size = sizeof(frame) + frame.symbol_size + frame.object_size + frame.file_size;
		if (rest.size < size)
			return false;
		emit_frame(decoder, &frame, rest.data + sizeof(frame));
		rest = view_slice(rest, RECORD_ALIGN(size), SIZE_MAX);
	}
	return true;
}

void decode_stack(struct decoder *decoder)
{
	struct view bytes = chunk_find(decoder, CHUNK_USER_FRAMES, PHASE_STACK, 0);
	struct value *group = &decoder->values[decoder->count];

	if (bytes.size < sizeof(struct user_stack))
		return;
	demangler_trim(&decoder->demangler);
	emit_open(decoder, VALUE_ARRAY);
	if (group != &decoder->values[decoder->count]) {
		decoder->event.stack = group;
		group->number = view_number(bytes, offsetof(struct user_stack, end), sizeof(u32));
		if (!emit_frames(decoder, view_slice(bytes, sizeof(struct user_stack), SIZE_MAX)))
			group->number = STACK_CUT_AT_UNWIND;
		if (group->number != STACK_COMPLETE)
			emit_mark(decoder, MARK_CUT);
	}
	emit_close(decoder);
}
