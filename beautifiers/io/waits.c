#include "io/waits.h"

#define MASK_OF_SIZE(bytes) CASE(bytes, IN(&sigset_type))

const struct names mask_sizes_64 = NAMES(MASK_OF_SIZE(8));
const struct names mask_sizes_32 = NAMES_THEN(&mask_sizes_64, MASK_OF_SIZE(4), MASK_OF_SIZE(5),
					      MASK_OF_SIZE(6), MASK_OF_SIZE(7));

static void write_input(struct strace_writer *writer, const struct value *value)
{
	if (value->kind == VALUE_CHANGE)
		strace_value(writer, value_first(value));
	else
		strace_plain(writer, value);
}

const struct idiom input_only = { .write = write_input };

const struct value *value_left(const struct value *change)
{
	if (!change || change->kind != VALUE_CHANGE)
		return NULL;
	return value_member(change, "out") ?: value_first(change);
}

void begin_remark(struct strace_writer *writer, int *count, const char *text)
{
	strace_text(writer, (*count)++ ? ", " : " (");
	strace_text(writer, text);
}

void end_remarks(struct strace_writer *writer, int count, const struct value *timeout)
{
	if (value_left(timeout)) {
		begin_remark(writer, &count, "left ");
		strace_value(writer, value_left(timeout));
	}
	strace_text(writer, count ? ")" : "");
}

bool write_ready_count(struct strace_writer *writer, const struct value *result)
{
	strace_plain(writer, result);
	strace_text(writer, result->number ? "" : " (Timeout)");
	return result->number;
}
