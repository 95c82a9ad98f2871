#include "base/message.h"

#include <stdarg.h>
#include <stdio.h>

#define MESSAGE_MAX 8192

__attribute__((format(printf, 2, 0))) static void say(const char *prefix, const char *format,
						      va_list arguments)
{
	char raw[MESSAGE_MAX], line[4 * MESSAGE_MAX];
	char *end = line;

	vsnprintf(raw, sizeof(raw), format, arguments);
	for (const unsigned char *byte = (const unsigned char *)raw; *byte; byte++) {
		if (*byte < ' ' || *byte == 0x7f)
			end += sprintf(end, "\\%03o", *byte);
		else
			*end++ = (char)*byte;
	}
	fprintf(stderr, "augtrace: %s%.*s\n", prefix, (int)(end - line), line);
}

int fail(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say("", format, arguments);
	va_end(arguments);
	return -1;
}

void warn_user(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say("warning: ", format, arguments);
	va_end(arguments);
}
