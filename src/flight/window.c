#include "flight/window.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* Records slide down when the end is reached. Unlike a ring, a small window then stays in cache. */
static void make_room(struct window *window, size_t size)
{
	size_t held = window_size(window);

	if (window->first)
		memmove(window->bytes, window->bytes + window->first, held);
	window->first = 0;
	window->end = held;
	if (window->capacity < 2 * (held + size)) {
		window->capacity = 2 * (held + size);
		window->bytes = must_reallocarray(window->bytes, window->capacity, 1);
	}
}

void window_add(struct window *window, const struct record *record)
{
	if (window->capacity - window->end < record->size)
		make_room(window, record->size);
	memcpy(window->bytes + window->end, record, record->size);
	window->end += record->size;
}

const struct record *window_take(struct window *window)
{
	const struct record *record;

	if (!window_size(window))
		return NULL;
	record = (const void *)(window->bytes + window->first);
	window->first += record->size;
	return record;
}

void window_free(struct window *window)
{
	free(window->bytes);
}
