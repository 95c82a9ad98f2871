/* The options for what lies beyond syscalls: page faults and the kernel's functions. */
#ifndef AUGTRACE_CLI_DEPTH_OPTIONS_H
#define AUGTRACE_CLI_DEPTH_OPTIONS_H

#include "cli/values.h"
#include "config/options.h"

/* Each returns 0, or -1 after one line. */
int set_faults(struct options *options, struct option_value value);
int set_kernel_graph(struct options *options, struct option_value value);
int add_kernel_functions(struct options *options, struct option_value value);
int set_kernel_depth(struct options *options, struct option_value value);

/* Once all options are known. */
int settle_depth(struct options *options);

#endif
