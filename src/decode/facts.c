#include "decode/facts.h"

#include <stdarg.h>
#include <stdio.h>

#include "decode/state.h"

#define FORMATTED_MAX 512

struct fact *add_fact(struct decoder *decoder, const char *key, const struct value *value)
{
	struct fact *fact = &decoder->facts[decoder->event.fact_count++];

	*fact = (struct fact){ key, value, .uses = FACT_FOR_JSON | FACT_FOR_PERFETTO };
	return fact;
}

struct fact *add_number_fact(struct decoder *decoder, const char *key, enum value_kind kind,
			     u64 number)
{
	struct fact *fact = add_fact(decoder, key, NULL);

	fact->scalar = (struct value){ .kind = kind, .number = number };
	fact->value = &fact->scalar;
	return fact;
}

struct fact *add_text_fact(struct decoder *decoder, const char *key, struct view text)
{
	struct fact *fact = add_number_fact(decoder, key, VALUE_STRING, 0);

	fact->scalar.text = text;
	return fact;
}

void add_name_fact(struct decoder *decoder, const char *key, const char *name)
{
	add_text_fact(decoder, key, text_view(name))->uses = FACT_FOR_JSON;
}

const char *decoder_format(struct decoder *decoder, const char *format, ...)
{
	char *text = decoder_scratch(decoder, FORMATTED_MAX);
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, FORMATTED_MAX, format, arguments);
	va_end(arguments);
	return text;
}

void add_note(struct decoder *decoder, struct view text)
{
	/* Once the scratch is full, each text overwrites the last. */
	if (decoder->event.note_count < NOTES_MAX && decoder->scratch_used < SCRATCH_SIZE)
		decoder->notes[decoder->event.note_count++] = text;
}

struct view decoder_print(struct decoder *decoder, const char *format, ...)
{
	char *text = decoder_scratch(decoder, 0);
	va_list arguments;
	size_t size;

	va_start(arguments, format);
	size = vsnprintf(text, SCRATCH_MAX, format, arguments);
	va_end(arguments);
	size = AT_MOST(size, SCRATCH_MAX - 1);
	decoder_scratch(decoder, size + 1);
	return (struct view){ (const u8 *)text, size };
}

const struct value *open_group(struct decoder *decoder, const char *label, enum value_kind kind)
{
	size_t index = decoder->count;

	emit_label(decoder, label);
	emit_open(decoder, kind);
	return decoder->count > index ? &decoder->values[index] : NULL;
}

void emit_named_number(struct decoder *decoder, const char *label, enum value_kind kind, u64 number)
{
	emit_label(decoder, label);
	emit_number(decoder, kind, number);
}

void emit_named_string(struct decoder *decoder, const char *label, struct view text)
{
	emit_label(decoder, label);
	emit_string(decoder, text, 0);
}
