/* The options of recordings and the flight recorder. Each returns 0, or -1 after one line. */
#ifndef AUGTRACE_CLI_RECORDING_OPTIONS_H
#define AUGTRACE_CLI_RECORDING_OPTIONS_H

#include "cli/values.h"

int set_input(struct options *options, struct option_value value);
int add_trigger(struct options *options, struct option_value value);
int set_before(struct options *options, struct option_value value);
int set_after(struct options *options, struct option_value value);

/* After the last option. */
int settle_recording(struct options *options);

#endif
