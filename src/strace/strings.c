/* A traced program's bytes, quoted as -x and -s ask for them. Only printable ASCII comes out. */
#include "digits.h"
#include "strace/values.h"

#define ESCAPE_SIZE 4

static inline bool is_printable(u8 byte)
{
	return byte >= ' ' && byte <= '~';
}

static inline bool is_control_space(u8 byte)
{
	return byte >= '\t' && byte <= '\r';
}

static bool is_text(struct view bytes)
{
	for (size_t i = 0; i < bytes.size; i++)
		if (!is_printable(bytes.data[i]) && !is_control_space(bytes.data[i]))
			return false;
	return true;
}

static inline bool is_all_in_hex(enum hex_style hex, struct view bytes)
{
	return hex == HEX_ALL || (hex == HEX_NON_ASCII_STRINGS && !is_text(bytes));
}

bool strace_quotes_in_hex(const struct strace_writer *writer, struct view bytes)
{
	return is_all_in_hex(writer->style->hex, bytes);
}

static char *put_hex_escape(char *at, u8 byte)
{
	*at++ = '\\';
	*at++ = 'x';
	*at++ = "0123456789abcdef"[byte >> 4];
	*at++ = "0123456789abcdef"[byte & 0xf];
	return at;
}

/* It has its leading zeroes only where the next byte could be read as one more digit. */
static inline char *put_octal_escape(char *at, u8 byte, u8 next)
{
	bool is_padded = next >= '0' && next <= '7';

	*at++ = '\\';
	if (is_padded || byte >= 0100)
		*at++ = (char)('0' + (byte >> 6));
	if (is_padded || byte >= 010)
		*at++ = (char)('0' + (byte >> 3 & 7));
	*at++ = (char)('0' + (byte & 7));
	return at;
}

/* `in_angles` is for the name of an fd, which an angle bracket would end. */
HOT_INLINE char *put_bytes(char *at, struct view bytes, enum hex_style hex, bool in_angles)
{
	bool all_in_hex = is_all_in_hex(hex, bytes);

	for (size_t i = 0; i < bytes.size; i++) {
		u8 byte = bytes.data[i];

		if (all_in_hex) {
			at = put_hex_escape(at, byte);
			continue;
		}
		if (is_printable(byte) && !(in_angles && (byte == '<' || byte == '>'))) {
			if (byte == '"' || byte == '\\')
				*at++ = '\\';
			*at++ = (char)byte;
		} else if (is_control_space(byte)) {
			*at++ = '\\';
			*at++ = "tnvfr"[byte - '\t'];
		} else if (hex == HEX_ESCAPES) {
			at = put_hex_escape(at, byte);
		} else {
			at = put_octal_escape(at, byte, i + 1 < bytes.size ? bytes.data[i + 1] : 0);
		}
	}
	return at;
}

void strace_quoted(struct strace_writer *writer, struct view bytes, enum quoting quoting)
{
	char *at = strace_room(writer, ESCAPE_SIZE * bytes.size);
	enum hex_style hex = writer->style->hex;

	if (quoting == QUOTE_WITHOUT_MARKS) {
		writer->at = put_bytes(at, bytes, hex, true);
		return;
	}
	*at++ = '"';
	at = put_bytes(at, bytes, quoting == QUOTE_IN_HEX ? HEX_ALL : hex, false);
	writer->at = PUT_LITERAL(at, "\"");
}

void strace_string(struct strace_writer *writer, const struct value *value, size_t limit,
		   enum quoting quoting)
{
	struct view text = value->text;

	if (value->marks & MARK_ABSTRACT && text.size) {
		strace_text(writer, "@");
		text = view_slice(text, 1, SIZE_MAX);
	}
	strace_quoted(writer, view_slice(text, 0, limit), quoting);
	if (text.size > limit || value->marks & MARK_CUT)
		writer->at = PUT_LITERAL(writer->at, "...");
}
