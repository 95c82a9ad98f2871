/* Reads the command line into the configuration. */
#ifndef AUGTRACE_CLI_OPTIONS_H
#define AUGTRACE_CLI_OPTIONS_H

#include "config/options.h"

/* Returns 0, or -1 after one line that says what is wrong. Needs catalog_init(). */
int options_parse(struct options *options, int argc, char **argv);
void options_free(struct options *options);

#endif
