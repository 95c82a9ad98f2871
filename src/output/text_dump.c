#include "output/text_dump.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "decode/dump.h"

#define ROW_BYTES 16
#define HEX_WIDTH (3 * ROW_BYTES + 2)
#define OFFSET_DIGITS_LEAST 5
#define LINE_MAX_SIZE ((size_t)128)

/* It leaves room for the end of the line. */
__attribute__((format(printf, 3, 4))) static char *put_line(struct sink *sink, char *at,
							    const char *format, ...)
{
	va_list arguments;

	at = sink_reserve(sink, at, 2 * LINE_MAX_SIZE);
	*at++ = '\n';
	va_start(arguments, format);
	at += vsnprintf(at, LINE_MAX_SIZE, format, arguments);
	va_end(arguments);
	return at;
}

static char *put_row(struct sink *sink, char *at, size_t offset, int offset_digits, struct view row)
{
	static const char digits[] = "0123456789abcdef";
	char hex[HEX_WIDTH], text[ROW_BYTES];

	memset(hex, ' ', sizeof(hex));
	memset(text, ' ', sizeof(text));
	for (size_t i = 0; i < row.size; i++) {
		char *pair = hex + 3 * i + (i >= ROW_BYTES / 2);
		u8 byte = row.data[i];

		pair[0] = digits[byte >> 4];
		pair[1] = digits[byte & 0xf];
		text[i] = (char)(byte >= ' ' && byte <= '~' ? byte : '.');
	}
	return put_line(sink, at, " | %0*zx  %.*s%.*s |", offset_digits, offset, HEX_WIDTH, hex,
			ROW_BYTES, text);
}

static char *put_buffer(struct sink *sink, char *at, const struct dumped_buffer *buffer)
{
	const struct element *element = &buffer->in_vector;
	unsigned long long missing = buffer->length - buffer->data.size;
	int digits = snprintf(NULL, 0, "%0*zx", OFFSET_DIGITS_LEAST, buffer->data.size - 1);

	if (element->array)
		at = put_line(sink, at, " * %llu bytes in buffer %u",
			      (unsigned long long)buffer->length, element->index);
	for (size_t offset = 0; offset < buffer->data.size; offset += ROW_BYTES)
		at = put_row(sink, at, offset, digits, view_slice(buffer->data, offset, ROW_BYTES));
	if (missing)
		at = put_line(sink, at, " * %llu more bytes were not captured", missing);
	if (element->array && element->array->marks & MARK_CUT &&
	    element->index + 1 == count_elements(element->array, NULL))
		at = put_line(sink, at, " * further buffers were not captured");
	return at;
}

char *put_text_dump(struct sink *sink, char *at, const struct event *event)
{
	const struct value *vector = NULL;

	for (u32 i = 0; i < event->dump_count; i++) {
		const struct dumped_buffer *buffer = &event->dump[i];

		if (buffer->in_batch.array && buffer->in_vector.array != vector)
			at = put_line(sink, at, " = %u buffers in vector %u",
				      count_elements(buffer->in_vector.array, NULL),
				      buffer->in_batch.index);
		vector = buffer->in_vector.array;
		at = put_buffer(sink, at, buffer);
	}
	return at;
}
