/* --inject, and strace's -e inject and -e fault. Each returns 0, or -1 after one line. */
#ifndef AUGTRACE_CLI_INJECT_OPTIONS_H
#define AUGTRACE_CLI_INJECT_OPTIONS_H

#include "cli/values.h"

int add_injection(struct options *options, struct option_value value);
int add_fault(struct options *options, struct option_value value);

/* After the last option. */
int settle_injections(struct options *options);

#endif
