/*
 * Recognizes the part of C that libtraceevent parses and evaluates rightly. It crashes on much that
 * is malformed, divides by zero as it folds constants, and takes any name it does not know for 0.
 */
#include <ctype.h>
#include <stdlib.h>

#include "decoder.h"
#include "describe/format_check.h"

#define ARGUMENTS_MAX 128

struct token_reader {
	const struct event_format *format;
	u32 word_size;
	char *at;
	/* Operators count too, since each nests the library's tree by one level. */
	int depth;
	/* In the table of __print_flags() or __print_symbolic(). */
	bool wants_constant;
};

/* Of their arguments, e is an expression, d a dynamic array, s a string and t a table. */
static const struct {
	const char *name, *arguments;
} helpers[] = {
	{ "__get_str", "d" },
	{ "__get_rel_str", "d" },
	{ "__get_dynamic_array", "d" },
	{ "__get_rel_dynamic_array", "d" },
	{ "__get_dynamic_array_len", "d" },
	{ "__get_rel_dynamic_array_len", "d" },
	{ "__get_bitmask", "d" },
	{ "__get_cpumask", "d" },
	{ "__print_flags", "est" },
	{ "__print_symbolic", "et" },
	{ "__print_hex", "ee" },
	{ "__print_hex_str", "ee" },
	{ "__print_array", "eee" },
};

static const char *const operators[] = { "||", "&&", "<<", ">>", "<=", ">=", "==", "!=",
					 "|",  "&",  "^",  "<",	 ">",  "+",  "-",  "*" };

static char peek(struct token_reader *reader)
{
	reader->at += strspn(reader->at, " \t\n");
	return *reader->at;
}

static bool is_word_letter(char letter)
{
	return isalnum((unsigned char)letter) || letter == '_';
}

static bool take(struct token_reader *reader, const char *token)
{
	size_t length = strlen(token);

	peek(reader);
	if (strncmp(reader->at, token, length) != 0 ||
	    (is_word_letter(token[length - 1]) && is_word_letter(reader->at[length])))
		return false;
	reader->at += length;
	return true;
}

static bool take_name(struct token_reader *reader)
{
	if (isdigit((unsigned char)peek(reader)) || !is_word_letter(*reader->at))
		return false;
	while (is_word_letter(*reader->at))
		reader->at++;
	return true;
}

static bool take_number(struct token_reader *reader, u64 *number)
{
	char *end;

	if (!isdigit((unsigned char)peek(reader)))
		return false;
	*number = strtoull(reader->at, &end, 0);
	reader->at = end + strspn(end, "uUlL");
	return !is_word_letter(*reader->at);
}

static bool take_string(struct token_reader *reader)
{
	if (peek(reader) != '"')
		return false;
	while (take(reader, "\"")) {
		for (; *reader->at != '"'; reader->at++)
			if (!*reader->at || (*reader->at == '\\' && !*++reader->at))
				return false;
		/* The library would read on past "\\". */
		if (reader->at++ [-1] == '\\')
			return false;
	}
	return true;
}

static const struct format_field *take_field(struct token_reader *reader)
{
	for (size_t i = 0; i < reader->format->count; i++)
		if (take(reader, reader->format->fields[i].name))
			return &reader->format->fields[i];
	return NULL;
}

/* Takes "unsigned long)" or "void *)", or else nothing. Whatever looks so is a type. */
static bool take_type(struct token_reader *reader)
{
	char *start = reader->at;

	if (take_name(reader)) {
		while (take_name(reader))
			continue;
		take(reader, "*");
		if (take(reader, ")"))
			return true;
	}
	reader->at = start;
	return false;
}

/* Writes the number over it, since sizeof() makes libtraceevent 1.7.1 use freed memory. */
static bool take_sizeof(struct token_reader *reader)
{
	const struct {
		const char *name;
		u32 size;
	} types[] = { { "u8", 1 },
		      { "s8", 1 },
		      { "char", 1 },
		      { "u16", 2 },
		      { "s16", 2 },
		      { "short", 2 },
		      { "u32", 4 },
		      { "s32", 4 },
		      { "int", 4 },
		      { "u64", 8 },
		      { "s64", 8 },
		      { "long long", 8 },
		      { "long", reader->word_size } };
	char *start = reader->at - strlen("sizeof(");

	if (!take(reader, "unsigned") && !strncmp(reader->at, "__", 2))
		reader->at += 2;
	for (size_t i = 0; i < ARRAY_SIZE(types); i++) {
		if (!take(reader, types[i].name))
			continue;
		if (!take(reader, ")"))
			return false;
		memset(start, ' ', reader->at - start);
		start[1] = (char)('0' + types[i].size);
		return true;
	}
	return false;
}

