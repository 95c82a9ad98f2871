#include "describe/btf_enum.h"

#include <stdio.h>

#define UNNAMED_BITS_SIZE sizeof("|0xffffffffffffffff")

struct enumerator {
	/* NULL if it cannot be used. */
	const char *name;
	u64 value;
};

static struct enumerator enumerator_at(const struct btf *btf, const struct btf_type *type, u32 i,
				       u32 bits)
{
	bool wide = btf_is_enum64(type);
	u64 value = wide ? btf_enum64_value(&btf_enum64(type)[i]) : (u64)(s64)btf_enum(type)[i].val;
	const char *name = btf__name_by_offset(btf, wide ? btf_enum64(type)[i].name_off :
							   btf_enum(type)[i].name_off);
	/* Before clang 15, BTF kept only the low half of a 64-bit value. */
	bool is_known = wide || bits <= 32 || value;

	return (struct enumerator){ is_known && is_identifier(name) ? name : NULL,
				    low_bits(value, bits) };
}

static bool is_one_bit(u64 value)
{
	return __builtin_popcountll(value) == 1;
}

static bool is_called_flags(const struct btf *btf, u32 id)
{
	return strcasestr(btf__name_by_offset(btf, btf__type_by_id(btf, id)->name_off), "flag") ||
	       strcasestr(btf__name_by_offset(btf, btf_bare_type(btf, id)->name_off), "flag");
}

/*
 * C does not say whether an enum is of flags. In a list of choices, as 0 1 2 or 1 2 3 4, every
 * value is one more than the last; in a set of flags, most are single bits.
 */
static bool is_of_flags(const struct btf *btf, u32 id, u32 bits)
{
	const struct btf_type *type = btf_bare_type(btf, id);
	u32 count = btf_vlen(type), single_bits = 0, successors = 0, others = 0;
	u64 last = 0, named = 0, used = 0;

	for (u32 i = 0; i < count; i++) {
		u64 value = enumerator_at(btf, type, i, bits).value;

		single_bits += is_one_bit(value);
		others += value && !is_one_bit(value);
		successors += i && value == last + 1;
		named |= is_one_bit(value) ? value : 0;
		used |= value;
		last = value;
	}
	/* Unions of the flags speak against it less than values with bits of their own. */
	if (used != named)
		others *= 2;
	return is_called_flags(btf, id) ||
	       (single_bits >= 2 && single_bits > others && (count == 2 || successors + 1 < count));
}

/* As one word, since in JSON an enum is a string whatever its value. Returns NULL for no names. */
static const char *flags_in(struct decoder *decoder, const struct btf *btf,
			    const struct btf_type *type, u64 number, u32 bits)
{
	char text[SCRATCH_MAX];
	size_t size = 0;

	for (u32 i = 0;
	     i < btf_vlen(type) && size + LABEL_MAX + 1 + UNNAMED_BITS_SIZE <= sizeof(text); i++) {
		struct enumerator flag = enumerator_at(btf, type, i, bits);

		if (flag.name && is_one_bit(flag.value) && number & flag.value) {
			size += snprintf(text + size, sizeof(text) - size, "|%s", flag.name);
			number &= ~flag.value;
		}
	}
	if (!size)
		return NULL;
	if (number)
		size += snprintf(text + size, sizeof(text) - size, "|%#llx",
				 (unsigned long long)number);
	return memcpy(decoder_scratch(decoder, size), text + 1, size);
}

void decode_btf_enum(struct decoder *decoder, const struct btf *btf, u32 id, u64 number, u32 bits)
{
	const struct btf_type *type = btf_bare_type(btf, id);
	const char *word = NULL;

	for (u32 i = 0; i < btf_vlen(type) && !word; i++) {
		struct enumerator choice = enumerator_at(btf, type, i, bits);

		word = choice.value == number ? choice.name : NULL;
	}
	if (!word && is_of_flags(btf, id, bits))
		word = flags_in(decoder, btf, type, number, bits);
	if (word)
		emit_word(decoder, word);
	else
		emit_number(decoder, VALUE_HEX, number);
}
