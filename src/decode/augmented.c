#include "decode/augmented.h"

void augmented_describe(UNUSED struct decoder *decoder, UNUSED u32 augmenter,
			UNUSED struct view btf)
{
}

void augmented_free(UNUSED struct augmented *augmented)
{
}

void decode_augmented_arguments(struct decoder *decoder, const struct field *args,
				const struct place *places)
{
	decode_fields(decoder, args, places);
}
