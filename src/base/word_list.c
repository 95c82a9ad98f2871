#include "base/word_list.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

bool word_list_has(const struct word_list *list, const char *word)
{
	for (size_t i = 0; i < list->count; i++) {
		if (strcmp(list->words[i], word) == 0)
			return true;
	}
	return false;
}

void word_list_add(struct word_list *list, const char *word)
{
	if (word_list_has(list, word))
		return;
	list->words = must_reallocarray(list->words, list->count + 1, sizeof(*list->words));
	list->words[list->count++] = must_strdup(word);
}

void word_list_free(struct word_list *list)
{
	for (size_t i = 0; i < list->count; i++)
		free(list->words[i]);
	free(list->words);
}
