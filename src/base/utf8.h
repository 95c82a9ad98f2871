/*
 * Tells which bytes past ASCII a terminal can be given as they are. mbrtowc() would depend on a
 * locale, and takes codes beyond Unicode.
 */
#ifndef AUGTRACE_BASE_UTF8_H
#define AUGTRACE_BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>

#include "integers.h"
#include "names.h"

/* Returns the length of the well-formed sequence of two or more bytes at `at`, or 0. */
static inline size_t read_utf8(const u8 *at, const u8 *end, u32 *code)
{
	static const u32 least[] = { [2] = 0x80, [3] = 0x800, [4] = 0x10000 };
	size_t length = *at >= 0xf0 ? 4 : *at >= 0xe0 ? 3 : 2;

	if (*at < 0xc2 || *at > 0xf4 || (size_t)(end - at) < length)
		return 0;
	*code = *at & (0x7f >> length);
	for (size_t i = 1; i < length; i++) {
		if ((at[i] & 0xc0) != 0x80)
			return 0;
		*code = *code << 6 | (at[i] & 0x3f);
	}
	if (*code < least[length] || *code > 0x10ffff || (*code >= 0xd800 && *code <= 0xdfff))
		return 0;
	return length;
}

/* Controls, and characters that are invisible or that reorder or break a line. */
static inline bool is_printable(u32 code)
{
	static const u32 unprintable[][2] = {
		{ 0x80, 0xa0 },	      { 0xad, 0xad },	     { 0x61c, 0x61c },	 { 0x180e, 0x180e },
		{ 0x200b, 0x200f },   { 0x2028, 0x202e },    { 0x2060, 0x206f }, { 0xe000, 0xf8ff },
		{ 0xfdd0, 0xfdef },   { 0xfeff, 0xfeff },    { 0xfff0, 0xfffb }, { 0xfffe, 0xffff },
		{ 0x1fffe, 0x1ffff }, { 0x32400, 0x10ffff },
	};

	for (size_t i = 0; i < ARRAY_SIZE(unprintable) && code >= unprintable[i][0]; i++)
		if (code <= unprintable[i][1])
			return false;
	return true;
}

#endif
