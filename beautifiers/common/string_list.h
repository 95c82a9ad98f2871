/* Strings that follow each other, each ending in a NUL. */
#ifndef AUGTRACE_BEAUTIFIERS_STRING_LIST_H
#define AUGTRACE_BEAUTIFIERS_STRING_LIST_H

#include "decoder.h"

/* Emits the string that begins `bytes`, and returns what follows it. */
struct view emit_first_string(struct decoder *decoder, struct view bytes);

/* Emits an array of `count` strings, which is marked as cut if `bytes` holds fewer. */
void emit_string_list(struct decoder *decoder, struct view bytes, u64 count);

#endif
