#include "causes/failure.h"

#include <stdarg.h>
#include <stdio.h>

#include "value_list.h"

static bool add_item(struct failure *failure, enum cause_key key, const void *bytes, size_t size)
{
	struct cause_item item = { key, size };
	u8 *at = failure->cause + failure->head.size;

	if (sizeof(item) + size <= sizeof(failure->cause) - failure->head.size) {
		memcpy(mempcpy(at, &item, sizeof(item)), bytes, size);
		failure->head.size += sizeof(item) + size;
	}
	return true;
}

bool blame_text(struct failure *failure, enum cause_key key, const char *text)
{
	return add_item(failure, key, text, strlen(text));
}

bool blame_number(struct failure *failure, enum cause_key key, u64 number)
{
	return add_item(failure, key, &number, sizeof(number));
}

bool blame(struct failure *failure, enum cause_source source, const char *kind, const char *format,
	   ...)
{
	char text[CAUSE_TEXT_MAX];
	va_list arguments;

	va_start(arguments, format);
	if (vsnprintf(text, sizeof(text), format, arguments) >= (int)sizeof(text))
		memcpy(text + sizeof(text) - sizeof("..."), "...", sizeof("..."));
	va_end(arguments);
	failure->head = (struct chunk){ .kind = CHUNK_CAUSE, .phase = PHASE_EXIT };
	blame_text(failure, CAUSE_KIND, kind);
	blame_text(failure, CAUSE_TEXT, text);
	return source == FROM_THE_CALL || add_item(failure, CAUSE_CHECKED_LATER, "", 0);
}

u64 failure_argument(const struct failure *failure, const char *name)
{
	const struct value *arguments = failure->event->values;
	const struct value *value =
		value_member(arguments, name) ?: value_member(value_first(arguments), name);

	return value_is_number(value) ? value->number : 0;
}
