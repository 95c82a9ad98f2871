#include "output/escape.h"

#include "digits.h"
#include "base/utf8.h"

enum { PLAIN = 1, PLAIN_IN_BRACKETS = 2, PLAIN_ANYWHERE = PLAIN | PLAIN_IN_BRACKETS };

/* clang-format off */
static const u8 plainness[256] = {
	[' ' ... '!'] = PLAIN_ANYWHERE, ['#' ... ';'] = PLAIN_ANYWHERE,
	['<'] = PLAIN, ['='] = PLAIN_ANYWHERE, ['>'] = PLAIN,
	['?' ... '['] = PLAIN_ANYWHERE, [']' ... '~'] = PLAIN_ANYWHERE,
};
/* clang-format on */

/* The letter that follows the backslash in both C and JSON, or 0. */
static inline char escape_letter(u8 byte)
{
	static const char letters[256] = {
		['"'] = '"', ['\\'] = '\\', ['\n'] = 'n', ['\r'] = 'r', ['\t'] = 't'
	};

	return letters[byte];
}

static inline char *put_octal_escape(char *at, u8 byte, bool digit_follows)
{
	*at++ = '\\';
	if (byte >= 0100 || digit_follows)
		*at++ = (char)('0' + (byte >> 6));
	if (byte >= 010 || digit_follows)
		*at++ = (char)('0' + (byte >> 3 & 7));
	*at++ = (char)('0' + (byte & 7));
	return at;
}

static char *escape_rest(char *at, struct view bytes, const u8 *byte, u8 plain)
{
	const u8 *end = bytes.data + bytes.size;

	for (; byte < end; byte++) {
		size_t length;
		u32 code;

		if (plainness[*byte] & plain ||
		    (*byte == '>' && byte > bytes.data && byte[-1] == '-')) {
			*at++ = (char)*byte;
		} else if (escape_letter(*byte)) {
			*at++ = '\\';
			*at++ = escape_letter(*byte);
		} else if (*byte >= 0x80 && (length = read_utf8(byte, end, &code)) &&
			   is_printable(code)) {
			at = mempcpy(at, byte, length);
			byte += length - 1;
		} else {
			at = put_octal_escape(at, *byte,
					      byte + 1 < end && byte[1] >= '0' && byte[1] <= '9');
		}
	}
	return at;
}

typedef u8 block __attribute__((vector_size(8)));

/* Copies a block, and puts all of its bytes to the table's test at once. */
HOT_INLINE bool copy_plain_block(char *at, const u8 *data, u8 plain)
{
	block bytes, special;

	memcpy(&bytes, data, sizeof(bytes));
	memcpy(at, &bytes, sizeof(bytes));
	special = (block)((bytes - ' ' > '~' - ' ') | (bytes == '"') | (bytes == '\\'));
	if (plain == PLAIN_IN_BRACKETS)
		special |= (block)((bytes == '<') | (bytes == '>'));
	return !(u64)special;
}

/* Copies the bytes up to the first that is not plain, and returns how many those are. */
HOT_INLINE size_t copy_plain(char *at, struct view bytes, u8 plain)
{
	size_t i = 0, last = bytes.size - sizeof(block);
	const u8 *data = bytes.data;

	if (bytes.size >= sizeof(block)) {
		while (i < last && copy_plain_block(at + i, data + i, plain))
			i += sizeof(block);
		if (i >= last && copy_plain_block(at + last, data + last, plain))
			return bytes.size;
	}
	for (; i < bytes.size && plainness[data[i]] & plain; i++)
		at[i] = (char)data[i];
	return i;
}

HOT_INLINE char *escape(char *at, struct view bytes, u8 plain)
{
	size_t copied = copy_plain(at, bytes, plain);

	return copied == bytes.size ? at + copied :
				      escape_rest(at + copied, bytes, bytes.data + copied, plain);
}

char *put_escaped(char *at, struct view bytes)
{
	return escape(at, bytes, PLAIN);
}

char *put_escaped_file_name(char *at, struct view bytes)
{
	return escape(at, bytes, PLAIN_IN_BRACKETS);
}

static char *put_base64(char *at, struct view bytes)
{
	static const char digits[] =
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

	at = PUT_LITERAL(at, "{\"base64\":\"");
	for (size_t i = 0; i < bytes.size; i += 3) {
		size_t left = bytes.size - i;
		u32 group = bytes.data[i] << 16 | (left > 1 ? bytes.data[i + 1] << 8 : 0) |
			    (left > 2 ? bytes.data[i + 2] : 0);

		for (size_t digit = 0; digit < 4; digit++)
			*at++ = (char)(digit <= left ? digits[group >> (18 - 6 * digit) & 63] :
						       '=');
	}
	return PUT_LITERAL(at, "\"}");
}

static inline char *put_utf16_escape(char *at, u32 unit)
{
	at = PUT_LITERAL(at, "\\u");
	for (int shift = 12; shift >= 0; shift -= 4)
		*at++ = "0123456789abcdef"[unit >> shift & 15];
	return at;
}

char *put_json_bytes(char *at, struct view bytes)
{
	size_t copied = copy_plain(at + 1, bytes, PLAIN);
	char *start = at;

	*at = '"';
	at += 1 + copied;
	for (size_t i = copied, length; i < bytes.size; i += length) {
		const u8 *byte = bytes.data + i;
		u32 code = *byte;

		length = code < 0x80 ? 1 : read_utf8(byte, bytes.data + bytes.size, &code);
		if (!length)
			return put_base64(start, bytes);
		if (plainness[*byte]) {
			*at++ = (char)*byte;
		} else if (escape_letter(*byte)) {
			*at++ = '\\';
			*at++ = escape_letter(*byte);
		} else if (length > 1 && is_printable(code)) {
			at = mempcpy(at, byte, length);
		} else if (code < 0x10000) {
			at = put_utf16_escape(at, code);
		} else {
			at = put_utf16_escape(at, 0xd800 + ((code - 0x10000) >> 10));
			at = put_utf16_escape(at, 0xdc00 + (code & 0x3ff));
		}
	}
	*at++ = '"';
	return at;
}
