/* Tells whose command line this is, augtrace's or strace's, and reads it. */
#ifndef AUGTRACE_CLI_COMMAND_LINE_H
#define AUGTRACE_CLI_COMMAND_LINE_H

#include "config/options.h"

/* Returns 0, or an exit status after one line. It may change argv. Needs catalog_init(). */
int command_line_parse(struct options *options, int argc, char **argv);

#endif
