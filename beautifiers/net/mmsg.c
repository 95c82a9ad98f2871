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

/* Shows the messages in the `size` bytes that follow those of `shown`, and adds them to it. */
static void decode_run(struct decoder *decoder, const struct type *message, struct place *shown,
		       size_t size, unsigned int direction)
{
	size_t stride = type_layout(message, decoder_abi(decoder)).size;
	struct place run = { .address = shown->address + shown->bytes.size };

	decoder_fetch(decoder, &run, size, direction);
	for (size_t offset = 0; offset + stride <= run.bytes.size; offset += stride) {
		struct place one = place_slice(&run, offset, stride);

		decode_type(decoder, message, &one);
	}
	shown->bytes.size += run.bytes.size;
}

/* The call has written to the first `done` messages only. */
static void decode_messages(struct decoder *decoder, const struct type *message, u64 address,
			    u64 count, u64 done)
{
	size_t stride = type_layout(message, decoder_abi(decoder)).size;
	size_t size = size_of_messages(count, stride), position = emit_position(decoder);
	size_t updated = size_of_messages(done < count ? done : count, stride);
	struct place shown = { .address = address };

	emit_open(decoder, VALUE_ARRAY);
	decode_run(decoder, message, &shown, updated, TRAIT_IN | TRAIT_OUT);
	if (shown.bytes.size == updated)
		decode_run(decoder, message, &shown, size - updated, TRAIT_IN);
	if (count > MESSAGES_MAX)
		emit_mark(decoder, MARK_CUT);
	emit_close(decoder);
	if (shown.bytes.size < size)
		emit_partial(decoder, position, &shown, size);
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
