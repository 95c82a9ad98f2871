#ifndef AUGTRACE_BASE_WORD_LIST_H
#define AUGTRACE_BASE_WORD_LIST_H

#include <stdbool.h>
#include <stddef.h>

/* All zeroes is an empty one. */
struct word_list {
	char **words;
	size_t count;
};

bool word_list_has(const struct word_list *list, const char *word);
/* Adds a copy, unless the list has the word. */
void word_list_add(struct word_list *list, const char *word);
void word_list_free(struct word_list *list);

#endif
