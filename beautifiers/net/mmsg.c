#include "net/mmsg.h"

/* The kernel's own limit for sendmmsg. */
#define MESSAGES_MAX 1024

void plan_mmsg(struct planner *planner, const struct type *type, struct location location)
{
	const char *count = planner_at_entry(planner) ? "vlen" : "ret";
	const struct type messages = { .kind = TYPE_ARRAY,
				       .target = type->target,
				       .length = { .of = count, .max = MESSAGES_MAX } };
	const struct type pointer = { .kind = TYPE_POINTER,
				      .width = WORD,
				      .traits = TRAIT_IN | TRAIT_OUT,
				      .target = &messages };

	plan_type(planner, &pointer, location);
}

static size_t size_of_messages(u64 count, size_t stride)
{
	return stride * (size_t)(count < MESSAGES_MAX ? count : MESSAGES_MAX);
}

static void decode_messages(struct decoder *decoder, const struct type *message, u64 address,
			    u64 count, u64 done)
{
	size_t stride = type_layout(message, decoder_abi(decoder)).size;
	size_t size = size_of_messages(count, stride), updated = size_of_messages(done, stride);
	struct view after = decoder_memory(decoder, address, updated, true);
	struct place all = { .bytes = decoder_memory(decoder, address, size, false),
			     .address = address };

	if (all.bytes.size < size) {
		emit_missing(decoder, address);
		return;
	}
	after = view_slice(after, 0, updated);
	emit_open(decoder, VALUE_ARRAY);
	for (size_t offset = 0; offset < size; offset += stride) {
		struct place one = place_slice(&all, offset, stride);

		if (offset + stride <= after.size)
			one.after = after.data + offset;
		decode_type(decoder, message, &one);
	}
	if (count > MESSAGES_MAX)
		emit_mark(decoder, MARK_CUT);
	emit_close(decoder);
}

void decode_mmsg(struct decoder *decoder, const struct type *type, const struct place *place)
{
	u64 address = view_number(place->bytes, 0, abi_word_size(decoder_abi(decoder)));
	u64 count, done = 0;

	decoder_lookup(decoder, "ret", &done);
	if (address && decoder_lookup(decoder, type->traits & TRAIT_OUT ? "ret" : "vlen", &count))
		decode_messages(decoder, type->target, address, count, done);
	else
		decode_type(decoder, ADDRESS, place);
}
