/* The C library's names and texts would make a line depend on where augtrace was built. */
#ifndef AUGTRACE_ERRNO_NAMES_H
#define AUGTRACE_ERRNO_NAMES_H

struct errno_words {
	/* Both are NULL for a number that has no name. */
	const char *name, *text;
};

struct errno_words errno_words(int number);

#endif
