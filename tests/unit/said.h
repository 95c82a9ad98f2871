/* Catches what the code under test writes to a standard stream. */
#ifndef AUGTRACE_TESTS_SAID_H
#define AUGTRACE_TESTS_SAID_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cmocka.h>

struct listener {
	int stream, original;
};

static inline struct listener listen_to(int stream)
{
	struct listener listener = { stream, dup(stream) };
	int file = memfd_create("said", 0);

	fflush(NULL);
	assert_int_equal(dup2(file, stream), stream);
	close(file);
	return listener;
}

/* Puts the stream back. The text lasts until the next call. */
static inline const char *said(struct listener listener)
{
	static char text[1 << 18];
	ssize_t length;

	fflush(NULL);
	length = pread(listener.stream, text, sizeof(text) - 1, 0);
	dup2(listener.original, listener.stream);
	close(listener.original);
	assert_in_range(length, 0, sizeof(text) - 2);
	text[length] = '\0';
	return text;
}

static inline void assert_contains(const char *text, const char *part)
{
	if (!strstr(text, part))
		fail_msg("\"%s\" is not in \"%s\"", part, text);
}

/* One line in augtrace's voice, with a cause and a remedy. */
static inline void assert_complaint(const char *text, const char *part)
{
	assert_contains(text, part);
	assert_contains(text, "; ");
	assert_ptr_equal(strstr(text, "augtrace: "), text);
	assert_string_equal(strchrnul(text, '\n'), "\n");
}

#endif
