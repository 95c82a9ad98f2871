/* Errors as people name them. */
#ifndef AUGTRACE_CLI_FILTER_ERRNOS_H
#define AUGTRACE_CLI_FILTER_ERRNOS_H

#include "cli/values.h"

/*
 * Takes one name or number, and sets its bit among RESULT_BITS. EINTR also sets those of the
 * kernel's codes that become EINTR on the way to the program. Returns 0, or -1 after one line.
 */
int parse_errno(struct option_value value, uint8_t *bits);

#endif
