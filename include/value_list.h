/* Finds things in a list of values. Each function takes NULL for a value that is not there. */
#ifndef AUGTRACE_VALUE_LIST_H
#define AUGTRACE_VALUE_LIST_H

#include <string.h>

#include "value.h"

static inline bool value_is_group(const struct value *value)
{
	return value && value->kind >= VALUE_FLAGS && value->kind != VALUE_END;
}

/* Steps over a value, and over all that a group holds. */
static inline const struct value *value_after(const struct value *value)
{
	int depth = 0;

	do
		depth += value->kind == VALUE_END ? -1 : value_is_group(value);
	while (value++, depth > 0);
	return value;
}

static inline const struct value *value_first(const struct value *group)
{
	return value_is_group(group) && group[1].kind != VALUE_END ? group + 1 : NULL;
}

/* The next in the same group. */
static inline const struct value *value_next(const struct value *value)
{
	value = value ? value_after(value) : NULL;
	return value && value->kind != VALUE_END ? value : NULL;
}

static inline const struct value *value_at(const struct value *group, int index)
{
	const struct value *value = index < 0 ? NULL : value_first(group);

	while (index-- > 0)
		value = value_next(value);
	return value;
}

static inline const struct value *value_member(const struct value *group, const char *label)
{
	const struct value *value = value_first(group);

	while (value && (!value->label || strcmp(value->label, label) != 0))
		value = value_next(value);
	return value;
}

/* Whether it is this word, or flags that have it. */
static inline bool value_says(const struct value *value, const char *word)
{
	if (value && value->kind == VALUE_FLAGS) {
		for (value = value_first(value); value && !value_says(value, word);)
			value = value_next(value);
		return value;
	}
	return value && value->kind == VALUE_WORD && value->text.size == strlen(word) &&
	       !memcmp(value->text.data, word, value->text.size);
}

/* Without the dot that our own text puts before a sockaddr's family. */
static inline const char *label_of(const struct value *value)
{
	return value->label + (*value->label == '.');
}

/* Of a word: a constant has its prefix here. */
static inline struct view value_full_name(const struct value *word)
{
	return word->marks & MARK_CONSTANT ?
		       text_view((const char *)word->text.data - word->full_offset) :
		       word->text;
}

/* Whether `number` is the integer that it shows. A hexadecimal one may be an address instead. */
static inline bool value_is_number(const struct value *value)
{
	return value &&
	       (value->kind == VALUE_SIGNED || value->kind == VALUE_UNSIGNED ||
		value->kind == VALUE_WORD || value->kind == VALUE_FLAGS || value->kind == VALUE_FD);
}

static inline bool value_is_path(const struct value *value)
{
	return value && value->kind == VALUE_STRING && value->marks & MARK_PATH;
}

static inline bool value_is_looked_up(const struct value *value)
{
	return value_is_path(value) && value->marks & MARK_LOOKED_UP;
}

static inline bool value_is_address(const struct value *value)
{
	return value->kind == VALUE_STRUCT && value_member(value, ".family");
}

/* What it is an fd of. */
static inline const struct open_file *value_file(const struct value *value)
{
	return value && value->kind == VALUE_FD ? value->file : NULL;
}

/* Of a stack's frame, as people read it. */
static inline const struct value *frame_function(const struct value *frame)
{
	return value_member(frame, "demangled") ?: value_member(frame, "symbol");
}

static inline const char *file_kind_name(enum file_kind kind)
{
	static const char *const names[] = { [FILE_PATH] = "file",
					     [FILE_PIPE] = "pipe",
					     [FILE_SOCKET] = "socket",
					     [FILE_NAMESPACE] = "namespace",
					     [FILE_ANONYMOUS] = "anonymous" };

	return names[kind];
}

#endif
