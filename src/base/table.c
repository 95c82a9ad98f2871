/* A tree, not a hash: the keys come from traced programs, which could make hashes collide. */
#include "base/table.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* The tree's node, and what malloc() keeps beside that and the item. */
#define ITEM_OVERHEAD 48

/* The key's bytes follow the value. */
struct item {
	struct view key;
	u64 value[];
};

static struct item *item_of(const void *value)
{
	return (struct item *)value - 1;
}

static size_t item_cost(const struct table *table, struct view key)
{
	return ITEM_OVERHEAD + sizeof(struct item) + table->value_size + key.size;
}

static int compare_keys(const void *first, const void *second)
{
	const struct view *a = first, *b = second;
	size_t common = a->size < b->size ? a->size : b->size;

	return (common ? memcmp(a->data, b->data, common) : 0) ?: COMPARE(a->size, b->size);
}

void *table_find(const struct table *table, struct view key)
{
	struct item **found = tfind(&key, &table->root, compare_keys);

	return found ? (*found)->value : NULL;
}

void *table_get(struct table *table, struct view key)
{
	void *value = table_find(table, key);
	struct item *item;
	u8 *copy;

	if (value)
		return value;
	item = must_calloc(1, sizeof(*item) + table->value_size + key.size);
	copy = (u8 *)item->value + table->value_size;
	item->key = (struct view){ key.size ? memcpy(copy, key.data, key.size) : copy, key.size };
	must_exist(tsearch(item, &table->root, compare_keys));
	table->count++;
	if (table->bytes)
		*table->bytes += item_cost(table, key);
	return item->value;
}

void table_remove(struct table *table, void *value)
{
	struct item *item = item_of(value);

	tdelete(item, &table->root, compare_keys);
	table->count--;
	if (table->bytes)
		*table->bytes -= item_cost(table, item->key);
	if (table->release)
		table->release(value);
	free(item);
}

void table_clear(struct table *table)
{
	while (table->root)
		table_remove(table, (*(struct item **)table->root)->value);
}

struct view table_key(const void *value)
{
	return item_of(value)->key;
}

static void collect(const void *node, VISIT visit, void *cursor)
{
	void ***next = cursor;

	if (visit == postorder || visit == leaf)
		*(*next)++ = (*(struct item *const *)node)->value;
}

struct order {
	int (*compare)(const void *, const void *);
};

static int compare_values(const void *first, const void *second, void *order)
{
	const void *a = *(void *const *)first, *b = *(void *const *)second;

	return ((struct order *)order)->compare(a, b) ?: compare_keys(item_of(a), item_of(b));
}

void **table_sorted(const struct table *table, int (*compare)(const void *, const void *))
{
	void **values = must_calloc(table->count + 1, sizeof(*values)), **next = values;

	twalk_r(table->root, collect, &next);
	if (compare)
		qsort_r(values, table->count, sizeof(*values), compare_values,
			&(struct order){ compare });
	return values;
}
