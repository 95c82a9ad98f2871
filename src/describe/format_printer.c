#include "describe/format_printer.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <traceevent/event-parse.h>

#include "base/memory.h"
#include "base/shortage.h"
#include "decoder.h"
#include "describe/format_check.h"

#define RECORD_SIZE_MAX UINT16_MAX

struct constant {
	u64 address;
	char *text;
};

struct format_printer {
	/* No plugin is loaded, so that a trace reads the same on every machine. */
	struct tep_handle *library;
	struct trace_seq text;
	struct constant *constants;
	size_t constant_count;
	/* The library sorts its tables once. */
	bool has_printed;
	/* A record, and zeroes as far as any checked index or length can reach. */
	_Alignas(8) u8 padded[RECORD_SIZE_MAX + (PRINT_COUNT_MAX + 1) * sizeof(u64)];
};

/*
 * The library carries on after most failed allocations, and leaves out part of its work. Only errno
 * tells, so that is cleared before each use.
 */
static bool ran_short(void)
{
	return errno == ENOMEM && shortage_note();
}

struct format_printer *format_printer_new(void)
{
	struct format_printer *printer = must_calloc(1, sizeof(*printer));

	tep_set_loglevel(TEP_LOG_NONE);
	printer->library = must_exist(tep_alloc());
	trace_seq_init(&printer->text);
	must_exist(printer->text.buffer);
	return printer;
}

void format_printer_free(struct format_printer *printer)
{
	for (size_t i = 0; i < printer->constant_count; i++)
		free(printer->constants[i].text);
	free(printer->constants);
	trace_seq_destroy(&printer->text);
	tep_free(printer->library);
	free(printer);
}

/* Each line starts with an address, and `take` gets the rest of it. */
static void add_table(struct format_printer *printer, struct view text,
		      void (*take)(struct format_printer *printer, u64 address, char *rest))
{
	char *copy;

	if (!text.size || printer->has_printed)
		return;
	copy = memcpy(must_calloc(1, text.size + 1), text.data, text.size);
	for (char *lines = copy, *rest; lines;) {
		u64 address = strtoull(strsep(&lines, "\n"), &rest, 16);

		/* Without the right to see them, every address is 0. */
		if (!address)
			continue;
		errno = 0;
		take(printer, address, rest);
		ran_short();
	}
	free(copy);
}

static void take_string(struct format_printer *printer, u64 address, char *rest)
{
	char *start = strchr(rest, '"'), *end = strrchr(rest, '"');

	/* The library looks at the last three bytes, whether or not there are that many. */
	if (!start || end - start < 3)
		return;
	end[1] = '\0';
	tep_register_print_string(printer->library, start, address);
	*end = '\0';
	printer->constants = must_reallocarray(printer->constants, printer->constant_count + 1,
					       sizeof(struct constant));
	printer->constants[printer->constant_count++] =
		(struct constant){ address, must_strdup(start + 1) };
}

static void take_symbol(struct format_printer *printer, u64 address, char *rest)
{
	const size_t kind_length = strlen(" T ");

	/* Absolute symbols are no addresses, and those of ARM that start with $ only mark code. */
	if (strlen(rest) > kind_length && rest[1] != 'A' && rest[1] != 'a' &&
	    rest[kind_length] != '$') {
		rest += kind_length;
		tep_register_function(printer->library, strsep(&rest, "\t"), address, NULL);
	}
}

static int compare_constants(const void *a, const void *b)
{
	u64 first = ((const struct constant *)a)->address;
	u64 second = ((const struct constant *)b)->address;

	return (first > second) - (first < second);
}

void format_printer_add_strings(struct format_printer *printer, struct view text)
{
	/* A trace has one such table, and a sort for each of millions would never end. */
	if (printer->constants)
		return;
	add_table(printer, text, take_string);
	if (printer->constants)
		qsort(printer->constants, printer->constant_count, sizeof(struct constant),
		      compare_constants);
}

