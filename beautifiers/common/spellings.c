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

static const char *decimal_template(const struct value *value)
{
	return value->width < sizeof(int) ? "$:u" : "$:d";
}

static void write_decimal_and_name(struct strace_writer *writer, const struct value *value)
{
	strace_template(writer, value, decimal_template(value));
	if (value->kind == VALUE_WORD)
		strace_template(writer, value, " /* $:n */");
	else if (value->marks & MARK_CONSTANT)
		strace_printf(writer, " /* %s */", value->names->unknown);
}

static void write_name_or_decimal(struct strace_writer *writer, const struct value *value)
{
	if (strace_constants(writer) == CONSTANTS_RAW)
		strace_template(writer, value, decimal_template(value));
	else if (strace_constants(writer) == CONSTANTS_NAMED && value->kind == VALUE_WORD)
		strace_plain(writer, value);
	else
		write_decimal_and_name(writer, value);
}

void show_fd_or_0(struct decoder *decoder, const struct type *type, u64 number)
{
	if (number || decoder_syntax(decoder) == SYNTAX_STRACE)
		show_fd(decoder, type, number);
	else
		emit_number(decoder, VALUE_SIGNED, 0);
}

void show_field_and_flags(struct decoder *decoder, const struct type *type, u64 number)
{
	u64 rest = number & ~type->length.mask;

	emit_open(decoder, VALUE_ARRAY);
	emit_enum(decoder, type->names, number - rest);
	if (rest && type->context)
		emit_flags(decoder, type->context, rest);
	else if (rest)
		emit_number(decoder, VALUE_HEX, rest);
	emit_close(decoder);
}

const struct idiom name_or_decimal = { .write = write_name_or_decimal };
const struct idiom decimal_and_name = { .write = write_decimal_and_name };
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
