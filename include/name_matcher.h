/* Globs on a thread's name, in a form that BPF can run: all of them at once, a bit for each place.
 */
#ifndef AUGTRACE_NAME_MATCHER_H
#define AUGTRACE_NAME_MATCHER_H

#include "record.h"

#define NAME_MATCHER_PLACES 64

struct name_matcher {
	/* For each byte, the places that it moves on from. */
	u64 advances[256];
	/* Where the globs begin, where they have a star, and where they end. */
	u64 starts, stars, ends;
};

static inline __attribute__((always_inline)) bool name_matches(const struct name_matcher *matcher,
							       const char *comm)
{
	u64 places = matcher->starts;

	for (int i = 0; i < COMM_SIZE && comm[i]; i++)
		places = (places & matcher->advances[(u8)comm[i]]) << 1 | (places & matcher->stars);
	return places & matcher->ends;
}

#endif
