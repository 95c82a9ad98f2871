#include "base/suggestion.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>
#include <sys/param.h>

#define WORD_MAX 48
/* With more mistakes than one in this many letters, it is another word. */
#define LETTERS_PER_MISTAKE 3

static bool same_letter(char a, char b)
{
	return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Counts insertions, deletions, replacements and swaps of neighbours. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
	size_t edits[WORD_MAX + 1][WORD_MAX + 1];

	for (size_t i = 0; i <= a_length; i++) {
		for (size_t j = 0; j <= b_length; j++) {
			size_t fewest;

			if (!i || !j) {
				edits[i][j] = i + j;
				continue;
			}
			fewest = MIN(edits[i - 1][j], edits[i][j - 1]) + 1;
			if (same_letter(a[i - 1], b[j - 1]))
				fewest = MIN(fewest, edits[i - 1][j - 1]);
			else
				fewest = MIN(fewest, edits[i - 1][j - 1] + 1);
			if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
			    same_letter(a[i - 2], b[j - 1]))
				fewest = MIN(fewest, edits[i - 2][j - 2] + 1);
			edits[i][j] = fewest;
		}
	}
	return edits[a_length][b_length];
}

void suggestion_offer(struct suggestion *suggestion, const char *candidate)
{
	size_t typed_length = strlen(suggestion->typed), length = strlen(candidate), distance;

	if (typed_length > WORD_MAX || length > WORD_MAX)
		return;
	distance = edit_distance(suggestion->typed, typed_length, candidate, length);
	if (distance * LETTERS_PER_MISTAKE > MAX(typed_length, length))
		return;
	if (!suggestion->best || distance < suggestion->distance) {
		suggestion->best = candidate;
		suggestion->distance = distance;
	}
}
