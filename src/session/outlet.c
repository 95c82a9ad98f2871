#include "session/outlet.h"

#include <stdlib.h>
#include <unistd.h>

#include "perfetto/perfetto.h"
#include "recording/writer.h"

static bool wants_color(enum color_choice choice, int fd)
{
	const char *no_color = getenv("NO_COLOR"), *terminal = getenv("TERM");

	if (choice != COLOR_AUTO)
		return choice == COLOR_ALWAYS;
	return isatty(fd) && !(no_color && *no_color) && !(terminal && !strcmp(terminal, "dumb"));
}

void outlet_open(struct outlet *outlet, const struct options *options, struct sink *sink)
{
	*outlet = (struct outlet){
		.renderer = { .sink = sink,
			      .color = wants_color(options->output.color, sink->fd),
			      .time_of_day = options->output.time_of_day },
	};
	if (options->recording.records)
		outlet->writer = writer_new(sink);
	else if (options->output.format == FORMAT_PERFETTO)
		outlet->perfetto = perfetto_new(sink);
	else
		outlet->render = options->output.format == FORMAT_JSON ? render_json : render_text;
}

void outlet_close(struct outlet *outlet)
{
	perfetto_free(outlet->perfetto);
	writer_free(outlet->writer);
}

static void put(struct outlet *outlet, const struct event *event)
{
	if (outlet->render)
		outlet->render(&outlet->renderer, event);
	else if (outlet->perfetto)
		perfetto_render(outlet->perfetto, event);
	else
		writer_add(outlet->writer, event->record);
}

static void put_start(struct outlet *outlet)
{
	put(outlet, &(struct event){ .record = &outlet->start.head });
	outlet->start.head.size = 0;
}

void outlet_start(struct outlet *outlet, const struct record_start *start, bool waits)
{
	outlet->start = *start;
	if (!waits || !outlet->render)
		put_start(outlet);
}

void outlet_show(struct outlet *outlet, const struct event *event)
{
	if (outlet->start.head.size)
		put_start(outlet);
	put(outlet, event);
}

void outlet_store(struct outlet *outlet, const struct record *record)
{
	if (outlet->writer)
		writer_add(outlet->writer, record);
}

void outlet_flush(struct outlet *outlet)
{
	if (outlet->writer)
		writer_tick(outlet->writer);
	else if (outlet->perfetto)
		perfetto_flush(outlet->perfetto);
	else
		sink_flush(outlet->renderer.sink);
}

void outlet_finish(struct outlet *outlet)
{
	if (outlet->writer)
		writer_finish(outlet->writer);
	else if (outlet->perfetto)
		perfetto_finish(outlet->perfetto);
	else
		sink_flush(outlet->renderer.sink);
}
