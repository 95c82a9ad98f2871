/* Reads augtrace's own command line into the configuration. */
#ifndef AUGTRACE_CLI_OPTIONS_H
#define AUGTRACE_CLI_OPTIONS_H

#include "config/options.h"

/* Returns 0, or -1 after one line that says what is wrong. Needs catalog_init(). */
int options_parse(struct options *options, int argc, char **argv);
/* The same; `taken` is how many words were read as options, up to the one that is refused. */
int options_parse_counting(struct options *options, int argc, char **argv, int *taken);

#endif
