/* What the calls that wait on fds have in common. strace puts their outputs after the result. */
#ifndef AUGTRACE_BEAUTIFIERS_WAITS_H
#define AUGTRACE_BEAUTIFIERS_WAITS_H

#include "clocks/timeout.h"
#include "signals/signals.h"

/* strace follows the pointer if the size is from that of a word to that of the set. */
#define SIGNAL_MASK_OF(size) \
	IN_STRACE(IN(&sigset_type), BY_WORD_SIZE(SWITCH(size, mask_sizes_64, ADDRESS), \
						 SWITCH(size, mask_sizes_32, ADDRESS)))

extern const struct names mask_sizes_64, mask_sizes_32;

extern const struct names poll_events;

/* For an argument that the call changes: what it was before. */
extern const struct idiom input_only;

#define TIMEOUT(time) WITH_IDIOM(&input_only, COUNTED_DOWN(time))

/* What the call left in such an argument, or NULL if that is not known. */
const struct value *value_left(const struct value *change);

/* The remarks in parentheses after a result. `count` says how many there have been. */
void begin_remark(struct strace_writer *writer, int *count, const char *text);
/* Adds the time that is left, if the call has such an argument, and ends them. */
void end_remarks(struct strace_writer *writer, int count, const struct value *timeout);

/* Writes the number of a result. Returns false if it was 0, of which there is no more to say. */
bool write_ready_count(struct strace_writer *writer, const struct value *result);

#endif
