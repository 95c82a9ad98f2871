#include "decode/tracepoint.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "describe/format_printer.h"

#define PLAIN_TEXT_MAX (64 * 1024)

struct known_format {
	/* "system:event" */
	char *name;
	struct event_format *format;
	/* Most formats that a glob selects never see a record. */
	bool was_compiled;
	struct tep_event *compiled;
	struct known_format *earlier;
};

struct formats {
	struct format_printer *printer;
	struct known_format *latest, *by_id[UINT16_MAX + 1];
	/* For a record that its format cannot print. */
	size_t plain_size;
	char plain[PLAIN_TEXT_MAX];
};

static void add_format(struct formats *formats, const char *system, struct view text)
{
	struct event_format *format = is_event_name(system) ? format_parse(text) : NULL;
	struct known_format *known;

	if (!format || formats->by_id[format->id]) {
		format_free(format);
		return;
	}
	known = formats->by_id[format->id] = must_calloc(1, sizeof(*known));
	known->name = must_format("%s:%s", system, format->name);
	known->format = format;
	known->earlier = formats->latest;
	formats->latest = known;
}

void formats_describe(struct decoder *decoder, struct view format)
{
	const u8 *end = format.size ? memchr(format.data, '\0', format.size) : NULL;
	const char *system = (const char *)format.data;
	struct view text;

	if (!end)
		return;
	text = view_slice(format, end + 1 - format.data, SIZE_MAX);
	if (!decoder->formats) {
		decoder->formats = must_calloc(1, sizeof(*decoder->formats));
		decoder->formats->printer = format_printer_new();
	}
	if (!strcmp(system, FORMAT_STRINGS))
		format_printer_add_strings(decoder->formats->printer, text);
	else if (!strcmp(system, FORMAT_SYMBOLS))
		format_printer_add_symbols(decoder->formats->printer, text);
	else
		add_format(decoder->formats, system, text);
}

void formats_free(struct formats *formats)
{
	if (!formats)
		return;
	while (formats->latest) {
		struct known_format *known = formats->latest;

		formats->latest = known->earlier;
		format_free(known->format);
		free(known->name);
		free(known);
	}
	format_printer_free(formats->printer);
	free(formats);
}

static void emit_element(struct decoder *decoder, const struct format_field *field,
			 struct view bytes)
{
	/* The formats of syscalls give every argument as an unsigned word. */
	bool is_int = field->width > sizeof(s32) && !strcmp(field->type, "int");
	u32 width = is_int ? sizeof(s32) : field->width, unused_bits = (64 - 8 * width) % 64;
	u64 number = view_number(bytes, 0, width);
	const char *constant = field->is_pointer && strstr(field->type, "char") ?
				       format_printer_string(decoder->formats->printer, number) :
				       NULL;

	if (constant)
		emit_string(decoder, text_view(constant), 0);
	else if (field->is_pointer)
		emit_number(decoder, number ? VALUE_HEX : VALUE_NULL, number);
	else if (field->is_signed || is_int)
		emit_number(decoder, VALUE_SIGNED, (s64)(number << unused_bits) >> unused_bits);
	else
		emit_number(decoder, VALUE_UNSIGNED, number);
}

static void emit_field(struct decoder *decoder, const struct format_field *field, struct view data)
{
	struct view bytes = field_bytes(field, data);

	emit_label(decoder, field->name);
	if (!bytes.data) {
		value_add(decoder, VALUE_UNKNOWN);
	} else if (field->is_text) {
		bytes.size = strnlen((const char *)bytes.data, bytes.size);
		emit_string(decoder, bytes, 0);
	} else if (field->storage == FIELD_SCALAR) {
		emit_element(decoder, field, bytes);
	} else {
		emit_open(decoder, VALUE_ARRAY);
		for (size_t at = 0; at + field->width <= bytes.size; at += field->width)
			emit_element(decoder, field, view_slice(bytes, at, field->width));
		emit_close(decoder);
	}
}

