/* Finds what a mistyped word was meant to be. */
#ifndef AUGTRACE_BASE_SUGGESTION_H
#define AUGTRACE_BASE_SUGGESTION_H

#include <stddef.h>

/* Set `typed` and leave the rest zero. */
struct suggestion {
	const char *typed;
	/* The nearest candidate so far, or NULL if none was near enough to be worth naming. */
	const char *best;
	size_t distance;
};

/* Ignores letter case. Of equally near candidates the first stays. */
void suggestion_offer(struct suggestion *suggestion, const char *candidate);

#endif
