/*
 * Names for flag bits and enum values.
 *
 * K_<NAME> macros come from the constants/ beside each file, which scripts/generate-constants
 * writes. Each is one number, or four (in the order of enum abi) where the ABIs differ.
 */
#ifndef AUGTRACE_NAMES_H
#define AUGTRACE_NAMES_H

#include <stddef.h>
#include <stdint.h>

#include "abi.h"

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))

/* Stands for a constant on an ABI that lacks it. */
#define ABSENT 0xab5e27ab5e27ab5eULL

#define FIRST_FOUR(a, b, c, d, ...) a, b, c, d
#define EACH_ABI(...) FIRST_FOUR(__VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, 0)

struct type;

struct name {
	const char *text;
	uint64_t value[ABI_COUNT];
	/* Nonzero for one value of a field of several bits inside a flags word. */
	uint64_t mask;
	/* What SWITCH() decodes when its selector has this value. */
	const struct type *type;
	/* The full name is the string that starts this many bytes before `text`. */
	uint32_t full_offset;
};

struct names {
	const struct name *list;
	size_t count;
	/* A further table to search, so that each subsystem can keep its own. */
	const struct names *more;
	/*
	 * For strace's text. What it calls a value without a name, if that is not the first name's
	 * prefix and "???"; it may be empty. And its order of flags, if that is not the table's:
	 * ASCENDING, or short names with spaces between them, where "*" stands for all others.
	 */
	const char *unknown, *order;
};

/* clang-format off */

#define NAME_ENTRY(spelling, offset, mask, type, ...) \
	{ &(spelling)[offset], { EACH_ABI(__VA_ARGS__) }, mask, type, offset }
#define NAME_PREFIXED(prefix, text, mask, type, ...) \
	NAME_ENTRY(prefix text, sizeof(prefix) - 1, mask, type, __VA_ARGS__)

/* The constant prefix##name. Our own text shows it without its prefix. */
#define NAME(prefix, name) NAME_PREFIXED(#prefix, #name, 0, NULL, K_##prefix##name)
/* The same, as the value of the bits in `mask`; it is shown even when it is zero. */
#define NAME_IN(mask, prefix, name) NAME_PREFIXED(#prefix, #name, mask, NULL, K_##prefix##name)
/* A command, with the type of the argument that it takes. */
#define NAME_WITH(prefix, name, type) NAME_PREFIXED(#prefix, #name, 0, type, K_##prefix##name)
/* The same for a value that no header defines, or one whose short name is not its last part. */
#define NAME_SPELLED(full, text, ...) NAME_SPELLED_IN(0, full, text, __VA_ARGS__)
#define NAME_SPELLED_IN(mask, full, text, ...) \
	NAME_ENTRY(full "\0" text, sizeof(full), mask, NULL, __VA_ARGS__)
#define NAME_SPELLED_WITH(full, text, value, type) \
	NAME_ENTRY(full "\0" text, sizeof(full), 0, type, value)
/* A value that has only one spelling. */
#define NAME_AS(text, ...) NAME_ENTRY(text, 0, 0, NULL, __VA_ARGS__)
#define NAME_AS_IN(mask, text, ...) NAME_ENTRY(text, 0, mask, NULL, __VA_ARGS__)
#define NAME_AS_WITH(text, value, type) NAME_ENTRY(text, 0, 0, type, value)
/* An entry of a table that only SWITCH() uses. */
#define CASE(value, type) { NULL, { EACH_ABI(value) }, 0, type, 0 }

/* In a set of flags the first match takes its bits, so put a name of several bits first. */
#define NAMES(...) { NAME_ENTRIES(__VA_ARGS__) }
#define NAMES_THEN(further, ...) { NAME_ENTRIES(__VA_ARGS__), .more = further }
/* For a table that sets more: { NAME_ENTRIES(...), .unknown = "?_OK" } */
#define NAME_ENTRIES(...) \
	.list = (const struct name[]){ __VA_ARGS__ }, \
	.count = ARRAY_SIZE(((const struct name[]){ __VA_ARGS__ }))
#define ASCENDING ""

/* clang-format on */

/* The first entry for `value`, comparing only the bits in `mask`; or NULL. */
const struct name *names_find(const struct names *names, enum abi abi, uint64_t value,
			      uint64_t mask);

#endif
