/* What a value looks like when its type has no idiom. */
#include "strace/values.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "digits.h"

#define DATE_SIZE 64

enum constant_style strace_constants(const struct strace_writer *writer)
{
	return writer->in_comment ? CONSTANTS_NAMED : writer->style->constants;
}

bool strace_abbreviates(const struct strace_writer *writer)
{
	return writer->abbreviates;
}

u32 strace_string_limit(const struct strace_writer *writer)
{
	return writer->style->string_limit;
}

const struct value *strace_arguments(const struct strace_writer *writer)
{
	return writer->arguments;
}

void strace_text(struct strace_writer *writer, const char *text)
{
	size_t length = strlen(text);

	writer->at = mempcpy(strace_room(writer, length), text, length);
}

void strace_printf(struct strace_writer *writer, const char *format, ...)
{
	va_list arguments;
	int length;

	va_start(arguments, format);
	length = vsnprintf(strace_room(writer, STRACE_SLACK), STRACE_SLACK, format, arguments);
	va_end(arguments);
	writer->at += AT_MOST(length, STRACE_SLACK - 1);
}

void strace_date_between(struct strace_writer *writer, s64 seconds, u64 fraction, int digits,
			 const char *opening, const char *closing)
{
	s32 minutes = abs(writer->utc_offset) / 60;
	char date[DATE_SIZE];
	struct tm local;
	time_t shifted;

	if ((!seconds && !fraction) ||
	    (fraction && decimal_length(fraction) > (unsigned int)digits) ||
	    __builtin_add_overflow(seconds, writer->utc_offset, &shifted) ||
	    !gmtime_r(&shifted, &local) || !strftime(date, sizeof(date), "%FT%T", &local))
		return;
	strace_printf(writer, " %s%s", opening, date);
	if (fraction)
		strace_printf(writer, ".%0*llu", digits, (unsigned long long)fraction);
	strace_printf(writer, "%c%02d%02d%s", writer->utc_offset < 0 ? '-' : '+', minutes / 60,
		      minutes % 60, closing);
}

void strace_date(struct strace_writer *writer, s64 seconds, u64 fraction, int digits)
{
	strace_date_between(writer, seconds, fraction, digits, "/* ", " */");
}

void strace_number(struct strace_writer *writer, const struct value *value, char format)
{
	u32 unused_bits = value->width ? 64 - 8 * value->width : 0;
	u64 bits = value->number << unused_bits >> unused_bits;
	char *at = strace_room(writer, DIGITS_MAX);

	if (format == 'd')
		at = put_signed(at, (s64)(bits << unused_bits) >> unused_bits);
	else if (format == 'u' || (format == 'x' && !bits))
		at = put_unsigned(at, bits);
	else if (format == 'x')
		at = put_hex(at, bits);
	else
		at = bits < 0100 ? put_digits(at, bits / 8 * 10 + bits % 8, 3) :
				   put_octal(at, bits);
	writer->at = at;
}

void strace_rest_at_exit(struct strace_writer *writer)
{
	if (writer->exit_part == SIZE_MAX)
		writer->exit_part = writer->argument_start;
}

void strace_split_here(struct strace_writer *writer)
{
	if (writer->exit_part == SIZE_MAX)
		writer->exit_part = writer->at - writer->sink->start;
}

HOT_INLINE void begin_member(struct strace_writer *writer, const struct value *group, bool is_first)
{
	char *at = strace_room(writer, 0);

	if (group == writer->arguments)
		writer->argument_start = at - writer->sink->start;
	if (!is_first)
		writer->at = PUT_LITERAL(at, ", ");
}

void strace_begin_member(struct strace_writer *writer, const struct value *group, bool is_first)
{
	begin_member(writer, group, is_first);
}

void strace_name_member(struct strace_writer *writer, const struct value *group, struct view name)
{
	if (group == writer->arguments && !writer->style->shows_argument_names)
		return;
	writer->at = mempcpy(strace_room(writer, name.size), name.data, name.size);
	*writer->at++ = '=';
}

HOT_INLINE bool has_idiom(const struct value *value)
{
	return value->marks & MARK_ANNOTATED && value->idiom;
}

static size_t limit_for(const struct strace_writer *writer, const struct value *text)
{
	return text->marks & (MARK_PATH | MARK_ABSTRACT | MARK_FIXED_SIZE) ?
		       SIZE_MAX :
		       writer->style->string_limit;
}

