/* Ways of writing a number in strace's text that several families share. */
#ifndef AUGTRACE_BEAUTIFIERS_SPELLINGS_H
#define AUGTRACE_BEAUTIFIERS_SPELLINGS_H

#include "planner.h"

/* For a group whose members are the fields of one word, which -X spells one by one. */
extern const struct idiom joined_by_bars;

/* `show` emits that group. */
#define IN_PARTS(bytes, show, ...) INTEGER(bytes, show, .idiom = &joined_by_bars, __VA_ARGS__)

/* For a constant. One without a name is a bare number, and -X gives each in that base. */
extern const struct idiom name_or_hex, name_or_unsigned;

#define NAME_OR_HEX(type) WITH_IDIOM(&name_or_hex, type)
#define NAME_OR_UNSIGNED(type) WITH_IDIOM(&name_or_unsigned, type)

/* Copies what `copied` would, and shows it as `shown`. */
#define COPIED_AS(copied, shown) \
	TYPE(.kind = TYPE_CUSTOM, .noun = "struct", .target = copied, .other = shown, \
	     .plan = plan_target, .decode = decode_other)

void plan_target(struct planner *planner, const struct type *type, struct location location);
void decode_other(struct decoder *decoder, const struct type *type, const struct place *place);

#endif
