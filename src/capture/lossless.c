#include "capture/lossless.h"

#include <sys/param.h>

#include "stream/spill.h"

#define MEMORY_BEFORE_FILE ((size_t)32 * 1024 * 1024)
/* About a millisecond for a usual call. The last eighth of a large file then lasts for hours. */
#define BACKED_UP_PACE 5000
/* A call that waits for HOLD_WAIT_MAX must send no more than that pays for. */
#define LARGE_CALLS_PER_RING (4 * (HOLD_PATIENCE / HOLD_WAIT_MAX + 1))

size_t lossless_ring_least(const struct options *options)
{
	size_t largest = options->capture.string_limit;

	if (options->depth.call_graph)
		return SIZE_MAX;
	return MAX((size_t)4 * LANE_SIZE, largest * LARGE_CALLS_PER_RING);
}

void lossless_plan(size_t ring_bytes, struct settings *settings)
{
	settings->hold_mark = ring_bytes / 2;
	settings->ring_pace = howmany(HOLD_PATIENCE, settings->hold_mark);
}

void lossless_extend(struct queue *queue)
{
	queue_spill_beyond(queue, MEMORY_BEFORE_FILE, spill_new(spill_folder(), SPILL_BYTES_MAX));
}

/* Every hook reads these lines of the cache, so they are written only if they change. */
static void publish(volatile u32 *place, u32 value)
{
	if (*place != value)
		__atomic_store_n(place, value, __ATOMIC_RELEASE);
}

void lossless_note_round(const struct object *object, const u32 *taken, const struct queue *queue)
{
	for (size_t cpu = 0; cpu < object->cpus; cpu++)
		publish(&object->lanes[cpu * LANE_KINDS + LANE_EXIT].backlog.taken, taken[cpu]);
	publish(&object->control->output_pace, queue_is_backed_up(queue) ? BACKED_UP_PACE : 0);
	publish(&object->control->held_since, 0);
}
