/* Records through the decoder, into every renderer, total, filter and the flight recorder. */
#include "modes.h"
#include "record_stream.h"

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	const struct options *options = size ? options_of_mode(data[0]) : NULL;

	if (options)
		present_stream(options, (struct view){ data, size });
	return 0;
}

size_t LLVMFuzzerCustomMutator(u8 *data, size_t size, size_t room, unsigned int seed)
{
	return mutate_stream(data, size, room, seed, MODES);
}
