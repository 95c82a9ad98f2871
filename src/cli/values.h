/* The values that options take. Each parser returns 0, or -1 after one line about the value. */
#ifndef AUGTRACE_CLI_VALUES_H
#define AUGTRACE_CLI_VALUES_H

#include <stddef.h>
#include <stdint.h>

#include "config/options.h"

struct option_value {
	/* As the user spelled it, "-p" or "--pid". */
	const char *option;
	/* NULL for an option that takes no value. */
	const char *text;
};

bool is_number(const char *text);

/* In nanoseconds; 0 for an unknown unit. */
uint64_t time_unit_scale(const char *suffix);

/* A decimal number from `min` to `max`. */
int parse_count(struct option_value value, uint64_t min, uint64_t max, uint64_t *count);

/* A TIME above zero, such as 250us or 1.5s. */
int parse_time(struct option_value value, uint64_t *ns);

/* Pages, or bytes with B, K, M or G. The result is rounded up to a power of two. */
int parse_ring_pages(struct option_value value, size_t page_size, size_t *pages);

#define LIST_SPACES " \t\r\n"
#define LIST_SEPARATORS "," LIST_SPACES

/* Gives `take` each item of a list, until it refuses one. */
int parse_items(struct option_value value, const char *example, void *context,
		int (*take)(void *context, struct option_value item));

/* Adds ids, separated by commas or white space, to those in `list`. Repeats are dropped. */
int parse_ids(struct option_value value, struct id_list *list);

/* For parse_items(). */
int parse_fd(void *id_list, struct option_value item);

/* Returns the index in `keywords`, which ends in NULL, or -1. Ignores letter case. */
int parse_keyword(struct option_value value, const char *const *keywords);

#endif
