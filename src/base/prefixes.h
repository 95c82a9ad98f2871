#ifndef AUGTRACE_BASE_PREFIXES_H
#define AUGTRACE_BASE_PREFIXES_H

#include <stdbool.h>
#include <string.h>

/* The text ends at a NUL or after `size` bytes, and the list at a NULL. */
static inline bool has_any_prefix(const char *text, size_t size, const char *const *prefixes)
{
	for (; *prefixes; prefixes++)
		if (strlen(*prefixes) <= size && !strncmp(text, *prefixes, strlen(*prefixes)))
			return true;
	return false;
}

#endif
