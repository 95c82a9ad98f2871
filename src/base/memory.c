#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/message.h"

void out_of_memory(void)
{
	messages_unmute();
	fail("out of memory, so the trace ends here; free some, or trace fewer calls with -e");
	_exit(EXIT_TRACER_FAILED);
}

void *must_exist(void *memory)
{
	if (!memory)
		out_of_memory();
	return memory;
}

void *must_calloc(size_t count, size_t size)
{
	return must_exist(calloc(count ? count : 1, size));
}

void *must_reallocarray(void *old, size_t count, size_t size)
{
	return must_exist(reallocarray(old, count ? count : 1, size));
}

void *must_grow(void *array, size_t count, size_t *capacity, size_t size)
{
	if (count < *capacity)
		return array;
	*capacity = 2 * count + 1;
	return must_reallocarray(array, *capacity, size);
}

char *must_strdup(const char *text)
{
	return must_exist(strdup(text));
}

char *must_format(const char *format, ...)
{
	va_list arguments;
	char *text;

	va_start(arguments, format);
	if (vasprintf(&text, format, arguments) < 0)
		text = NULL;
	va_end(arguments);
	return must_exist(text);
}
