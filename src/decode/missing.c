/* Says why a record lacks some memory: it could not be read, or it was never asked for. */
#include "decode/state.h"
#include "value_list.h"

static bool page_has_faulted(struct decoder *decoder, u64 address)
{
	u64 page = address - address % SMALLEST_PAGE;

	for (enum phase phase = PHASE_ENTRY; phase <= PHASE_IMAGE; phase++)
		if (chunk_find(decoder, CHUNK_FAULT, phase, page).data)
			return true;
	return false;
}

/* An element of an array, and a side of a change, go by the name of what holds them. */
static const char *nearest_label(const struct decoder *decoder, const char *label)
{
	for (size_t depth = decoder->depth; depth; depth--) {
		const struct value *group = decoder->groups[depth - 1];

		if (label && group->kind != VALUE_CHANGE)
			break;
		label = group->label;
	}
	return label ? label : "";
}

/* Whether a fault is the reason that only `size` of the `wanted` bytes at `address` are there. */
static bool ends_by_fault(struct decoder *decoder, const char *label, u64 address, size_t size,
			  size_t wanted)
{
	if (!decoder->call)
		return false;
	/* An input that could be read later is missing only because the call overwrote it. */
	if (decoder->records_faults)
		return page_has_faulted(decoder, address + size) &&
		       !memory_in(decoder, PHASE_LATE, address + size, 1).size;
	if (decoder->call->head.flags & CALL_OVERSIZED)
		return false;
	/* After a fault, the first release kept the first page of a copy, whichever had failed. */
	if (size && ((address + size) % SMALLEST_PAGE || wanted - size > SMALLEST_PAGE))
		return false;
	return first_release_followed(decoder, nearest_label(decoder, label));
}

void emit_missing(struct decoder *decoder, u64 address)
{
	bool has_faulted = ends_by_fault(decoder, decoder->label, address, 0, 0);

	emit_number(decoder, has_faulted ? VALUE_UNREADABLE : VALUE_HEX, address);
}

static bool shows_nothing(const struct value *value)
{
	if (value->kind == VALUE_CHANGE)
		value++;
	if (value_is_group(value))
		return !value_first(value);
	return value->kind == VALUE_UNKNOWN;
}

static void mark_partial(struct value *value, const struct place *place, bool has_faulted)
{
	/* A number is shown only if all of it is there. */
	if (!value_is_group(value) && value->kind != VALUE_STRING && value->kind != VALUE_BUFFER)
		return;
	value->marks |= MARK_CUT | (has_faulted ? MARK_FAULTED : 0);
	value->address = place->address;
	value->readable = place->bytes.size;
}

size_t emit_position(const struct decoder *decoder)
{
	return decoder->count;
}

void emit_partial(struct decoder *decoder, size_t position, const struct place *place,
		  size_t wanted)
{
	struct value *value = &decoder->values[position];
	bool has_faulted;

	if (position == decoder->count)
		return;
	has_faulted =
		ends_by_fault(decoder, value->label, place->address, place->bytes.size, wanted);
	if (shows_nothing(value)) {
		decoder->count = position;
		decoder->label = value->label;
		emit_number(decoder, has_faulted ? VALUE_UNREADABLE : VALUE_HEX, place->address);
	} else if (value->kind != VALUE_CHANGE) {
		mark_partial(value, place, has_faulted);
	} else {
		for (const struct value *side = value_first(value); side; side = value_next(side))
			mark_partial(&decoder->values[side - decoder->values], place, has_faulted);
	}
}
