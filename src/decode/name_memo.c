/* Remembers searches in long tables of names, such as the hundreds of ioctls. */
#include "decode/state.h"

#define SHORT_TABLE 8

const struct name *decoder_find_name(struct decoder *decoder, const struct names *names, u64 value,
				     u64 mask)
{
	struct name_memo *memo;

	if (!names || (!names->more && names->count <= SHORT_TABLE))
		return names_find(names, decoder->abi, value, mask);
	memo = &decoder->name_memos[(((uintptr_t)names ^ value) * GOLDEN_RATIO >> 32) % NAME_MEMOS];
	if (memo->names != names || memo->value != value || memo->mask != mask ||
	    memo->abi != decoder->abi)
		*memo = (struct name_memo){ names, value, mask, decoder->abi,
					    names_find(names, decoder->abi, value, mask) };
	return memo->found;
}