__attribute__((format(printf, 2, 3))) static void put_plain(struct formats *formats,
							    const char *format, ...)
{
	size_t room = PLAIN_TEXT_MAX - formats->plain_size, length;
	va_list arguments;

	va_start(arguments, format);
	length = vsnprintf(formats->plain + formats->plain_size, room, format, arguments);
	va_end(arguments);
	formats->plain_size += length < room ? length : room - 1;
	if (length >= room)
		memset(formats->plain + formats->plain_size - strlen("..."), '.', strlen("..."));
}

/* Writes the fields that were emitted as "name=value name=[1,2]". */
static struct view print_plainly(struct decoder *decoder)
{
	struct formats *formats = decoder->formats;

	formats->plain_size = 0;
	for (size_t i = 1; i + 1 < decoder->count; i++) {
		const struct value *value = &decoder->values[i];

		if (value->kind == VALUE_END) {
			put_plain(formats, "]");
			continue;
		}
		if (value->label)
			put_plain(formats, "%s%s=", i > 1 ? " " : "", value->label);
		else if (value[-1].kind != VALUE_ARRAY)
			put_plain(formats, ",");
		if (value->kind == VALUE_SIGNED)
			put_plain(formats, "%lld", (long long)value->number);
		else if (value->kind == VALUE_UNSIGNED)
			put_plain(formats, "%llu", (unsigned long long)value->number);
		else if (value->kind == VALUE_HEX || value->kind == VALUE_NULL)
			put_plain(formats, "%#llx", (unsigned long long)value->number);
		else if (value->kind == VALUE_STRING)
			put_plain(formats, "%.*s", (int)value->text.size, value->text.data);
		else
			put_plain(formats, value->kind == VALUE_ARRAY ? "[" : "?");
	}
	return (struct view){ (const u8 *)formats->plain, formats->plain_size };
}

static struct view print_fields(struct decoder *decoder, struct known_format *known,
				struct view data)
{
	struct format_printer *printer = decoder->formats->printer;
	struct view text = { 0 };

	if (!known->was_compiled)
		known->compiled =
			format_printer_compile(printer, known->format, abi_word_size(decoder->abi));
	known->was_compiled = true;
	if (known->compiled)
		text = format_printer_print(printer, known->format, known->compiled, data);
	return text.data ? text : print_plainly(decoder);
}

static bool decode_tracepoint(struct decoder *decoder, const struct record *record)
{
	const struct record_tracepoint *tracepoint = (const void *)record;
	struct view data = record_bytes(record, sizeof(*tracepoint), tracepoint->size);
	struct formats *formats = decoder->formats;
	struct known_format *known = formats && data.size >= FORMAT_COMMON_SIZE ?
					     formats->by_id[view_number(data, 0, sizeof(u16))] :
					     NULL;
	struct event *event = &decoder->event;

	event->task = &tracepoint->task;
	event->cpu = tracepoint->cpu;
	event->name = known ? known->name : "unknown";
	event->values = decoder->values;
	emit_open(decoder, VALUE_STRUCT);
	for (size_t i = 0; known && i < known->format->count; i++)
		emit_field(decoder, &known->format->fields[i], data);
	emit_close(decoder);
	event->text = known ? print_fields(decoder, known, data) : text_view("?");
	add_name_fact(decoder, "name", event->name);
	add_number_fact(decoder, "cpu", VALUE_SIGNED, event->cpu)->uses = FACT_FOR_PERFETTO;
	add_fact(decoder, "args", event->values);
	add_text_fact(decoder, "text", event->text);
	return true;
}

const struct event_kind tracepoint_kind = {
	"tracepoint",
	SHAPE_INSTANT,
	sizeof(struct record_tracepoint),
	decode_tracepoint,
	.is_chosen_by_name = true,
	.may_follow_exit = true,
};
