/* What one interval has to show. The printing thread makes it, and the screen's thread takes it. */
#ifndef AUGTRACE_TOP_FRAME_H
#define AUGTRACE_TOP_FRAME_H

#include <stdbool.h>
#include <stddef.h>

#include "integers.h"

enum top_view { VIEW_CALLS, VIEW_PROCESSES, VIEW_FILES, VIEW_PEERS, VIEWS };

/* Sums, but for the last two. The time of idle waits is in `waiting` alone. */
enum measure { CALLS, ERRORS, BUSY, WAITING, BYTES_READ, BYTES_WRITTEN, USUAL, LONGEST, MEASURES };

/* Names are safe to show. */
struct top_row {
	char *name;
	u64 measures[MEASURES];
};

struct blocked_row {
	char *name;
	u64 threads, age;
	bool is_idle;
};

struct top_frame {
	u64 duration;
	/* Since the start: calls that were lost, and those that may have been. */
	u64 lost, maybe_lost;
	/* Calls that are in no row, for lack of memory. */
	u64 omitted;
	struct top_row *rows[VIEWS];
	size_t counts[VIEWS];
	/* Those that are not idle come first. */
	struct blocked_row *blocked;
	size_t blocked_count;
};

void top_frame_free(struct top_frame *frame);

#endif
