/* Takes a record through the decoder and a renderer. */
#ifndef AUGTRACE_TESTS_RENDERED_H
#define AUGTRACE_TESTS_RENDERED_H

#include <stdlib.h>

#include "decode/decode.h"
#include "output/renderer.h"
#include "records.h"

typedef void render_function(void *renderer, const struct event *event);

/* The caller frees the text. The buffer starts small, so that ASan sees room that was not asked
 * for. */
static inline char *render_event(struct renderer *renderer, render_function *render,
				 const struct event *event)
{
	struct sink sink = { .fd = -1 };

	sink.cursor = sink_grow(&sink, NULL, 1);
	renderer->sink = &sink;
	render(renderer, event);
	renderer->sink = NULL;
	*sink.cursor = '\0';
	return sink.start;
}

#endif
