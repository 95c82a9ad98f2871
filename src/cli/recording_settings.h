/* What the options of recording_options.h ask for. */
#ifndef AUGTRACE_CLI_RECORDING_SETTINGS_H
#define AUGTRACE_CLI_RECORDING_SETTINGS_H

#include <stdbool.h>

struct recording_options {
	/* The output is a recording. */
	bool records;
	/* From -i, or NULL. */
	const char *input;
};

#endif
