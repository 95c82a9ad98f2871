/* One of the two recordings, which is read several times. */
#ifndef AUGTRACE_DIFF_SIDE_H
#define AUGTRACE_DIFF_SIDE_H

#include <stdio.h>

#include "decode/decode.h"

enum { SIDE_A, SIDE_B, SIDES };

struct side {
	int index;
	const char *name;
	FILE *file;
	const struct options *options;
	/* While it is read: the number of the event, from 1, and whether -e and -P let it pass. */
	u64 serial;
	bool passes;
	/* As of the last reading. */
	u64 lost;
	bool has_losses, is_partial, is_damaged;
};

/* Returns whether it wants more. */
typedef bool side_visitor(void *context, struct side *side, const struct event *event);

enum reading {
	/* The first also says what is wrong with the file. */
	READING_FIRST,
	READING_TO_COMPARE,
	/* The events are as the output's format needs them. */
	READING_TO_SHOW,
};

/* Both return 0, or -1 after one line. */
int side_open(struct side *side, int index, const struct options *options);
int side_read(struct side *side, enum reading reading, side_visitor *visit, void *context);
void side_close(struct side *side);

#endif
