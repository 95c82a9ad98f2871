/*
 * Names for flag bits and enum values.
 *
 * K_<NAME> macros come from beautifiers/constants/, which scripts/generate-constants writes.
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

struct name {
	const char *text;
	uint64_t value[ABI_COUNT];
	/* Nonzero for one value of a field of several bits inside a flags word. */
	uint64_t mask;
};

struct names {
	const struct name *list;
	size_t count;
};

/* clang-format off */

/* The constant prefix##name, shown without its prefix. */
#define NAME(prefix, name) { #name, { EACH_ABI(K_##prefix##name) }, 0 }
/* The same, as the value of the bits in `mask`; it is shown even when it is zero. */
#define NAME_IN(mask, prefix, name) { #name, { EACH_ABI(K_##prefix##name) }, mask }
/* A value that no header defines, or one shown under another name. */
#define NAME_AS(text, ...) { text, { EACH_ABI(__VA_ARGS__) }, 0 }
#define NAME_AS_IN(mask, text, ...) { text, { EACH_ABI(__VA_ARGS__) }, mask }

/* In a set of flags the first match takes its bits, so put a name of several bits first. */
#define NAMES(...) \
	{ (const struct name[]){ __VA_ARGS__ }, ARRAY_SIZE(((const struct name[]){ __VA_ARGS__ })) }

/* clang-format on */

#endif
