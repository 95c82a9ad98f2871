#include "clocks/times.h"

#define FRACTION WRITTEN_AS("$:u", LONG)

const struct type timespec_type = STRUCT_OF({ "tv_sec", LONG }, { "tv_nsec", FRACTION });

/* The kernel ignores the upper half of a 32-bit program's tv_nsec, which libc leaves unset. */
const struct type timespec64_type = STRUCT_OF({ "tv_sec", S64 }, { "tv_nsec", FRACTION },
					      { NULL, HIDDEN(BY_WORD_SIZE(BYTES(.max = 0), INT)) });

const struct type timeval_type = STRUCT_OF({ "tv_sec", LONG }, { "tv_usec", FRACTION });

static void write_date(struct strace_writer *writer, const struct value *time, int digits)
{
	const struct value *seconds = value_first(time), *fraction = value_next(seconds);

	strace_plain(writer, time);
	if (fraction)
		strace_date(writer, (s64)seconds->number, fraction->number, digits);
}

void write_date_in_nanoseconds(struct strace_writer *writer, const struct value *time)
{
	write_date(writer, time, 9);
}

void write_date_in_microseconds(struct strace_writer *writer, const struct value *time)
{
	write_date(writer, time, 6);
}
