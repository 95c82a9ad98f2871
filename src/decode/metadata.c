/* What a trace says of itself: its start, its descriptions, its losses, and its windows. */
#include <state.h>

#include "argument_types.h"
#include "decode/augmented.h"
#include "decode/tracepoint.h"
#include "describe/described.h"

static bool decode_start(struct decoder *decoder, const struct record *record)
{
	const struct record_start *start = (const void *)record;

	if (start->native_abi >= ABI_COUNT)
		return false;
	decoder->native_abi = start->native_abi;
	decoder->string_limit = start->string_limit;
	decoder->records_faults = record->flags & START_RECORDS_FAULTS;
	decoder->has_graphs = record->flags & START_HAS_GRAPHS;
	decoder->has_checks = record->flags & (START_EXPLAINS | START_SEES_CAPABILITIES);
	return true;
}

static bool take_description(struct decoder *decoder, const struct record *record)
{
	const struct record_description *description = (const void *)record;
	struct view bytes = record_bytes(record, sizeof(*description), description->size);

	/* The tables of an earlier description may be freed. */
	memset(decoder->name_memos, 0, sizeof(decoder->name_memos));
	if (record->type == RECORD_AUGMENTER) {
		augmented_describe(decoder, description->key, bytes);
	} else if (record->type == RECORD_FORMAT) {
		formats_describe(decoder, bytes);
	} else if (description->key == DESCRIBES_ARGUMENT) {
		argument_type_describe(decoder, bytes);
	} else {
		described_free(decoder->described);
		decoder->described = described_parse(bytes);
	}
	return false;
}

static const char *loss_line(struct decoder *decoder, u32 reason, u64 calls, u32 events)
{
	const char *cause = reason == LOSS_DAMAGED ? " (the recording is damaged)" : "";

	if (reason == LOSS_CUT)
		return "lost the rest (the recording breaks off)";
	if (reason == LOSS_SKIPPED)
		return decoder_format(decoder, "lost up to %llu calls (the kernel skipped hooks)",
				      (unsigned long long)calls);
	if (reason == LOSS_THREADS)
		return decoder_format(
			decoder,
			"lost at least %llu calls (threads past the limit of %u are not traced)",
			(unsigned long long)calls, THREADS_MAX);
	return decoder_format(decoder, "lost %llu %s%s", (unsigned long long)(calls ?: events),
			      calls ? "calls" : "other events", cause);
}

static bool decode_loss(struct decoder *decoder, const struct record *record)
{
	/* What a loss is put down to, and how its count stands to the truth. */
	static const char *const words[LOSS_REASONS + 1][2] = {
		[LOSS_RING] = { "ring", "exact" },
		[LOSS_QUEUE] = { "queue", "exact" },
		[LOSS_SKIPPED] = { "skipped", "at_most" },
		[LOSS_THREADS] = { "skipped", "at_least" },
		[LOSS_DAMAGED] = { "damaged", "exact" },
		[LOSS_CUT] = { "cut", "at_least" },
		[LOSS_REASONS] = { "unknown", "at_least" },
	};
	const struct record_lost *lost = (const void *)record;
	u32 reason = AT_MOST(lost->reason, LOSS_REASONS);
	struct event *event = &decoder->event;

	event->name = "lost";
	event->headline = loss_line(decoder, reason, lost->calls, lost->events);
	/* Other events get their own line, so that the count of calls always reads the same way. */
	if (lost->calls && lost->events)
		event->headline = decoder_format(decoder, "%s\n%s", event->headline,
						 loss_line(decoder, reason, 0, lost->events));
	add_number_fact(decoder, "count", VALUE_SIGNED, lost->calls);
	add_number_fact(decoder, "events", VALUE_SIGNED, lost->events)->uses = FACT_FOR_PERFETTO;
	add_text_fact(decoder, "reason", text_view(words[reason][0]));
	add_text_fact(decoder, "bound", text_view(words[reason][1]));
	if (lost->events)
		add_number_fact(decoder, "events", VALUE_SIGNED, lost->events)->uses =
			FACT_FOR_JSON;
	return true;
}

static bool decode_gap(struct decoder *decoder, const struct record *record)
{
	unsigned long long events = ((const struct record_gap *)record)->events;

	decoder->event.name = "skipped";
	decoder->event.headline =
		decoder_format(decoder, "skipped %llu event%s", events, events == 1 ? "" : "s");
	add_number_fact(decoder, "count", VALUE_SIGNED, events);
	return true;
}

static bool decode_trigger(struct decoder *decoder, const struct record *record)
{
	static const char *const causes[TRIGGER_CAUSES + 1] = { "SIGUSR2", "errno",  "duration",
								"call",	   "signal", "unknown" };
	const struct record_trigger *trigger = (const void *)record;
	const char *cause = causes[AT_MOST(trigger->cause, TRIGGER_CAUSES)];

	decoder->event.name = decoder_format(decoder, "trigger: %s", cause);
	add_name_fact(decoder, "cause", cause);
	return true;
}

const struct event_kind start_kind = { "start", SHAPE_METADATA, sizeof(struct record_start),
				       .decode = decode_start };

const struct event_kind description_kind = { "description", SHAPE_METADATA,
					     sizeof(struct record_description),
					     .decode = take_description };

const struct event_kind interval_kind = { "interval", SHAPE_METADATA,
					  .least_size = sizeof(struct record) };

const struct event_kind stop_kind = { "stop", SHAPE_METADATA, .least_size = sizeof(struct record) };

const struct event_kind loss_kind = {
	"lost",
	SHAPE_METADATA,
	sizeof(struct record_lost),
	decode_loss,
	.opening = "+++ ",
	.closing = " +++",
	.is_alarming = true,
	.is_untimed = true,
};

const struct event_kind gap_kind = {
	"gap",
	SHAPE_METADATA,
	sizeof(struct record_gap),
	decode_gap,
	.opening = "+++ ",
	.closing = " +++",
	.is_untimed = true,
};

const struct event_kind trigger_kind = {
	"trigger",	   SHAPE_METADATA,    sizeof(struct record_trigger), decode_trigger,
	.opening = "+++ ", .closing = " +++", .is_alarming = true,
};
