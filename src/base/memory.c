#include "base/memory.h"

#include <assert.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/message.h"

void out_of_memory(void)
{
	fail("out of memory, so the trace ends here; free some, or trace fewer calls with -e");
	_exit(EXIT_TRACER_FAILED);
}

/*
 * Takes the place of libc's, for the libraries too: libdw checks some allocations with assert(),
 * and an abort would pass for the command's death. Since errno may be stale, the place is named.
 */
void __assert_fail(const char *assertion, const char *file, unsigned int line, const char *function)
{
	fail("%s:%u: %s() expected '%s', so the trace ends here; %s", file, line, function,
	     assertion,
	     errno == ENOMEM ? "memory has run out, so free some" : "please report this");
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
