/* The options of recordings. Each function returns 0, or -1 after one line. */
#ifndef AUGTRACE_CLI_RECORDING_OPTIONS_H
#define AUGTRACE_CLI_RECORDING_OPTIONS_H

#include "cli/values.h"

int set_diff(struct options *options, struct option_value value);
int set_input(struct options *options, struct option_value value);

/* After the last option. It refuses those that mean nothing with -i, or with `record`. */
int settle_recording(struct options *options);

#endif
