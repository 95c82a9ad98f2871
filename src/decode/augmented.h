/* Decodes what augmenters attach, from their own BTF. */
#ifndef AUGTRACE_DECODE_AUGMENTED_H
#define AUGTRACE_DECODE_AUGMENTED_H

#include "decode/state.h"

/* Takes the bytes of a RECORD_AUGMENTER, which may be anything, and keeps a copy. */
void augmented_describe(struct decoder *decoder, u32 augmenter, struct view btf);
void augmented_free(struct augmented *augmented);

/* In place of decode_fields() on a call's arguments. */
void decode_augmented_arguments(struct decoder *decoder, const struct field *args,
				const struct place *places);

#endif
