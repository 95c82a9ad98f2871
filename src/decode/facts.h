/* What a kind's decoder says of its event, besides the values. Facts are shown in this order. */
#ifndef AUGTRACE_DECODE_FACTS_H
#define AUGTRACE_DECODE_FACTS_H

#include "decode/event.h"

/* Each is for every format, until its `uses` are changed. `value` is NULL for true. */
struct fact *add_fact(struct decoder *decoder, const char *key, const struct value *value);
struct fact *add_number_fact(struct decoder *decoder, const char *key, enum value_kind kind,
			     u64 number);
/* The text may be any bytes. */
struct fact *add_text_fact(struct decoder *decoder, const char *key, struct view text);

/* For a fact that Perfetto already shows as the event's name. */
void add_name_fact(struct decoder *decoder, const char *key, const char *name);

/* For a name or a headline. The text lasts as long as the event. */
__attribute__((format(printf, 2, 3))) const char *decoder_format(struct decoder *decoder,
								 const char *format, ...);

/* The same for a text that may hold paths. A NUL follows it. */
__attribute__((format(printf, 2, 3))) struct view decoder_print(struct decoder *decoder,
								const char *format, ...);

void add_note(struct decoder *decoder, struct view text);
#define add_formatted_note(decoder, ...) add_note(decoder, decoder_print(decoder, __VA_ARGS__))

#endif
