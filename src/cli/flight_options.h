/* The options of the flight recorder. Each function returns 0, or -1 after one line. */
#ifndef AUGTRACE_CLI_FLIGHT_OPTIONS_H
#define AUGTRACE_CLI_FLIGHT_OPTIONS_H

#include "cli/values.h"

int add_trigger(struct options *options, struct option_value value);
int set_before(struct options *options, struct option_value value);
int set_after(struct options *options, struct option_value value);

/* After settle_filters(), since a trigger that the filters hide could never fire. */
int settle_flight(struct options *options);

#endif
