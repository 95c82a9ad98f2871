/* For the functions of types whose values hold others to any depth, such as netlink's. */
#ifndef AUGTRACE_NESTING_H
#define AUGTRACE_NESTING_H

#include "decoder.h"

/* Emits a value of `type`, which may refer by name to the members of the struct `header`. */
void decode_after_header(struct decoder *decoder, const struct type *header,
			 const struct place *header_place, const struct type *type,
			 const struct place *place);

/* Whether the open group is too deep to be shown, or found no room. Recursion must end here. */
bool emit_is_dropped(const struct decoder *decoder);

#endif
