/* The text of --help. */
#ifndef AUGTRACE_CLI_USAGE_H
#define AUGTRACE_CLI_USAGE_H

#include <stdio.h>

/* The caller flushes `out` and checks it for errors. */
void usage_print(FILE *out);

#endif
