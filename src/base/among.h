/* Looks a name up in a short list that ends in NULL. */
#ifndef AUGTRACE_BASE_AMONG_H
#define AUGTRACE_BASE_AMONG_H

#include <stdbool.h>
#include <string.h>

/* The text ends at a NUL or after `size` bytes. */
static inline bool has_any_prefix(const char *text, size_t size, const char *const *prefixes)
{
	for (; *prefixes; prefixes++)
		if (strlen(*prefixes) <= size && !strncmp(text, *prefixes, strlen(*prefixes)))
			return true;
	return false;
}

static inline bool name_is_among(const char *name, const char *const *names)
{
	while (*names && (**names != *name || strcmp(*names, name) != 0))
		names++;
	return *names;
}

#define WORDS_OF(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define IS_AMONG(name, ...) name_is_among(name, WORDS_OF(__VA_ARGS__))

#endif
