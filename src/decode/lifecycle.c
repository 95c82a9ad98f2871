/* What happens to a thread between its calls: its birth, switches, signals and exit. */
#include <sys/wait.h>

#include "decode/state.h"
#include "span_records.h"
#include "switch_record.h"

static const char *take_signal(struct decoder *decoder, u32 signal)
{
	decoder->event.signal = signal;
	return decoder_format(decoder, "SIG%s", signal_name(signal) ?: "UNKNOWN");
}

static bool decode_signal(struct decoder *decoder, const struct record *record)
{
	const struct record_signal *signal = (const void *)record;
	struct place info = { .bytes = { signal->info, sizeof(signal->info) } };
	struct event *event = &decoder->event;

	event->task = &signal->task;
	event->cpu = signal->cpu;
	event->name = take_signal(decoder, view_number(info.bytes, 0, sizeof(u32)));
	event->values = decoder->values;
	decode_type(decoder, &siginfo_type, &info);
	add_name_fact(decoder, "name", event->name);
	add_fact(decoder, "info", event->values);
	if (record->flags & SIGNAL_IGNORED)
		add_fact(decoder, "ignored", NULL);
	if (record->size > sizeof(struct record_call)) {
		take_chunks(decoder, record);
		decode_stack(decoder);
	}
	return true;
}

static void decode_death(struct decoder *decoder, u32 status)
{
	const char *signal = take_signal(decoder, WTERMSIG(status));
	struct event *event = &decoder->event;

	event->name = decoder_format(decoder, "killed by %s", signal);
	add_name_fact(decoder, "signal", signal);
	if (WCOREDUMP(status)) {
		event->headline = decoder_format(decoder, "%s (core dumped)", event->name);
		add_fact(decoder, "core", NULL);
	}
}

static bool decode_exit(struct decoder *decoder, const struct record *record)
{
	const struct record_exit *exit = (const void *)record;
	struct event *event = &decoder->event;

	event->task = &exit->task;
	event->cpu = exit->cpu;
	event->name = "exited";
	if (record->flags & EXIT_SUPERSEDED) {
		event->name = "superseded by execve";
		add_fact(decoder, "superseded", NULL)->uses = FACT_FOR_JSON;
	} else if (record->flags & EXIT_STATUS_UNKNOWN) {
		event->headline = "exited with ?";
		add_number_fact(decoder, "status", VALUE_UNKNOWN, 0)->uses = FACT_FOR_JSON;
	} else if (WTERMSIG(exit->status)) {
		decode_death(decoder, exit->status);
	} else {
		event->headline =
			decoder_format(decoder, "exited with %u", WEXITSTATUS(exit->status));
		add_number_fact(decoder, "status", VALUE_SIGNED, WEXITSTATUS(exit->status));
	}
	return true;
}

/* These records have it right after their header. */
static bool find_task(struct decoder *decoder, const struct record *record)
{
	decoder->event.task = (const void *)(record + 1);
	return true;
}

const struct event_kind signal_kind = {
	"signal",	   SHAPE_INSTANT,     sizeof(struct record_signal), decode_signal,
	.opening = "--- ", .closing = " ---", .may_follow_exit = true,
};

const struct event_kind exit_kind = {
	"exit",
	SHAPE_INSTANT,
	sizeof(struct record_exit),
	decode_exit,
	.opening = "+++ ",
	.closing = " +++",
	.ends_thread = true,
};

const struct event_kind birth_kind = { "birth", SHAPE_METADATA, sizeof(struct record_birth),
				       .decode = find_task };

const struct event_kind process_kind = { "process", SHAPE_METADATA, sizeof(struct record_process),
					 .decode = find_task };

const struct event_kind switch_kind = { "switch", SHAPE_METADATA, sizeof(struct record_switch),
					.decode = find_task };
