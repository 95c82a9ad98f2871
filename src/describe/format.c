#include "describe/format.h"

#include <stdlib.h>

#include "base/memory.h"
#include "describe/btf.h"

#define DIGITS "0123456789"
#define FORMAT_SIZE_MAX (256 * 1024)

bool is_event_name(const char *name)
{
	size_t length =
		strspn(name, DIGITS "-_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");

	return length && length <= LABEL_MAX && !name[length];
}

/* What follows the prefix, or NULL. */
static char *after(char *text, const char *prefix)
{
	return strncmp(text, prefix, strlen(prefix)) ? NULL : text + strlen(prefix);
}

/* -1 unless the key is followed by a number of 16 bits. */
static long number_after(const char *text, const char *key)
{
	const char *found = strstr(text, key);
	unsigned long number = found ? strtoul(found + strlen(key), NULL, 10) : ~0UL;

	return number <= UINT16_MAX ? (long)number : -1;
}

static bool is_width(unsigned long size)
{
	return size == 1 || size == 2 || size == 4 || size == 8;
}

/* An array of a type that is not known shows as bytes. A long is as wide as the kernel says. */
static u8 width_by_name(const char *type)
{
	static const struct {
		const char *part;
		u8 width;
	} widths[] = { { "64", 8 }, { "long long", 8 }, { "32", 4 },
		       { "16", 2 }, { "short", 2 },	{ "int", 4 } };

	for (size_t i = 0; i < ARRAY_SIZE(widths) && !strchr(type, '8'); i++)
		if (strstr(type, widths[i].part))
			return widths[i].width;
	return 1;
}

/* Takes "char comm[16]" or "__data_loc u8[] key" apart. Returns the length of a fixed array. */
static unsigned long parse_declaration(struct format_field *field, char *declaration)
{
	char *relative = after(declaration, "__rel_loc ");
	char *dynamic = relative ?: after(declaration, "__data_loc ");
	char *bracket = strchr(declaration, '['), *type = dynamic ?: declaration, *space;
	unsigned long length = 0;

	field->type = type;
	if (dynamic) {
		field->storage = relative ? FIELD_RELATIVE : FIELD_DYNAMIC;
	} else if (bracket) {
		field->storage = FIELD_ARRAY;
		if (bracket[1 + strspn(bracket + 1, DIGITS)] == ']')
			length = strtoul(bracket + 1, NULL, 10);
		*bracket = '\0';
	}
	space = strrchr(type, ' ');
	field->name = space ? space + 1 : "";
	if (space)
		*space = '\0';
	if (bracket)
		*bracket = '\0';
	return length;
}

static bool parse_field(struct format_field *field, char *line)
{
	char *declaration = strsep(&line, ";");
	long offset = line ? number_after(line, "offset:") : -1;
	long size = line ? number_after(line, "size:") : -1;
	unsigned long length;

	if (offset < 0 || size < 0)
		return false;
	*field = (struct format_field){ .offset = offset,
					.size = size,
					.is_signed = number_after(line, "signed:") == 1 };
	length = parse_declaration(field, declaration);
	field->is_pointer = strchr(field->type, '*');
	if (field->storage == FIELD_SCALAR && !is_width(size))
		field->storage = FIELD_ARRAY;
	field->is_text = field->storage != FIELD_SCALAR &&
			 (!strcmp(field->type, "char") || !strcmp(field->type, "const char"));
	if (field->storage == FIELD_SCALAR)
		field->width = size;
	else if (length && is_width(size / length))
		field->width = size / length;
	else
		field->width = width_by_name(field->type);
	return is_identifier(field->name) &&
	       (field->storage < FIELD_DYNAMIC || size == sizeof(u32));
}

static bool add_field(struct event_format *format, char *line)
{
	struct format_field field;

	if (!parse_field(&field, line) || format->count == FORMAT_FIELDS_MAX)
		return false;
	if (field.offset < FORMAT_COMMON_SIZE || format_field(format, field.name))
		return true;
	format->fields = must_reallocarray(format->fields, format->count + 1, sizeof(field));
	format->fields[format->count++] = field;
	return true;
}

static bool parse_lines(struct event_format *format)
{
	long id = -1;

	for (char *rest = format->text, *line, *value; rest;) {
		/* It may have newlines of its own. */
		if ((format->print = after(rest, "print fmt: ")))
			break;
		line = strsep(&rest, "\n");
		if ((value = after(line, "name: ")))
			format->name = value;
		else if (after(line, "ID: "))
			id = number_after(line, "ID: ");
		else if ((value = after(line, "\tfield:")) && !add_field(format, value))
			return false;
	}
	format->id = id;
	return id >= 0 && format->name && is_event_name(format->name);
}

struct event_format *format_parse(struct view text)
{
	struct event_format *format;

	if (!text.size || text.size > FORMAT_SIZE_MAX)
		return NULL;
	format = must_calloc(1, sizeof(*format));
	format->text = memcpy(must_calloc(1, text.size + 1), text.data, text.size);
	if (parse_lines(format))
		return format;
	format_free(format);
	return NULL;
}

void format_free(struct event_format *format)
{
	if (!format)
		return;
	free(format->fields);
	free(format->text);
	free(format);
}

const struct format_field *format_field(const struct event_format *format, const char *name)
{
	for (size_t i = 0; i < format->count; i++)
		if (!strcmp(format->fields[i].name, name))
			return &format->fields[i];
	return NULL;
}

struct view field_bytes(const struct format_field *field, struct view record)
{
	size_t offset = field->offset, size = field->size;

	if (offset + size > record.size)
		return (struct view){ 0 };
	if (field->storage >= FIELD_DYNAMIC) {
		size = view_number(record, offset + sizeof(u16), sizeof(u16));
		offset = view_number(record, offset, sizeof(u16)) +
			 (field->storage == FIELD_RELATIVE ? offset + field->size : 0);
	} else if (!size) {
		size = record.size - offset;
	}
	if (offset + size > record.size)
		return (struct view){ 0 };
	return (struct view){ record.data + offset, size };
}
