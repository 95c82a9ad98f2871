#include "perfetto/dictionary.h"

#include <stdlib.h>

#include "names.h"

/* FNV-1a. */
u64 hash_bytes(struct view bytes, u64 seed)
{
	u64 hash = (0xcbf29ce484222325ULL ^ seed) * GOLDEN_RATIO;

	for (size_t i = 0; i < bytes.size; i++)
		hash = (hash ^ bytes.data[i]) * 0x100000001b3ULL;
	return hash;
}

u32 dictionary_id(struct dictionary *dictionary, struct view word, bool *is_new)
{
	struct dictionary_entry *entry;

	*is_new = false;
	if (word.size > DICTIONARY_WORD_SIZE_MAX)
		return 0;
	for (size_t i = hash_bytes(word, 0);; i++) {
		entry = &dictionary->entries[i % ARRAY_SIZE(dictionary->entries)];
		if (!entry->id)
			break;
		if (entry->size == word.size &&
		    (!word.size ||
		     !memcmp(dictionary->words.bytes + entry->offset, word.data, word.size)))
			return entry->id;
	}
	if (dictionary->count == DICTIONARY_WORDS_MAX)
		return 0;
	*entry =
		(struct dictionary_entry){ dictionary->words.size, word.size, ++dictionary->count };
	proto_append(&dictionary->words, word);
	*is_new = true;
	return entry->id;
}

void dictionary_free(struct dictionary *dictionary)
{
	free(dictionary->words.bytes);
}
