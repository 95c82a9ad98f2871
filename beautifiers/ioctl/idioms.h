/* What strace's text of several families of ioctls has in common. */
#ifndef AUGTRACE_BEAUTIFIERS_IOCTL_IDIOMS_H
#define AUGTRACE_BEAUTIFIERS_IOCTL_IDIOMS_H

#include "types.h"

struct two_lists {
	struct idiom idiom;
	const char *given, *filled, *output;
};

void write_two_lists(struct strace_writer *writer, const struct value *value,
		     const struct two_lists *lists);
void write_given_then_filled(struct strace_writer *writer, const struct value *value);

/* A struct that is written with one list of members, and with another if it has `output`. */
#define GIVEN_THEN_FILLED(given, filled, output, type) \
	WITH_IDIOM((&(const struct two_lists){ \
			   { .write = write_given_then_filled }, given, filled, output } \
			     .idiom), \
		   type)

void decode_terminated(struct decoder *decoder, const struct type *type, const struct place *place);

/* Text in an array whose last byte strace takes for a NUL. */
#define TERMINATED(size) \
	IN_STRACE(CHARS(.max = (size)), WRITTEN_AS("$:w", CUSTOM(decode_terminated, .max = (size))))

/* Writes all of an array under -v, and else `limit` elements. */
void write_elements(struct strace_writer *writer, const struct value *array, u32 limit);
void write_abbreviated(struct strace_writer *writer, const struct value *array);

/* An array of a fixed size, which strace still cuts at -s. */
#define ABBREVIATED(array) WRITTEN_BY(write_abbreviated, array)

/* A member that is only an input in our text, and that strace also shows afterwards. */
#define GIVEN_AND_FILLED(type) IN_STRACE(CLOBBERED(type), CHANGED(type))

#endif
