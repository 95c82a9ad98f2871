/* Copies of the latest records, in bounded memory. */
#ifndef AUGTRACE_FLIGHT_WINDOW_H
#define AUGTRACE_FLIGHT_WINDOW_H

#include <stddef.h>

#include "record.h"

/* All zeroes is an empty one. It touches about twice the memory of the records that it holds. */
struct window {
	u8 *bytes;
	size_t first, end, capacity;
};

static inline size_t window_size(const struct window *window)
{
	return window->end - window->first;
}

void window_add(struct window *window, const struct record *record);

/* Removes the oldest record, which lasts until the next is added. NULL if there is none. */
const struct record *window_take(struct window *window);

void window_free(struct window *window);

#endif
