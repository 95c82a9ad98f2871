#include <stdlib.h>
#include <sys/wait.h>

#include "base/memory.h"
#include "decode/augmented.h"
#include "decode/tracepoint.h"
#include "describe/described.h"
#include "switch_record.h"

struct decoder *decoder_new(void)
{
	struct decoder *decoder = must_calloc(1, sizeof(*decoder));

	decoder->native_abi = ABI_NATIVE;
	decoder->blank_event =
		(struct event){ .values = decoder->values, .outcome = OUTCOME_UNKNOWN };
	return decoder;
}

void decoder_free(struct decoder *decoder)
{
	augmented_free(decoder->augmented);
	described_free(decoder->described);
	formats_free(decoder->formats);
	free(decoder);
}

enum abi decoder_abi(const struct decoder *decoder)
{
	return decoder->abi;
}

static const char *name_signal(u32 signal)
{
	const char *name = signal_name(signal);

	return name ? name : "UNKNOWN";
}

static const char *name_trigger(u32 cause)
{
	static const char *const names[TRIGGER_CAUSES] = { "SIGUSR2", "errno", "duration", "call",
							   "signal" };

	return cause < TRIGGER_CAUSES ? names[cause] : "unknown";
}

struct loss_words loss_words_of(const struct record_lost *lost)
{
	static const struct loss_words words[LOSS_REASONS + 1] = {
		[LOSS_RING] = { "ring", "exact" },
		[LOSS_QUEUE] = { "queue", "exact" },
		[LOSS_SKIPPED] = { "skipped", "at_most" },
		[LOSS_THREADS] = { "skipped", "at_least" },
		[LOSS_DAMAGED] = { "damaged", "exact" },
		[LOSS_CUT] = { "cut", "at_least" },
		[LOSS_REASONS] = { "unknown", "at_least" },
	};

	return words[AT_MOST(lost->reason, LOSS_REASONS)];
}

static void decode_signal(struct decoder *decoder, const struct record_signal *signal)
{
	struct place info = { .bytes = { signal->info, sizeof(signal->info) } };

	decoder->event.name = name_signal(signal_of(signal));
	decode_type(decoder, &siginfo_type, &info);
}

static struct view bytes_after(const struct record *record, size_t offset, size_t size)
{
	return view_slice((struct view){ (const u8 *)record, record->size }, offset, size);
}

static void take_description(struct decoder *decoder, const struct record_description *description)
{
	struct view bytes =
		bytes_after(&description->head, sizeof(*description), description->size);

	/* The tables of an earlier description may be freed. */
	memset(decoder->name_memos, 0, sizeof(decoder->name_memos));
	if (description->head.type == RECORD_AUGMENTER) {
		augmented_describe(decoder, description->key, bytes);
	} else if (description->head.type == RECORD_FORMAT) {
		formats_describe(decoder, bytes);
	} else {
		described_free(decoder->described);
		decoder->described = described_parse(bytes);
	}
}

static size_t least_size(enum record_type type)
{
	switch (type) {
	case RECORD_START:
		return sizeof(struct record_start);
	case RECORD_CALL:
	case RECORD_UNFINISHED:
	case RECORD_THREAD:
		return sizeof(struct record_call);
	case RECORD_SIGNAL:
		return sizeof(struct record_signal);
	case RECORD_EXIT:
		return sizeof(struct record_exit);
	case RECORD_LOST:
		return sizeof(struct record_lost);
	case RECORD_TRACEPOINT:
		return sizeof(struct record_tracepoint);
	case RECORD_TALLY:
		return sizeof(struct record_tally);
	case RECORD_BIRTH:
		return sizeof(struct record_birth);
	case RECORD_SWITCH:
		return sizeof(struct record_switch);
	case RECORD_GAP:
		return sizeof(struct record_gap);
	case RECORD_TRIGGER:
		return sizeof(struct record_trigger);
	case RECORD_INTERVAL:
		return sizeof(struct record);
	case RECORD_AUGMENTER:
	case RECORD_SYSCALLS:
	case RECORD_FORMAT:
		return sizeof(struct record_description);
	default:
		return SIZE_MAX;
	}
}

const struct event *decode_record(struct decoder *decoder, const struct record *record)
{
	const struct record_start *start = (const void *)record;
	const struct record_signal *signal = (const void *)record;
	const struct record_call *call = (const void *)record;
	const struct record_exit *exit = (const void *)record;
	const struct record_tracepoint *tracepoint = (const void *)record;
	const struct record_tally *tally = (const void *)record;
	struct event *event = &decoder->event;

	if (record->size < least_size(record->type))
		return NULL;
	*event = decoder->blank_event;
	event->record = record;
	values_reset(decoder);
	decoder->records_seen++;
	decoder->call = NULL;
	decoder->abi = decoder->native_abi;
	decoder->chunks = decoder->chunks_end = decoder->cursor = (const u8 *)record;
	switch (record->type) {
	case RECORD_START:
		if (start->native_abi >= ABI_COUNT)
			return NULL;
		decoder->native_abi = start->native_abi;
		decoder->string_limit = start->string_limit;
		decoder->records_faults = start->head.flags & START_RECORDS_FAULTS;
		break;
	case RECORD_CALL:
	case RECORD_UNFINISHED:
		if (call->abi >= ABI_COUNT)
			return NULL;
		event->task = &call->task;
		decode_call(decoder, call);
		break;
	case RECORD_THREAD:
		event->task = &call->task;
		decode_thread(decoder, call);
		break;
	case RECORD_SIGNAL:
		event->task = &signal->task;
		decode_signal(decoder, signal);
		break;
	case RECORD_EXIT:
		event->task = &exit->task;
		if (WTERMSIG(exit->status))
			event->name = name_signal(WTERMSIG(exit->status));
		break;
	case RECORD_TRACEPOINT:
		event->task = &tracepoint->task;
		decode_tracepoint(decoder,
				  bytes_after(record, sizeof(*tracepoint), tracepoint->size));
		break;
	case RECORD_TALLY:
		if (tally->abi >= ABI_COUNT)
			return NULL;
		decode_tally(decoder, tally);
		break;
	case RECORD_TRIGGER:
		event->name = name_trigger(((const struct record_trigger *)record)->cause);
		break;
	case RECORD_GAP:
	case RECORD_LOST:
	case RECORD_INTERVAL:
	case RECORD_SWITCH:
	case RECORD_BIRTH:
		break;
	default:
		take_description(decoder, (const void *)record);
		return NULL;
	}
	return event;
}
