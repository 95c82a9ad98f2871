#include "ioctl/drivers.h"

#include "common/spellings.h"

bool call_succeeded(struct decoder *decoder)
{
	u64 result;

	return decoder_lookup(decoder, "ret", &result);
}

void decode_unless_zero(struct decoder *decoder, const struct type *type, const struct place *place)
{
	for (size_t i = 0; i < place->bytes.size; i++) {
		if (place->bytes.data[i]) {
			decode_type(decoder, type->target, place);
			return;
		}
	}
}

void decode_latest(struct decoder *decoder, const struct type *type, const struct place *place)
{
	decode_type(decoder, place->after ? AFTER(type->target) : type->target, place);
}

void decode_both(struct decoder *decoder, const struct type *type, const struct place *place)
{
	emit_open(decoder, VALUE_CHANGE);
	emit_label(decoder, "in");
	decode_type(decoder, type->target, place);
	if (call_succeeded(decoder)) {
		emit_label(decoder, "out");
		decode_type(decoder, type->other, place);
	}
	emit_close(decoder);
}

void plan_both(struct planner *planner, const struct type *type, struct location location)
{
	plan_type(planner, planner_at_entry(planner) ? type->target : type->other, location);
}

static void write_braced(struct strace_writer *writer, const struct value *group, const char *list)
{
	if (!group) {
		strace_text(writer, "???");
		return;
	}
	strace_text(writer, "{");
	strace_members(writer, group, list);
	strace_text(writer, "}");
}

void write_exchange(struct strace_writer *writer, const struct value *change)
{
	const struct value *after = value_member(change, "out");

	write_braced(writer, value_member(change, "in"), change->idiom->members);
	strace_split_here(writer);
	if (!after)
		return;
	strace_text(writer, " => ");
	write_braced(writer, after, change->idiom->text);
}

/* A count beyond the array's size is no reason for dots. */
static void write_shortened(struct strace_writer *writer, const struct value *array)
{
	u32 left = strace_abbreviates(writer) ? strace_string_limit(writer) : UINT32_MAX;

	strace_text(writer, "[");
	for (const struct value *element = value_first(array); element;
	     element = value_next(element)) {
		strace_text(writer, element == array + 1 ? "" : ", ");
		if (!left--) {
			strace_text(writer, "...");
			break;
		}
		strace_value(writer, element);
	}
	strace_text(writer, "]");
}

static void write_parts_unless_raw(struct strace_writer *writer, const struct value *word)
{
	if (strace_constants(writer) == CONSTANTS_RAW)
		strace_template(writer, word, "$:x");
	else
		joined_by_bars.write(writer, word);
}

const struct idiom parts_unless_raw = { .write = write_parts_unless_raw };
const struct idiom shortened_list = { .write = write_shortened };