void format_printer_add_symbols(struct format_printer *printer, struct view text)
{
	add_table(printer, text, take_symbol);
}

const char *format_printer_string(const struct format_printer *printer, u64 address)
{
	const struct constant *found = NULL;

	if (printer->constants)
		found = bsearch(&(struct constant){ .address = address }, printer->constants,
				printer->constant_count, sizeof(*found), compare_constants);
	return found ? found->text : NULL;
}

static void declare_field(struct trace_seq *text, const struct format_field *field)
{
	static const char *const types[] = { [1] = "u8", [2] = "u16", [4] = "u32", [8] = "u64" };
	const char *type = field->is_text ? "char" : types[field->width];

	if (field->storage == FIELD_SCALAR)
		trace_seq_printf(text, "\tfield:%s %s", field->is_pointer ? "void *" : type,
				 field->name);
	else if (field->storage == FIELD_ARRAY)
		trace_seq_printf(text, "\tfield:%s %s[%u]", type, field->name,
				 field->size / field->width);
	else
		trace_seq_printf(text, "\tfield:__%s_loc %s[] %s",
				 field->storage == FIELD_RELATIVE ? "rel" : "data", type,
				 field->name);
	trace_seq_printf(text, ";\toffset:%u;\tsize:%u;\tsigned:%d;\n", field->offset, field->size,
			 field->is_signed);
}

/* The library gets the fields as we have understood them, so that our checks hold for it too. */
struct tep_event *format_printer_compile(struct format_printer *printer,
					 const struct event_format *format, u32 word_size)
{
	struct trace_seq *text = &printer->text;
	struct tep_event *event = NULL;
	char *print = must_strdup(format->print ?: "");
	bool is_parsed;

	if (!print_prepare(format, print, word_size)) {
		free(print);
		return NULL;
	}
	errno = 0;
	trace_seq_reset(text);
	trace_seq_printf(text,
			 "name: event\nID: %u\nformat:\n"
			 "\tfield:u16 common_type;\toffset:0;\tsize:2;\tsigned:0;\n"
			 "\tfield:int common_pid;\toffset:4;\tsize:4;\tsigned:1;\n\n",
			 format->id);
	for (size_t i = 0; i < format->count; i++)
		declare_field(text, &format->fields[i]);
	trace_seq_printf(text, "\nprint fmt: %s", print);
	free(print);
	tep_set_long_size(printer->library, (int)word_size);
	is_parsed = text->state == TRACE_SEQ__GOOD &&
		    !tep_parse_format(printer->library, &event, text->buffer, text->len, "system");
	return ran_short() || !is_parsed || event->flags & TEP_EVENT_FL_FAILED ? NULL : event;
}

struct view format_printer_print(struct format_printer *printer, const struct event_format *format,
				 struct tep_event *compiled, struct view record)
{
	struct tep_record copy = { .data = printer->padded, .size = (int)record.size };
	struct trace_seq *text = &printer->text;

	if (record.size > RECORD_SIZE_MAX || !print_is_safe_to_run(format, compiled, record))
		return (struct view){ 0 };
	printer->has_printed = true;
	memcpy(printer->padded, record.data, record.size);
	errno = 0;
	trace_seq_reset(text);
	tep_print_event(printer->library, text, &copy, "%s", TEP_PRINT_INFO);
	memset(printer->padded, 0, record.size);
	/* Older versions write this for %c, and give its argument to the next conversion. */
	if (ran_short() || text->state != TRACE_SEQ__GOOD ||
	    compiled->flags & TEP_EVENT_FL_FAILED ||
	    memmem(text->buffer, text->len, ">c<", strlen(">c<")))
		return (struct view){ 0 };
	while (text->len &&
	       (text->buffer[text->len - 1] == '\n' || text->buffer[text->len - 1] == ' '))
		text->len--;
	return (struct view){ (const u8 *)text->buffer, text->len };
}
