#include "output/renderer.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"

static bool wants_color(enum color_choice choice, int fd)
{
	const char *no_color = getenv("NO_COLOR"), *terminal = getenv("TERM");

	if (choice != COLOR_AUTO)
		return choice == COLOR_ALWAYS;
	return isatty(fd) && !(no_color && *no_color) && !(terminal && !strcmp(terminal, "dumb"));
}

void *renderer_new(const struct options *options, struct sink *sink)
{
	struct renderer *renderer = must_calloc(1, sizeof(*renderer));

	renderer->sink = sink;
	renderer->color = wants_color(options->output.color, sink->fd);
	renderer->time_of_day = options->output.time_of_day;
	return renderer;
}

void renderer_begin(void *output, const struct record_start *start)
{
	((struct renderer *)output)->start = *start;
}
