/*
 * Enums with hundreds of names, the same on every ABI. Their tables hold no pointers, so that
 * nothing in them is relocated, or even paged in, until a trace meets one of their values.
 */
#ifndef AUGTRACE_BEAUTIFIERS_CODES_H
#define AUGTRACE_BEAUTIFIERS_CODES_H

#include "types.h"

struct named_code {
	u32 value;
	u8 prefix_length;
	char name[63];
};

struct codes {
	const struct named_code *list;
	size_t count;
	/* Has no entries, but strace's word for a value without a name. */
	struct names unknown;
	const struct codes *more;
};

/* clang-format off */
#define FIRST_OF(first, ...) first
#define ON_FIRST_ABI(...) FIRST_OF(__VA_ARGS__, 0)
#define CODE(prefix, name) { ON_FIRST_ABI(K_##prefix##name), sizeof(#prefix) - 1, #prefix #name }
#define CODES(table, word) .list = table, .count = ARRAY_SIZE(table), .unknown.unknown = word

#define CODE_OF_WIDTH(bytes, table, ...) \
	INTEGER(bytes, show_code, .context = &(table), .noun = "enum", __VA_ARGS__)
/* clang-format on */

/* NULL if the value has no name. */
const struct named_code *code_find(const struct codes *codes, u64 value);
void emit_code(struct decoder *decoder, const struct codes *codes, u64 value);
void show_code(struct decoder *decoder, const struct type *type, u64 number);

extern const struct codes key_codes, kvm_capabilities;
extern const struct codes pixel_formats, radio_formats, metadata_formats;
/* The first has those that strace lacks, and continues with the second. */
extern const struct codes video_controls, video_controls_in_strace;

#endif