static bool take_expression(struct token_reader *reader);

/* A name that the kernel did not replace with its number never matches, which is only a pity. */
static bool take_table(struct token_reader *reader)
{
	do {
		bool valid = take(reader, "{");

		reader->wants_constant = true;
		valid = valid && (take_name(reader) || take_expression(reader)) &&
			take(reader, ",") && (take_string(reader) || take(reader, "((void *)0)"));
		reader->wants_constant = false;
		if (!valid || !take(reader, "}"))
			return false;
	} while (take(reader, ","));
	return true;
}

static bool take_argument(struct token_reader *reader, char kind)
{
	const struct format_field *field;

	switch (kind) {
	case 'd':
		field = take_field(reader);
		return field && field->storage >= FIELD_DYNAMIC;
	case 's':
		return take_string(reader);
	case 't':
		return take_table(reader);
	default:
		return take_expression(reader);
	}
}

static bool take_helper(struct token_reader *reader)
{
	for (size_t i = 0; i < ARRAY_SIZE(helpers); i++) {
		if (!take(reader, helpers[i].name))
			continue;
		for (const char *kind = helpers[i].arguments; *kind; kind++)
			if (!take(reader, kind == helpers[i].arguments ? "(" : ",") ||
			    !take_argument(reader, *kind))
				return false;
		return take(reader, ")");
	}
	return false;
}

static bool take_member(struct token_reader *reader)
{
	return take_field(reader) &&
	       (!take(reader, "[") || (take_expression(reader) && take(reader, "]")));
}

static bool take_operand(struct token_reader *reader)
{
	u64 number;

	if (++reader->depth > PRINT_DEPTH_MAX)
		return false;
	if (isdigit((unsigned char)peek(reader)))
		return take_number(reader, &number);
	if (take(reader, "-") || take(reader, "~") || take(reader, "!"))
		return !strchr("-~!", peek(reader)) && take_operand(reader);
	if (!reader->wants_constant && (take(reader, "REC->") || take(reader, "(REC)->")))
		return take_member(reader);
	if (take(reader, "("))
		return take_type(reader) ? take_operand(reader) :
					   take_expression(reader) && take(reader, ")");
	if (reader->wants_constant)
		return false;
	if (take(reader, "sizeof("))
		return take_sizeof(reader);
	if (*reader->at == '\'' && !strchr("'\\", reader->at[1]) && reader->at[2] == '\'') {
		reader->at += strlen("'c'");
		return true;
	}
	return *reader->at == '"' ? take_string(reader) : take_helper(reader);
}

static bool take_operator(struct token_reader *reader)
{
	for (size_t i = 0; i < ARRAY_SIZE(operators); i++)
		if (take(reader, operators[i]))
			return true;
	return false;
}

/* A field's value is checked with each record. */
static bool take_divisor(struct token_reader *reader)
{
	u64 number;

	if (take(reader, "REC->"))
		return take_field(reader);
	if (take(reader, "sizeof("))
		return take_sizeof(reader);
	if (take(reader, "(1UL <<"))
		return take_number(reader, &number) && number < 32 && take(reader, ")");
	return take_number(reader, &number) && number && number <= INT32_MAX;
}

static bool take_expression(struct token_reader *reader)
{
	int depth = reader->depth;
	bool valid = take_operand(reader);

	while (valid && take_operator(reader))
		valid = take_operand(reader);
	if (valid && !reader->wants_constant && (take(reader, "/") || take(reader, "%")))
		valid = take_divisor(reader);
	else if (valid && !reader->wants_constant && take(reader, "?"))
		valid = take_expression(reader) && take(reader, ":") && take_expression(reader);
	reader->depth = depth;
	return valid;
}

bool print_prepare(const struct event_format *format, char *print, u32 word_size)
{
	struct token_reader reader = { .format = format, .word_size = word_size, .at = print };

	if (!take_string(&reader))
		return false;
	for (int count = 1; take(&reader, ","); count++)
		if (count > ARGUMENTS_MAX || !take_expression(&reader))
			return false;
	return !peek(&reader);
}