/* The same as strace_value(), but quick for what most arguments and results are. It needs room. */
HOT_INLINE void write_value(struct strace_writer *writer, const struct value *value)
{
	bool is_plain = !has_idiom(value) && !(value->marks & (MARK_POINTED | MARK_OUTPUT));

	if (is_plain && (value->kind == VALUE_UNSIGNED ||
			 (value->kind == VALUE_SIGNED && (s64)value->number >= 0))) {
		writer->at = put_unsigned(writer->at, value->number);
	} else if (is_plain && value->kind == VALUE_FD) {
		strace_fd(writer, value);
	} else if (value->kind == VALUE_BUFFER && !has_idiom(value) && !value->width &&
		   !(value->marks & MARK_FAULTED)) {
		if (value->marks & MARK_OUTPUT)
			strace_rest_at_exit(writer);
		strace_string(writer, value, limit_for(writer, value), QUOTE_USUAL);
	} else {
		strace_value(writer, value);
	}
}

HOT_INLINE void write_member(struct strace_writer *writer, const struct value *group,
			     const struct value *member, bool is_first)
{
	begin_member(writer, group, is_first);
	if ((group != writer->arguments || writer->style->shows_argument_names) && member->label)
		strace_name_member(writer, group, text_view(label_of(member)));
	write_value(writer, member);
}

void strace_member(struct strace_writer *writer, const struct value *group,
		   const struct value *member, bool is_first)
{
	write_member(writer, group, member, is_first);
}

/* An extensible struct has the bytes that follow its known members, and their offset. */
static bool has_unknown_members(const struct value *group)
{
	return group->kind == VALUE_STRUCT && group->text.data;
}

static bool is_zero(struct view bytes)
{
	return !bytes.size ||
	       (!bytes.data[0] && !memcmp(bytes.data, bytes.data + 1, bytes.size - 1));
}

void strace_end_members(struct strace_writer *writer, const struct value *group, bool is_empty)
{
	bool is_extended = has_unknown_members(group), has_faulted = group->marks & MARK_FAULTED;

	if (!(group->marks & MARK_CUT) || (is_extended && !has_faulted && is_zero(group->text)))
		return;
	strace_text(writer, is_empty ? "" : ", ");
	if (!is_extended || has_faulted) {
		strace_text(writer, has_faulted ? "???" : "...");
		return;
	}
	strace_printf(writer, "/* bytes %zu..%zu */ ", (size_t)group->number,
		      (size_t)group->number + group->text.size - 1);
	strace_string(writer, &(struct value){ .text = group->text }, writer->style->string_limit,
		      QUOTE_IN_HEX);
}

static void write_all_members(struct strace_writer *writer, const struct value *group)
{
	const struct value *member = group + 1;

	for (; member->kind != VALUE_END;
	     member = member->kind < VALUE_FLAGS ? member + 1 : value_after(member))
		write_member(writer, group, member, member == group + 1);
	if (group->marks & MARK_CUT)
		strace_end_members(writer, group, member == group + 1);
}

void strace_members(struct strace_writer *writer, const struct value *group, const char *members)
{
	if (value_is_group(group) && members)
		strace_listed_members(writer, group, members);
	else if (value_is_group(group))
		write_all_members(writer, group);
}

void strace_elements(struct strace_writer *writer, const struct value *array, size_t limit)
{
	const struct value *element = array + 1;
	size_t count = 0;

	strace_text(writer, "[");
	for (; element->kind != VALUE_END && count < limit;
	     element = value_after(element), count++) {
		strace_begin_member(writer, array, element == array + 1);
		strace_value(writer, element);
	}
	if (element->kind != VALUE_END || array->marks & MARK_CUT)
		strace_text(writer, element == array + 1 ? "..." : ", ...");
	if (element->kind == VALUE_END && array->marks & MARK_FAULTED && element != array + 1) {
		unsigned long long end = array->address + array->readable - array->readable % count;

		strace_printf(writer, " /* %#llx */", end);
	}
	strace_text(writer, "]");
}

static void write_change(struct strace_writer *writer, const struct value *change)
{
	const struct value *before = value_first(change), *after = value_next(before);

	strace_value(writer, before);
	if (after && !(change->marks & MARK_UNCHANGED)) {
		strace_text(writer, " => ");
		strace_value(writer, after);
	}
}

static void write_struct(struct strace_writer *writer, const struct value *value,
			 const char *members)
{
	strace_text(writer, "{");
	strace_members(writer, value, members);
	strace_text(writer, "}");
}

