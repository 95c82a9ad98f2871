/* The text of --help. */
#ifndef AUGTRACE_CLI_USAGE_H
#define AUGTRACE_CLI_USAGE_H

#include <stdbool.h>
#include <stdio.h>

/* The caller flushes `out` and checks it for errors. */
void usage_print(FILE *out);
void usage_print_strace(FILE *out);
void version_print(FILE *out, bool like_strace);

#endif
