/* strace's command line, as the manual of strace 7.2 gives it. */
#ifndef AUGTRACE_CLI_STRACE_OPTIONS_H
#define AUGTRACE_CLI_STRACE_OPTIONS_H

#include "config/options.h"

/*
 * Like options_parse(). argv[0] is the name that strace's own messages start with. `taken` is how
 * many words were understood as options and their values.
 */
int strace_options_parse(struct options *options, int argc, char **argv, int *taken);

#endif
