/* Errors and signals as people name them. */
#ifndef AUGTRACE_CLI_NAMED_VALUES_H
#define AUGTRACE_CLI_NAMED_VALUES_H

#include "cli/values.h"

/* Returns the errno that has this name or number, or -1 after one line. */
int parse_errno_number(struct option_value value);

/*
 * Takes one name or number, and sets its bit among RESULT_BITS. EINTR also sets those of the
 * kernel's codes that become EINTR on the way to the program. Returns 0, or -1 after one line.
 */
int parse_errno(struct option_value value, uint8_t *bits);

/* The same for a signal: it sets bit N - 1 for signal N. */
int parse_signal(const char *item, uint64_t *signals);

#endif
