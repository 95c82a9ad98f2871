#include "session/presenter.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "output/renderer.h"
#include "totals/totals.h"

struct presenter {
	struct decoder *decoder;
	struct filter *filter;
	/* NULL unless the options ask for some. */
	struct totals *totals;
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
		.filter = filter_new(options),
		.renderer = { .sink = sink,
			      .color = wants_color(options->output.color, sink->fd),
			      .time_of_day = options->output.time_of_day },
		.render = options->output.format == FORMAT_JSON ? render_json : render_text,
		.events_left = options->max_events ? options->max_events : ~0ULL,
	};
	presenter->totals = totals_new(options, &presenter->renderer);
	return presenter;
}

void presenter_free(struct presenter *presenter)
{
	decoder_free(presenter->decoder);
	filter_free(presenter->filter);
	totals_free(presenter->totals);
	free(presenter);
}

static bool wants_more(const struct presenter *presenter)
{
	return presenter->events_left && !presenter->renderer.sink->error;
}

bool presenter_take(struct presenter *presenter, const struct record *record)
{
	const struct event *event = decode_record(presenter->decoder, record);
	enum verdict verdict;
	bool has_line;

	if (!event)
		return wants_more(presenter);
	verdict = filter_judge(presenter->filter, &event);
	has_line = !presenter->totals || totals_take(presenter->totals, event, verdict);
	if (verdict == VERDICT_PASSED && has_line)
		presenter->render(&presenter->renderer, event);
	if (verdict == VERDICT_PASSED && event->task)
		presenter->events_left--;
	return wants_more(presenter);
}

bool presenter_flush(struct presenter *presenter)
{
	sink_flush(presenter->renderer.sink);
	return wants_more(presenter);
}

void presenter_finish(struct presenter *presenter)
{
	const struct record *record;

	while (wants_more(presenter) && (record = filter_leftover(presenter->filter)))
		presenter_take(presenter, record);
	if (presenter->totals)
		totals_finish(presenter->totals);
	sink_flush(presenter->renderer.sink);
}
