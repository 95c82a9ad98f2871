#include "common/reserved.h"

#include "decoder.h"
#include "planner.h"

static bool is_zero(struct view bytes)
{
	for (size_t i = 0; i < bytes.size; i++)
		if (bytes.data[i])
			return false;
	return true;
}

/* In an output, such bytes may be whatever the buffer held before. */
void decode_reserved(struct decoder *decoder, const struct type *type, const struct place *place)
{
	if (!place->is_output && !is_zero(place->bytes))
		decode_type(decoder, type->target, place);
}

/* Unlike most arrays of a fixed size, it is cut at -s. */
void write_reserved_array(struct strace_writer *writer, const struct value *array)
{
	u32 left = strace_abbreviates(writer) ? strace_string_limit(writer) : UINT32_MAX;

	strace_text(writer, "[");
	for (const struct value *word = value_first(array); word; word = value_next(word)) {
		strace_text(writer, word == array + 1 ? "" : ", ");
		if (!left--) {
			strace_text(writer, "...");
			break;
		}
		strace_value(writer, word);
	}
	strace_text(writer, "]");
}

static struct type pointer_to(const struct type *target, bool is_input)
{
	return (struct type){ .kind = TYPE_POINTER,
			      .width = WORD,
			      .traits = is_input ? TRAIT_IN : TRAIT_OUT,
			      .target = target };
}

void plan_zeroed(struct planner *planner, const struct type *type, struct location location)
{
	const struct type pointer = pointer_to(type->target, planner_at_entry(planner));

	plan_type(planner, &pointer, location);
}

void decode_zeroed(struct decoder *decoder, const struct type *type, const struct place *place)
{
	enum abi abi = decoder_abi(decoder);
	u64 address = view_number(place->bytes, 0, abi_word_size(abi)), ret;
	u32 size = type_layout(type->target, abi).size;
	bool is_refused =
		!decoder_lookup(decoder, "ret", &ret) &&
		!is_zero(view_slice(decoder_memory(decoder, address, size, false), 0, size));
	const struct type pointer = pointer_to(type->target, is_refused);

	decode_type(decoder, &pointer, place);
}
