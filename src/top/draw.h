#ifndef AUGTRACE_TOP_DRAW_H
#define AUGTRACE_TOP_DRAW_H

#include "top/frame.h"

struct top_choices {
	enum top_view view;
	enum measure order;
	bool is_paused;
};

static inline bool view_is_of_files(enum top_view view)
{
	return view == VIEW_FILES || view == VIEW_PEERS;
}

static inline bool view_has(enum top_view view, enum measure measure)
{
	return view_is_of_files(view) ? measure != WAITING && measure != USUAL :
					measure != BYTES_READ && measure != BYTES_WRITTEN;
}

/* Fills the screen, whatever its size. It sorts the frame, which may be NULL. */
void draw_frame(struct top_frame *frame, const struct top_choices *choices);

#endif
