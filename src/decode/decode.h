/* Turns records into events. It is pure: the same records give the same events on any machine. */
#ifndef AUGTRACE_DECODE_DECODE_H
#define AUGTRACE_DECODE_DECODE_H

#include "config/options.h"
#include "decode/event.h"

#define RECORD_TYPES_MAX 64

/* By the type of the record; NULL for one that is not known. Only tests change it. */
extern const struct event_kind *event_kinds[RECORD_TYPES_MAX];

struct decoder *decoder_new(void);
void decoder_free(struct decoder *decoder);
/* It starts as SYNTAX_TEXT. */
void decoder_set_syntax(struct decoder *decoder, enum syntax syntax);
/* For --env and --dump. It borrows the options. */
void decoder_set_extras(struct decoder *decoder, const struct output_options *output);

/*
 * `record` is 8-byte aligned and has the size that its header gives; the rest of it may be
 * anything. Returns NULL for one that only describes others, is too short, or is of an unknown
 * type.
 */
const struct event *decode_record(struct decoder *decoder, const struct record *record);

#endif
