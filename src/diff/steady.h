/* Rewrites paths, arguments and addresses so that they are the same in two identical runs. */
#ifndef AUGTRACE_DIFF_STEADY_H
#define AUGTRACE_DIFF_STEADY_H

#include "diff/differences.h"

/* A longer text is cut. */
#define STEADY_TEXT_MAX 8192

struct steady_text {
	size_t size;
	u8 bytes[STEADY_TEXT_MAX];
};

static inline struct view steady_view(const struct steady_text *text)
{
	return (struct view){ text->bytes, text->size };
}

struct steadier *steadier_new(struct differences *differences);
void steadier_free(struct steadier *steadier);

/* A side_visitor for the first reading of both sides, after which it is to be settled. */
bool steadier_learn(void *steadier, struct side *side, const struct event *event);
void steadier_settle(struct steadier *steadier);

/* Both add to the end of the text: the first as it is, and the second with a * for what varies. */
void steady_append(struct steady_text *text, struct view more);
void steady_add(const struct steadier *steadier, int side, struct steady_text *text,
		struct view more);

/* The variables of an exec: an array of strings if they were recorded, else their count. */
const struct value *environment_of(const struct value *arguments);

#endif
