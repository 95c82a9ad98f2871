#include "augment/word_size.h"

#define DEPTH_MAX 64
#define STEPS_MAX 65536

struct inquiry {
	const struct btf *btf;
	u32 steps;
};

static bool type_differs(struct inquiry *inquiry, u32 id, int depth);

/* i386 aligns 64-bit numbers to four bytes, so it would close a gap of four or more. */
static bool is_wide_gap(u64 from_bit, u64 to_bit)
{
	const enum abi compat = ABI_COMPAT;

	return compat == ABI_I386 && to_bit >= from_bit + 32;
}

static bool members_differ(struct inquiry *inquiry, const struct btf_type *type, int depth)
{
	u64 end = 0;

	for (unsigned int i = 0; i < btf_vlen(type); i++) {
		u32 id = btf_members(type)[i].type, offset = btf_member_bit_offset(type, i);
		u64 bits =
			btf_member_bitfield_size(type, i) ?: 8ULL * btf_size_of(inquiry->btf, id);

		if (is_wide_gap(end, offset) || type_differs(inquiry, id, depth + 1))
			return true;
		if (offset + bits > end)
			end = offset + bits;
	}
	return is_wide_gap(end, 8ULL * type->size);
}

static bool type_differs(struct inquiry *inquiry, u32 id, int depth)
{
	const struct btf_type *type = btf__type_by_id(inquiry->btf, id);
	const char *name = btf__name_by_offset(inquiry->btf, type->name_off);

	if (depth > DEPTH_MAX || inquiry->steps++ > STEPS_MAX || btf_is_ptr(type))
		return true;
	/* uint64_t and its like are longs here, but keep their size everywhere. */
	if (btf_is_typedef(type) && strstr(name, "64") &&
	    btf_is_int(btf_bare_type(inquiry->btf, id)))
		return false;
	if (btf_is_typedef(type) || btf_is_mod(type))
		return type_differs(inquiry, type->type, depth + 1);
	if (btf_is_array(type))
		return type_differs(inquiry, btf_array(type)->type, depth + 1);
	if (btf_is_composite(type))
		return members_differ(inquiry, type, depth);
	return (btf_is_int(type) || btf_is_float(type)) && strstr(name, "long") &&
	       !strstr(name, "long long");
}

bool differs_in_32_bits(const struct btf *btf, u32 id)
{
	return type_differs(&(struct inquiry){ .btf = btf }, id, 0);
}
