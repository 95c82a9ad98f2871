#include <stdlib.h>

#include "base/memory.h"
#include "decode/augmented.h"
#include "decode/tracepoint.h"
#include "describe/described.h"

struct decoder *decoder_new(void)
{
	struct decoder *decoder = must_calloc(1, sizeof(*decoder));

	decoder->native_abi = ABI_NATIVE;
	decoder->blank_event = (struct event){ .facts = decoder->facts,
					       .notes = decoder->notes,
					       .outcome = OUTCOME_UNKNOWN };
	return decoder;
}

void decoder_set_extras(struct decoder *decoder, const struct output_options *output)
{
	decoder->shows_environment = output->shows_environment;
	if (!fd_choice_is_empty(&output->dumped_reads) ||
	    !fd_choice_is_empty(&output->dumped_writes))
		decoder->dumping = output;
}

bool decoder_shows_environment(const struct decoder *decoder)
{
	return decoder->shows_environment;
}

void decoder_free(struct decoder *decoder)
{
	augmented_free(decoder->augmented);
	described_free(decoder->described);
	formats_free(decoder->formats);
	table_clear(&decoder->argument_types);
	demangler_clear(&decoder->demangler);
	free(decoder);
}

enum abi decoder_abi(const struct decoder *decoder)
{
	return decoder->abi;
}

const struct event *decode_record(struct decoder *decoder, const struct record *record)
{
	const struct event_kind *kind =
		record->type < RECORD_TYPES_MAX ? event_kinds[record->type] : NULL;
	struct event *event = &decoder->event;

	if (!kind || record->size < kind->least_size)
		return NULL;
	*event = decoder->blank_event;
	event->kind = kind;
	event->record = record;
	event->began = record->time;
	values_reset(decoder);
	decoder->records_seen++;
	decoder->call = NULL;
	decoder->abi = decoder->native_abi;
	decoder->chunks = decoder->chunks_end = decoder->cursor = (const u8 *)record;
	return !kind->decode || kind->decode(decoder, record) ? event : NULL;
}
