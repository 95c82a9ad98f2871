/* Numbers short strings in the order in which they come, in bounded memory. */
#ifndef AUGTRACE_PERFETTO_DICTIONARY_H
#define AUGTRACE_PERFETTO_DICTIONARY_H

#include "perfetto/proto.h"

#define DICTIONARY_WORDS_MAX 16384
#define DICTIONARY_WORD_SIZE_MAX 256

struct dictionary {
	u32 count;
	/* A hash table that stays half empty. An id of 0 is a free entry. */
	struct dictionary_entry {
		u32 offset;
		u16 size, id;
	} entries[2 * DICTIONARY_WORDS_MAX];
	struct proto words;
};

u64 hash_bytes(struct view bytes, u64 seed);

/* Returns the word's id, from 1 on; or 0 if it is too long, or there is no room for it. */
u32 dictionary_id(struct dictionary *dictionary, struct view word, bool *is_new);

void dictionary_free(struct dictionary *dictionary);

#endif
