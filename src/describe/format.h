/* Parses a tracefs format, which may be anything. libtraceevent's parser crashes on damaged ones.
 */
#ifndef AUGTRACE_DESCRIBE_FORMAT_H
#define AUGTRACE_DESCRIBE_FORMAT_H

#include "value.h"

/*
 * In place of a system, a RECORD_FORMAT may have one of these. Its text is then that of tracefs's
 * printk_formats, or of /proc/kallsyms.
 */
#define FORMAT_STRINGS ".strings"
#define FORMAT_SYMBOLS ".symbols"

#define FORMAT_FIELDS_MAX 256
/* The fields that every record starts with. */
#define FORMAT_COMMON_SIZE 8

enum field_storage {
	FIELD_SCALAR,
	FIELD_ARRAY,
	/* The field holds a length and an offset: from the record's start, or from its own end. */
	FIELD_DYNAMIC,
	FIELD_RELATIVE,
};

struct format_field {
	/* Of an array, the type is that of its elements. */
	const char *type, *name;
	enum field_storage storage;
	u16 offset, size;
	/* Of the number, or of each element: 1, 2, 4 or 8. */
	u8 width;
	bool is_signed, is_pointer, is_text;
};

struct event_format {
	const char *name;
	u16 id;
	/* Without the common ones. Their names are C identifiers that can be labels. */
	struct format_field *fields;
	size_t count;
	/* What follows "print fmt: ", or NULL. */
	const char *print;
	char *text;
};

/* NULL if it makes no sense. */
struct event_format *format_parse(struct view text);
void format_free(struct event_format *format);

const struct format_field *format_field(const struct event_format *format, const char *name);

/* The bytes of a field's value. `data` is NULL if the record does not hold them all. */
struct view field_bytes(const struct format_field *field, struct view record);

/* Whether a system or an event can have this name, which is then plain ASCII. */
bool is_event_name(const char *name);

#endif
