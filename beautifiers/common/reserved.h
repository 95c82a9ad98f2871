/* Memory that should be zero, and explains a refusal when it is not. */
#ifndef AUGTRACE_BEAUTIFIERS_RESERVED_H
#define AUGTRACE_BEAUTIFIERS_RESERVED_H

#include "types.h"

void decode_reserved(struct decoder *decoder, const struct type *type, const struct place *place);
void decode_zeroed(struct decoder *decoder, const struct type *type, const struct place *place);
void write_reserved_array(struct strace_writer *writer, const struct value *array);
void plan_zeroed(struct planner *planner, const struct type *type, struct location location);

/* clang-format off */

/* A member that is shown in an input, unless it is zero. Like PADDING(), it is not aligned. */
#define UNLESS_CLEAR(type, size) \
	TYPE(.kind = TYPE_CUSTOM, .decode = decode_reserved, .target = type, .length.max = (size))
#define RESERVED_AS(name, type, size) { name, UNLESS_CLEAR(type, size) }
#define RESERVED(name, bytes) RESERVED_AS(name, HEX(bytes), bytes)
/* One that strace's text always has. */
#define RESERVED_BUT_WRITTEN(name, bytes) \
	{ name, IN_STRACE(UNLESS_CLEAR(HEX(bytes), bytes), HEX(bytes)) }
#define RESERVED_ARRAY(name, bytes, count) \
	RESERVED_AS(name, WRITTEN_BY(write_reserved_array, ARRAY(HEX(bytes), .max = (count))), (bytes) * (count))

/* Like OUT(), for a struct that the kernel fills only if it is all zero. If not, it is shown. */
#define OUT_ZEROED(type) \
	TYPE(.kind = TYPE_CUSTOM, .noun = "struct", .decode = decode_zeroed, .plan = plan_zeroed, \
	     .target = type)

/* clang-format on */

#endif
