/* What the targets share: their options, and the judging of what augtrace wrote and said. */
#ifndef AUGTRACE_FUZZ_HARNESS_H
#define AUGTRACE_FUZZ_HARNESS_H

#include "config/options.h"
#include "decoder.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const u8 *data, size_t size);
size_t LLVMFuzzerCustomMutator(u8 *data, size_t size, size_t room, unsigned int seed);
size_t LLVMFuzzerMutate(u8 *data, size_t size, size_t room);

/* Aborts with the promise that was broken, unless it holds. */
void require(bool holds, const char *promise);

/* Those of a replay into memory; NULL if modes.h has no such mode. */
const struct options *options_of_mode(u8 mode);

/* Judges what the last replay wrote. */
void check_output(const struct options *options);

/* Judges the messages since the last call, and returns how many there were. */
size_t check_messages(void);

#endif
