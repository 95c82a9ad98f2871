/*
 * Idioms: how strace's text spells a type, where that does not follow from its values alone.
 * docs/adding-a-syscall.md explains the templates.
 */
#ifndef AUGTRACE_IDIOM_H
#define AUGTRACE_IDIOM_H

#include "value_list.h"

struct strace_writer;

/* One of the three is set. */
struct idiom {
	/* A template for the whole value, such as "htons($)". */
	const char *text;
	/* What stands between a struct's braces or a call's parentheses. */
	const char *members;
	void (*write)(struct strace_writer *writer, const struct value *value);
};

#define IDIOM(...) (&(const struct idiom){ __VA_ARGS__ })

/* -X */
enum constant_style { CONSTANTS_NAMED, CONSTANTS_RAW, CONSTANTS_VERBOSE };

/* The rest is for an idiom's function. Each function takes NULL for a value that is not there. */

enum constant_style strace_constants(const struct strace_writer *writer);
/* False under -v. */
bool strace_abbreviates(const struct strace_writer *writer);
/* -s, which also limits the elements of an abbreviated array. */
u32 strace_string_limit(const struct strace_writer *writer);
/* Those of the call, which its result may speak of. */
const struct value *strace_arguments(const struct strace_writer *writer);

/* For text of augtrace's own: nothing is escaped. */
void strace_text(struct strace_writer *writer, const char *text);
__attribute__((format(printf, 2, 3))) void strace_printf(struct strace_writer *writer,
							 const char *format, ...);

/* A value, by its idiom if it has one. */
void strace_value(struct strace_writer *writer, const struct value *value);
/* The same without its idiom, and without the brackets of a number that is pointed to. */
void strace_plain(struct strace_writer *writer, const struct value *value);
void strace_template(struct strace_writer *writer, const struct value *value, const char *text);
/* Without the braces. `members` may be NULL, for all of them under their own names. */
void strace_members(struct strace_writer *writer, const struct value *group, const char *members);

/*
 * Writes a number that has a name in the way that -X asks for: `name` writes the name, and `raw` is
 * the template for the number, such as "$:x".
 */
void strace_constant(struct strace_writer *writer, const struct value *value, const char *raw,
		     void (*name)(struct strace_writer *writer, const struct value *value));

enum quoting { QUOTE_USUAL, QUOTE_IN_HEX, QUOTE_WITHOUT_MARKS };

/* A traced program's bytes, whole. */
void strace_quoted(struct strace_writer *writer, struct view bytes, enum quoting quoting);
/* Whether -x or -xx has all of these bytes written in hexadecimal. */
bool strace_quotes_in_hex(const struct strace_writer *writer, struct view bytes);
/* A comment with the date, or nothing for the time 0. `digits` is that of the fraction. */
void strace_date(struct strace_writer *writer, s64 seconds, u64 fraction, int digits);

/* What follows is written when the call returns, if its line is split in two. */
void strace_rest_at_exit(struct strace_writer *writer);
/* The same, from the middle of an argument. */
void strace_split_here(struct strace_writer *writer);

#endif
