/* Says what the trace must call an fd. */
#ifndef AUGTRACE_TESTS_FD_NAMES_H
#define AUGTRACE_TESTS_FD_NAMES_H

#include <limits.h>

#include "expect.h"

/* Takes the name from a format. */
__attribute__((format(printf, 2, 3))) static inline void expect_name(int fd, const char *format,
								     ...)
{
	va_list arguments;
	char *name;

	va_start(arguments, format);
	REQUIRE(vasprintf(&name, format, arguments) > 0 && fd >= 0);
	va_end(arguments);
	CALL(lseek, fd, 0, SEEK_CUR);
	expect("lseek(fd: %d%s, offset: 0, whence: CUR) = %s", fd, name, result());
	free(name);
}

#endif