void strace_plain(struct strace_writer *writer, const struct value *value)
{
	size_t limit = writer->style->string_limit;

	switch (value ? value->kind : VALUE_END) {
	case VALUE_SIGNED:
		writer->at = put_signed(strace_room(writer, DIGITS_MAX), (s64)value->number);
		break;
	case VALUE_UNSIGNED:
		writer->at = put_unsigned(strace_room(writer, DIGITS_MAX), value->number);
		break;
	case VALUE_OCTAL:
		strace_number(writer, value, 'o');
		break;
	case VALUE_HEX:
	case VALUE_WORD:
		strace_enum(writer, value);
		break;
	case VALUE_UNREADABLE:
		writer->at = put_hex(strace_room(writer, DIGITS_MAX), value->number);
		break;
	case VALUE_NULL:
		strace_text(writer, "NULL");
		break;
	case VALUE_STRING:
	case VALUE_BUFFER:
		strace_string(writer, value, limit_for(writer, value), QUOTE_USUAL);
		break;
	case VALUE_COUNT:
		strace_template(writer, value, "$:p");
		strace_printf(writer, " /* %llu %.*s */", (unsigned long long)value->number,
			      (int)value->text.size, (const char *)value->text.data);
		break;
	case VALUE_FD:
		strace_fd(writer, value);
		break;
	case VALUE_FLAGS:
		strace_flags(writer, value);
		break;
	case VALUE_STRUCT:
		write_struct(writer, value, NULL);
		break;
	case VALUE_ARRAY:
		strace_elements(writer, value,
				writer->abbreviates && !(value->marks & MARK_FIXED_SIZE) ?
					limit :
					SIZE_MAX);
		break;
	case VALUE_CHANGE:
		write_change(writer, value);
		break;
	case VALUE_END:
		break;
	default:
		strace_text(writer, "???");
	}
}

void strace_unbracketed(struct strace_writer *writer, const struct value *value)
{
	const struct idiom *idiom = value->marks & MARK_ANNOTATED ? value->idiom : NULL;

	if (idiom && idiom->write)
		idiom->write(writer, value);
	else if (idiom && idiom->text)
		strace_template(writer, value, idiom->text);
	else if (idiom && value->kind == VALUE_STRUCT)
		write_struct(writer, value, idiom->members);
	else
		strace_plain(writer, value);
}

/* Brackets tell a number in memory from one in a register. A set has brackets of its own. */
static bool takes_brackets(const struct value *value)
{
	if (value->kind == VALUE_CHANGE)
		value++;
	return value->kind != VALUE_END && value->width && value->kind != VALUE_ARRAY;
}

/* Of memory that can be read only in part, strace shows an array's elements and nothing else. */
static bool is_only_address(const struct strace_writer *writer, const struct value *target)
{
	bool is_text = target->kind == VALUE_STRING || target->kind == VALUE_BUFFER;

	if (target->kind == VALUE_CHANGE && value_first(target))
		return is_only_address(writer, value_first(target));
	if (target->marks & MARK_FAULTED && target->kind != VALUE_ARRAY &&
	    !has_unknown_members(target) &&
	    !(is_text && target->text.size > writer->style->string_limit &&
	      !(target->marks & MARK_PATH)))
		return true;
	return !writer->dereferences && !is_text;
}

void strace_value(struct strace_writer *writer, const struct value *value)
{
	if (!value)
		return;
	if (value->marks & MARK_OUTPUT)
		strace_rest_at_exit(writer);
	if (value->marks & MARK_POINTED && is_only_address(writer, value)) {
		strace_template(writer, value, "$:p");
	} else if (value->marks & MARK_POINTED && takes_brackets(value)) {
		strace_text(writer, "[");
		strace_unbracketed(writer, value);
		strace_text(writer, "]");
	} else {
		strace_unbracketed(writer, value);
	}
}

char *strace_put_value(struct strace_writer *writer, char *at, const struct value *value)
{
	writer->at = at;
	strace_value(writer, value);
	return strace_room(writer, 0);
}

char *strace_put_arguments(struct strace_writer *writer, char *at, const struct value *arguments)
{
	const struct idiom *idiom = arguments->marks & MARK_ANNOTATED ? arguments->idiom : NULL;

	writer->at = at;
	writer->arguments = arguments;
	writer->argument_start = at - writer->sink->start;
	writer->exit_part = SIZE_MAX;
	strace_members(writer, arguments, idiom ? idiom->members : NULL);
	strace_split_here(writer);
	return strace_room(writer, 0);
}

static void write_flags_comment(struct strace_writer *writer, const struct value *flags)
{
	strace_number(writer, flags, 'x');
	if (!value_first(flags))
		return;
	strace_text(writer, " (flags ");
	strace_named(writer, flags);
	strace_text(writer, ")");
}

/* A result is a number first, since programs read it; its names follow in parentheses. */
char *strace_put_result(struct strace_writer *writer, char *at, const struct value *result)
{
	writer->at = at;
	if (has_idiom(result) || result->kind == VALUE_FD || result->kind <= VALUE_UNSIGNED)
		write_value(writer, result);
	else if (result->kind == VALUE_FLAGS)
		write_flags_comment(writer, result);
	else if (result->kind == VALUE_HEX || result->kind == VALUE_OCTAL)
		strace_number(writer, result, result->kind == VALUE_HEX ? 'x' : 'o');
	else
		strace_template(writer, result, result->kind == VALUE_WORD ? "$:d ($:n)" : "$:d");
	return strace_room(writer, 0);
}
