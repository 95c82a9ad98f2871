#include "session/presenter.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "output/renderer.h"

struct presenter {
	struct decoder *decoder;
	struct renderer renderer;
	void (*render)(struct renderer *renderer, const struct event *event);
	u64 events_left;
};

static bool wants_color(enum color_choice choice, int fd)
{
	const char *no_color = getenv("NO_COLOR"), *terminal = getenv("TERM");

	if (choice != COLOR_AUTO)
		return choice == COLOR_ALWAYS;
	return isatty(fd) && !(no_color && *no_color) && !(terminal && !strcmp(terminal, "dumb"));
}

struct presenter *presenter_new(const struct options *options, struct sink *sink)
{
	struct presenter *presenter = must_calloc(1, sizeof(*presenter));

	*presenter = (struct presenter){
		.decoder = decoder_new(),
		.renderer = { .sink = sink,
			      .color = wants_color(options->output.color, sink->fd),
			      .time_of_day = options->output.time_of_day },
		.render = options->output.format == FORMAT_JSON ? render_json : render_text,
		.events_left = options->max_events ? options->max_events : ~0ULL,
	};
	return presenter;
}

void presenter_free(struct presenter *presenter)
{
	decoder_free(presenter->decoder);
	free(presenter);
}

static bool wants_more(const struct presenter *presenter)
{
	return presenter->events_left && !presenter->renderer.sink->error;
}

bool presenter_take(struct presenter *presenter, const struct record *record)
{
	const struct event *event = decode_record(presenter->decoder, record);

	if (event) {
		presenter->render(&presenter->renderer, event);
		if (event->task)
			presenter->events_left--;
	}
	return wants_more(presenter);
}

bool presenter_flush(struct presenter *presenter)
{
	sink_flush(presenter->renderer.sink);
	return wants_more(presenter);
}

void presenter_finish(struct presenter *presenter)
{
	sink_flush(presenter->renderer.sink);
}
