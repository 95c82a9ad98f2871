#include "capture/tallies.h"

#include <stdatomic.h>

void tallies_collect(const struct object *object, struct drain *drain, struct queue *queue)
{
	u32 set = object->control->tally_set;
	u64 now;

	object->control->tally_set = (set + 1) % TALLY_SETS;
	atomic_thread_fence(memory_order_seq_cst);
	drain_await_hooks(drain);
	now = object_time(object);
	for (size_t cpu = 0; cpu < object->cpus; cpu++) {
		struct record_tally *first =
			&object->tallies[(cpu * TALLY_SETS + set) * TALLIES_PER_SET];

		for (struct record_tally *tally = first; tally < first + TALLIES_PER_SET; tally++) {
			if (!tally->count)
				continue;
			tally->head = (struct record){ sizeof(*tally), RECORD_TALLY, 0, now };
			queue_add_record(queue, &tally->head);
			tally->count = 0;
		}
	}
}
