#include "common/spellings.h"

#include "decoder.h"

static void write_parts(struct strace_writer *writer, const struct value *group)
{
	for (const struct value *part = value_first(group); part; part = value_next(part)) {
		strace_text(writer, part == group + 1 ? "" : "|");
		strace_value(writer, part);
	}
}

static void write_name_or(struct strace_writer *writer, const struct value *value, const char *raw)
{
	if (value->kind == VALUE_WORD)
		strace_constant(writer, value, raw, strace_plain);
	else
		strace_template(writer, value, raw);
}

static void write_name_or_hex(struct strace_writer *writer, const struct value *value)
{
	write_name_or(writer, value, "$:x");
}

static void write_name_or_unsigned(struct strace_writer *writer, const struct value *value)
{
	write_name_or(writer, value, "$:u");
}

const struct idiom joined_by_bars = { .write = write_parts };
const struct idiom name_or_hex = { .write = write_name_or_hex };
const struct idiom name_or_unsigned = { .write = write_name_or_unsigned };

void plan_target(struct planner *planner, const struct type *type, struct location location)
{
	plan_type(planner, type->target, location);
}

void decode_other(struct decoder *decoder, const struct type *type, const struct place *place)
{
	decode_type(decoder, type->other, place);
}
