/* The input of the `records` and `types` targets: a mode in a word of its own, and then records. */
#ifndef AUGTRACE_FUZZ_RECORD_STREAM_H
#define AUGTRACE_FUZZ_RECORD_STREAM_H

#include "harness.h"

#define STREAM_HEAD_SIZE 8

void present_stream(const struct options *options, struct view input);

/* Changes one part, and keeps the sizes around it right. The mode stays below `mode_count`. */
size_t mutate_stream(u8 *data, size_t size, size_t room, unsigned int seed, u8 mode_count);

#endif
