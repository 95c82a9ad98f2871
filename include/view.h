/* Bytes that are not ours, and the only ways to read them. */
#ifndef AUGTRACE_VIEW_H
#define AUGTRACE_VIEW_H

#include <string.h>

#include "integers.h"

/* Never read past `size`. */
struct view {
	const u8 *data;
	size_t size;
};

/* Without its NUL. */
static inline struct view text_view(const char *text)
{
	return (struct view){ (const u8 *)text, strlen(text) };
}

/* For an array that has no NUL if it is full. */
static inline struct view text_view_within(const char *text, size_t size)
{
	return (struct view){ (const u8 *)text, strnlen(text, size) };
}

/* The part of a view from `offset`, cut to fit. */
static inline struct view view_slice(struct view view, size_t offset, size_t size)
{
	if (offset > view.size)
		offset = view.size;
	if (size > view.size - offset)
		size = view.size - offset;
	return (struct view){ size ? view.data + offset : view.data, size };
}

/* A little-endian number of up to 8 bytes. Those past the end of the view read as 0. */
static inline u64 view_number(struct view view, size_t offset, size_t size)
{
	u64 number = 0;

	view = view_slice(view, offset, size);
	if (!view.data)
		return 0;
	if (view.size >= sizeof(u64))
		memcpy(&number, view.data, sizeof(u64));
	else if (view.size == sizeof(u32))
		memcpy(&number, view.data, sizeof(u32));
	else if (view.size)
		memcpy(&number, view.data, view.size);
	return number;
}

#endif
