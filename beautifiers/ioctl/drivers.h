/* Types that the drivers' families of ioctls share. */
#ifndef AUGTRACE_BEAUTIFIERS_DRIVERS_H
#define AUGTRACE_BEAUTIFIERS_DRIVERS_H

#include "decoder.h"
#include "ioctl/families.h"
#include "ioctl/idioms.h"
#include "planner.h"

void decode_unless_zero(struct decoder *decoder, const struct type *type,
			const struct place *place);
void decode_latest(struct decoder *decoder, const struct type *type, const struct place *place);
void decode_both(struct decoder *decoder, const struct type *type, const struct place *place);
void plan_both(struct planner *planner, const struct type *type, struct location location);
void write_exchange(struct strace_writer *writer, const struct value *change);

/* For an array that -s shortens though its type gives its size. */
extern const struct idiom shortened_list;
/* The same as joined_by_bars, but one number under -X raw. */
extern const struct idiom parts_unless_raw;

bool call_succeeded(struct decoder *decoder);

/* clang-format off */

/* An array inside a struct, of which `.of` may say how much is used. */
#define LIST(type, ...) \
	TYPE(.kind = TYPE_ARRAY, .target = type, .idiom = &shortened_list, .length = { __VA_ARGS__ })

/* Unlike RESERVED(), it is shown in an output too. It is not aligned. */
#define UNLESS_ZERO(type, size) \
	TYPE(.kind = TYPE_CUSTOM, .decode = decode_unless_zero, .target = type, .length.max = (size))
#define SPARE(name, bytes, count) \
	{ name, UNLESS_ZERO(LIST(HEX(bytes), .max = (count)), (bytes) * (count)) }

/* A member as the call left it, or else as it was given. It is not aligned. */
#define LATEST(type, size) \
	TYPE(.kind = TYPE_CUSTOM, .decode = decode_latest, .target = type, .length.max = (size))

/* A TYPE_CUSTOM that takes the room of a pointer. */
#define WORD_SIZED(...) \
	BY_WORD_SIZE(TYPE(.kind = TYPE_CUSTOM, .width = 8, .length.max = 8, __VA_ARGS__), \
		     TYPE(.kind = TYPE_CUSTOM, .width = 4, .length.max = 4, __VA_ARGS__))
/* One pointer that is `input` to the kernel and `output` from it: "before => after". */
#define BOTH(input, output) \
	WORD_SIZED(.decode = decode_both, .plan = plan_both, .target = input, .other = output)

#define ON_SUCCESS(then, otherwise) IF_ANY("ret", 1ULL << 63, otherwise, then)

/* A struct in which the program sets a few members, and the kernel fills in the rest. */
#define QUERY(question, answer) ON_SUCCESS(INOUT(AFTER(answer)), IN(question))
/* The `members` that `question` has, of the `whole` struct that strace needs to read. */
#define QUESTION(question, members, whole) IN_STRACE(question, MEMBERS_AS(members ", >-", whole))

/*
 * What strace writes as "{before} => {after}", each being a list of the struct's members. The idiom
 * carries the two lists to its function.
 */
#define EXCHANGED(type, writer, before, after) \
	TYPE(.kind = TYPE_CHANGED, .target = type, \
	     .idiom = IDIOM(.write = writer, .members = (before), .text = (after)))
#define EXCHANGE(type, before, after) \
	INOUT(IN_STRACE(type, EXCHANGED(type, write_exchange, before, after)))

/* clang-format on */

#endif
