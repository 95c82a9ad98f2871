/* Zeroed values of one size, by keys of any bytes. A table knows how much memory it holds. */
#ifndef AUGTRACE_BASE_TABLE_H
#define AUGTRACE_BASE_TABLE_H

#include "view.h"

/* Set the first members and leave the rest zero. */
struct table {
	size_t value_size;
	/* NULL, or what frees the things that a value points to. */
	void (*release)(void *value);
	/* NULL, or where the bytes that its entries take are added up. Tables may share one. */
	size_t *bytes;

	size_t count;
	void *root;
};

#define KEY_OF(variable) ((struct view){ (const u8 *)&(variable), sizeof(variable) })

/* Big-endian, so that the order of such keys is that of the numbers. */
#define NUMBER_KEY(number) KEY_OF((u32){ __builtin_bswap32(number) })

/* NULL if there is none. */
void *table_find(const struct table *table, struct view key);
/* Finds it, or adds it. */
__attribute__((returns_nonnull)) void *table_get(struct table *table, struct view key);
void table_remove(struct table *table, void *value);
void table_clear(struct table *table);

struct view table_key(const void *value);

/*
 * Returns `count` values and a NULL, to be freed. They are in the order of `compare`, which gets
 * two values and may be NULL, and then in that of their keys.
 */
void **table_sorted(const struct table *table, int (*compare)(const void *, const void *));

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#endif
