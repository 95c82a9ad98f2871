/* How strace's text groups the parts of netlink messages. */
#include "netlink/attributes.h"

static void write_members(struct strace_writer *writer, const struct value *group, size_t limit)
{
	const struct value *first = value_first(group), *member = first;

	for (; member && limit; member = value_next(member), limit--) {
		strace_text(writer, member == first ? "" : ", ");
		strace_value(writer, member);
	}
	if (member || group->marks & MARK_CUT)
		strace_text(writer, member == first ? "..." : ", ...");
}

static void write_bracketed(struct strace_writer *writer, const struct value *group, size_t limit)
{
	bool has_several = value_next(value_first(group)) || group->marks & MARK_CUT;

	if (!value_is_group(group)) {
		strace_template(writer, group, "$:h");
		return;
	}
	strace_text(writer, has_several ? "[" : "");
	write_members(writer, group, limit);
	strace_text(writer, has_several ? "]" : "");
}

static void write_parts(struct strace_writer *writer, const struct value *group)
{
	write_bracketed(writer, group, SIZE_MAX);
}

static void write_list(struct strace_writer *writer, const struct value *group)
{
	write_bracketed(writer, group,
			strace_abbreviates(writer) ? strace_string_limit(writer) : SIZE_MAX);
}

static void write_spliced(struct strace_writer *writer, const struct value *group)
{
	write_members(writer, group, SIZE_MAX);
}

const struct idiom netlink_parts = { .write = write_parts };
const struct idiom netlink_list = { .write = write_list };
const struct idiom netlink_spliced = { .write = write_spliced };

void emit_open_as(struct decoder *decoder, enum value_kind kind, const struct idiom *idiom)
{
	size_t position = emit_position(decoder);

	emit_open(decoder, kind);
	emit_idiom(decoder, position, idiom);
}
