#include "base/message.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/utf8.h"

#define MESSAGE_MAX 8192

#define OUR_VOICE "augtrace"

static bool is_muted, has_swallowed;

__attribute__((format(printf, 3, 0))) static void say(const char *voice, const char *prefix,
						      const char *format, va_list arguments)
{
	char raw[MESSAGE_MAX], line[4 * MESSAGE_MAX];
	char *end = line;

	if (is_muted) {
		has_swallowed = true;
		return;
	}
	vsnprintf(raw, sizeof(raw), format, arguments);
	for (const u8 *byte = (const u8 *)raw, *last = byte + strlen(raw); byte < last;) {
		u32 code = *byte;
		size_t length = code >= ' ' && code < 0x7f ? 1 : read_utf8(byte, last, &code);

		if (length && is_printable(code)) {
			end = mempcpy(end, byte, length);
			byte += length;
		} else {
			end += sprintf(end, "\\%03o", *byte++);
		}
	}
	fprintf(stderr, "%s: %s%.*s\n", voice, prefix, (int)(end - line), line);
}

int fail(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say(OUR_VOICE, "", format, arguments);
	va_end(arguments);
	return -1;
}

void warn_user(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say(OUR_VOICE, "warning: ", format, arguments);
	va_end(arguments);
}

void tell_user(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say(OUR_VOICE, "", format, arguments);
	va_end(arguments);
}

void tell_as(const char *voice, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say(voice, "", format, arguments);
	va_end(arguments);
}

void messages_mute(void)
{
	is_muted = true;
	has_swallowed = false;
}

bool messages_unmute(void)
{
	is_muted = false;
	return has_swallowed;
}
