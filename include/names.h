/*
 * Names for flag bits and enum values.
 *
 * K_<NAME> macros come from the constants/ beside each file, which scripts/generate-constants writes.
 * Each is one number, or four (in the order of enum abi) where the ABIs differ.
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
};

struct names {
	const struct name *list;
	size_t count;
	/* A further table to search, so that each subsystem can keep its own. */
	const struct names *more;
};

/* clang-format off */

/* The constant prefix##name, shown without its prefix. */
#define NAME(prefix, name) { #name, { EACH_ABI(K_##prefix##name) }, 0, NULL }
/* The same, as the value of the bits in `mask`; it is shown even when it is zero. */
#define NAME_IN(mask, prefix, name) { #name, { EACH_ABI(K_##prefix##name) }, mask, NULL }
/* A command, with the type of the argument that it takes. */
#define NAME_WITH(prefix, name, type) { #name, { EACH_ABI(K_##prefix##name) }, 0, type }
/* A value that no header defines, or one shown under another name. */
#define NAME_AS(text, ...) { text, { EACH_ABI(__VA_ARGS__) }, 0, NULL }
#define NAME_AS_IN(mask, text, ...) { text, { EACH_ABI(__VA_ARGS__) }, mask, NULL }
#define NAME_AS_WITH(text, value, type) { text, { EACH_ABI(value) }, 0, type }
/* An entry of a table that only SWITCH() uses. */
#define CASE(value, type) { NULL, { EACH_ABI(value) }, 0, type }

/* In a set of flags the first match takes its bits, so put a name of several bits first. */
#define NAMES(...) NAMES_THEN(NULL, __VA_ARGS__)
#define NAMES_THEN(more, ...) { \
	(const struct name[]){ __VA_ARGS__ }, \
	ARRAY_SIZE(((const struct name[]){ __VA_ARGS__ })), \
	more \
}

/* clang-format on */

/* The first entry for `value`, comparing only the bits in `mask`; or NULL. */
const struct name *names_find(const struct names *names, enum abi abi, uint64_t value,
			      uint64_t mask);

#endif
