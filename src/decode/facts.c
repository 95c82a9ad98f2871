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
