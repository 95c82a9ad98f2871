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

/*
 * For an ENUM() whose table has a word for `unknown` values, and whose numbers are decimal. The
 * second always has the number, and the name in a comment.
 */
extern const struct idiom name_or_decimal, decimal_and_name;

#define IN_DECIMAL(type) WITH_IDIOM(&name_or_decimal, type)
#define DECIMAL_AND_NAME(type) WITH_IDIOM(&decimal_and_name, type)

void show_field_and_flags(struct decoder *decoder, const struct type *type, u64 number);

/* A constant from `table` in `bits`, and then the other bits: `flags` names them, or is NULL. */
#define FIELD_AND_FLAGS(bytes, bits, table, flags) \
	IN_PARTS(bytes, show_field_and_flags, .length.mask = (bits), .names = &(table), \
		 .context = (flags))

void show_fd_or_0(struct decoder *decoder, const struct type *type, u64 number);

/* 0 means that there is no fd, though strace names it all the same. */
#define FD_OR_0 INTEGER(4, show_fd_or_0, .traits = TRAIT_SIGNED | TRAIT_FD, .noun = "fd")

/* An argument of which strace shows only the register. */
#define RAW_IN_STRACE(type) IN_STRACE(type, HEX(WORD))
/* A pointer of 64 bits, of which it shows only the address. */
#define NOT_FOLLOWED(pointer) IN_STRACE(pointer, ADDRESS_OF_WIDTH(8))

/* Copies what `copied` would, and shows it as `shown`. */
#define COPIED_AS(copied, shown) \
	TYPE(.kind = TYPE_CUSTOM, .noun = "struct", .target = copied, .other = shown, \
	     .plan = plan_target, .decode = decode_other)

void plan_target(struct planner *planner, const struct type *type, struct location location);
void decode_other(struct decoder *decoder, const struct type *type, const struct place *place);

#endif
