/* Values in strace's syntax. They come from a decoder that is set to SYNTAX_STRACE. */
#ifndef AUGTRACE_STRACE_VALUES_H
#define AUGTRACE_STRACE_VALUES_H

#include "config/strace_style.h"
#include "idiom.h"
#include "output/sink.h"

/* Every function leaves this much room at the cursor. */
#define STRACE_SLACK 512

struct strace_writer {
	struct sink *sink;
	const struct strace_style *style;
	/* Seconds east of UTC, for dates. */
	s32 utc_offset;
	/* Of the call at hand: -e abbrev and -e verbose. */
	bool abbreviates, dereferences;
	const struct value *arguments;
	/*
	 * After strace_put_arguments(): the offset in the sink at which the part that is written at
	 * the call's exit begins, which is before a separator or at the end.
	 */
	size_t exit_part;

	/* The rest is private. */
	char *at;
	/* Where the argument at hand starts, with its separator. */
	size_t argument_start;
	/* Inside the comment of -X verbose, where constants have only their names. */
	bool in_comment;
};

/* Each returns the cursor. The first omits the parentheses, and sets `arguments`. */
char *strace_put_arguments(struct strace_writer *writer, char *at, const struct value *arguments);
char *strace_put_result(struct strace_writer *writer, char *at, const struct value *result);
char *strace_put_value(struct strace_writer *writer, char *at, const struct value *value);

/* For the files of this folder. */

static inline char *strace_room(struct strace_writer *writer, size_t size)
{
	return writer->at = sink_reserve(writer->sink, writer->at, size + STRACE_SLACK);
}

void strace_string(struct strace_writer *writer, const struct value *value, size_t limit,
		   enum quoting quoting);
void strace_fd(struct strace_writer *writer, const struct value *value);
/* A word or a number that came from a table of names; and a group of flags. */
void strace_enum(struct strace_writer *writer, const struct value *value);
void strace_flags(struct strace_writer *writer, const struct value *flags);
/* `format` is x, d, u or o. */
void strace_date_between(struct strace_writer *writer, s64 seconds, u64 fraction, int digits,
			 const char *opening, const char *closing);
void strace_number(struct strace_writer *writer, const struct value *value, char format);
/* By its idiom, without the brackets of a number that is pointed to. */
void strace_unbracketed(struct strace_writer *writer, const struct value *value);
/* By its name, whatever -X says. */
void strace_named(struct strace_writer *writer, const struct value *value);
void strace_elements(struct strace_writer *writer, const struct value *array, size_t limit);

/* A member is its separator, its name if such a group shows names, and its value. */
void strace_begin_member(struct strace_writer *writer, const struct value *group, bool is_first);
void strace_name_member(struct strace_writer *writer, const struct value *group, struct view name);
void strace_member(struct strace_writer *writer, const struct value *group,
		   const struct value *member, bool is_first);
/* Says so if the group has more than is shown. */
void strace_end_members(struct strace_writer *writer, const struct value *group, bool is_empty);
void strace_listed_members(struct strace_writer *writer, const struct value *group,
			   const char *list);

#endif
