/*
 * The types that a recording brings along: an augmenter's BTF, the BTF of syscalls without a row,
 * and tracepoint formats. Each seed is a description and a record that needs it.
 */
#include <stdlib.h>

#include "modes.h"
#include "record_stream.h"

/* A description counts only for a call without a row. tests/fuzz/record hides the same calls. */
__attribute__((constructor)) static void hide_rows(void)
{
	setenv("AUGTRACE_HIDE", "mkdirat,truncate,fsetxattr,getcwd,prlimit64,openat2,writev", true);
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	if (size && data[0] < PLAIN_MODES)
		present_stream(options_of_mode(data[0]), (struct view){ data, size });
	return 0;
}

size_t LLVMFuzzerCustomMutator(u8 *data, size_t size, size_t room, unsigned int seed)
{
	return mutate_stream(data, size, room, seed, PLAIN_MODES);
}
