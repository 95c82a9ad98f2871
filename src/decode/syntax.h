/* What decoding does for one format alone: strace's idioms, and the forms that JSON keeps. */
#ifndef AUGTRACE_DECODE_SYNTAX_H
#define AUGTRACE_DECODE_SYNTAX_H

#include "decode/state.h"

const struct type *type_unwrapped(const struct decoder *decoder, const struct type *type,
				  const struct idiom **idiom);

/* As type_on(), for the decoder's syntax. It leaves the outermost idiom in `idiom`. */
static inline const struct type *type_shown(const struct decoder *decoder, const struct type *type,
					    const struct idiom **idiom)
{
	return type->kind >= TYPE_BY_ABI ? type_unwrapped(decoder, type, idiom) : type;
}

/* These two add what SYNTAX_STRACE needs to the value that began at `position`, if there is one. */
void annotate(struct decoder *decoder, size_t position, const struct type *type,
	      const struct place *place);
/* `target` is NULL if the value is only the pointer. */
void annotate_pointer(struct decoder *decoder, size_t position, const struct type *pointer,
		      const struct type *target, const struct idiom *idiom, u64 address);

void decode_deeper(struct decoder *decoder, const struct type *type, const struct place *place);

#endif
