/* The structs that hold a time. */
#ifndef AUGTRACE_BEAUTIFIERS_TIMES_H
#define AUGTRACE_BEAUTIFIERS_TIMES_H

#include "types.h"

/* The first and last have longs. The second is what 32-bit programs give the _time64 calls. */
extern const struct type timespec_type, timespec64_type, timeval_type;

void write_date_in_nanoseconds(struct strace_writer *writer, const struct value *time);
void write_date_in_microseconds(struct strace_writer *writer, const struct value *time);

/* A time that is a date and no duration: its seconds and their fraction, or seconds alone. */
#define DATE_NS(type) WRITTEN_BY(write_date_in_nanoseconds, type)
#define DATE_US(type) WRITTEN_BY(write_date_in_microseconds, type)
#define DATE(type) WRITTEN_AS("$:t", type)

/* A clockid_t: a fixed clock, the CPU time of a task, or the clock behind an fd. */
extern const struct type clock_id_type;
#define CLOCK_ID (&clock_id_type)

#endif
