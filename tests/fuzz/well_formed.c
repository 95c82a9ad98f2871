#include "well_formed.h"

#include <ctype.h>
#include <locale.h>
#include <wchar.h>

/* Steps over one character, unless it is a control or is not UTF-8. */
static bool take_character(const u8 **at)
{
	static locale_t utf8;
	wchar_t code = **at;
	size_t length = 1;

	if (code >= 0x80) {
		locale_t usual;

		utf8 = utf8 ?: newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
		usual = uselocale(utf8);
		length = mbrtowc(&code, (const char *)*at, strnlen((const char *)*at, 4),
				 &(mbstate_t){ 0 });
		uselocale(usual);
	}
	if (length > 4 || code < ' ' || (code >= 0x7f && code < 0xa0) || code > 0x10ffff)
		return false;
	*at += length;
	return true;
}

static bool take(const u8 **at, const char *text)
{
	size_t length = 0;

	for (; text[length]; length++)
		if ((*at)[length] != (u8)text[length])
			return false;
	*at += length;
	return true;
}

static bool take_digits(const u8 **at)
{
	const u8 *start = *at;

	while (isdigit(**at))
		++*at;
	return *at > start;
}

static bool take_color(const u8 **at)
{
	while (take_digits(at) && take(at, ";"))
		;
	return take(at, "m");
}

const u8 *fault_in_text(struct view output, bool has_color)
{
	const u8 *at = output.data, *end = at + output.size;

	while (at < end) {
		if (has_color && take(&at, "\033[") ? !take_color(&at) :
						      !take_character(&at) && !take(&at, "\n"))
			return at;
	}
	return output.size && end[-1] != '\n' ? end : NULL;
}

static bool take_escape(const u8 **at)
{
	if (!take(at, "u"))
		return **at && strchr("\"\\/bfnrt", *(*at)++);
	for (int i = 0; i < 4; i++, ++*at)
		if (!isxdigit(**at))
			return false;
	return true;
}

static bool take_string(const u8 **at)
{
	if (!take(at, "\""))
		return false;
	while (!take(at, "\""))
		if (take(at, "\\") ? !take_escape(at) : !take_character(at))
			return false;
	return true;
}

static bool take_number(const u8 **at)
{
	take(at, "-");
	if ((!take(at, "0") && !take_digits(at)) || (take(at, ".") && !take_digits(at)))
		return false;
	if (!take(at, "e") && !take(at, "E"))
		return true;
	if (!take(at, "+"))
		take(at, "-");
	return take_digits(at);
}

static bool take_value(const u8 **at);

static bool take_members(const u8 **at, bool have_keys, const char *closer)
{
	if (take(at, closer))
		return true;
	do {
		if ((have_keys && !(take_string(at) && take(at, ":"))) || !take_value(at))
			return false;
	} while (take(at, ","));
	return take(at, closer);
}

static bool take_value(const u8 **at)
{
	if (take(at, "{"))
		return take_members(at, true, "}");
	if (take(at, "["))
		return take_members(at, false, "]");
	if (**at == '"')
		return take_string(at);
	return take(at, "true") || take(at, "false") || take(at, "null") || take_number(at);
}

const u8 *fault_in_json(struct view output)
{
	for (const u8 *at = output.data; at < output.data + output.size;)
		if (*at != '{' || !take_value(&at) || !take(&at, "\n"))
			return at;
	return NULL;
}

static bool take_varint(const u8 **at, const u8 *end, u64 *number)
{
	*number = 0;
	for (int shift = 0; *at < end && shift < 64; shift += 7) {
		*number |= (u64)(**at & 0x7f) << shift;
		if (*(*at)++ < 0x80)
			return true;
	}
	return false;
}

/* Without the schema, only the trace and its packets are known to be messages. */
static bool take_message(const u8 **at, const u8 *end, bool is_trace)
{
	enum { VARINT, FIXED_64, DELIMITED, PACKET_TAG = 1 << 3 | DELIMITED };

	while (*at < end) {
		u64 tag, size = sizeof(u64);

		if (!take_varint(at, end, &tag) || tag >> 3 == 0 || (tag & 7) > DELIMITED ||
		    (is_trace && tag != PACKET_TAG) ||
		    ((tag & 7) != FIXED_64 && !take_varint(at, end, &size)))
			return false;
		if ((tag & 7) == VARINT)
			continue;
		if (size > (size_t)(end - *at) ||
		    (is_trace && !take_message(at, *at + size, false)))
			return false;
		*at += is_trace ? 0 : size;
	}
	return true;
}

const u8 *fault_in_perfetto(struct view output)
{
	const u8 *at = output.data;

	return take_message(&at, at + output.size, true) ? NULL : at;
}
