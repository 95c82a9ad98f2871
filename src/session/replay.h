/* augtrace -i: presents the records of a recording. */
#ifndef AUGTRACE_SESSION_REPLAY_H
#define AUGTRACE_SESSION_REPLAY_H

#include <stdio.h>

#include "config/options.h"

/* Returns augtrace's exit status. */
int replay_run(const struct options *options);

/*
 * The same from any stream, such as fmemopen() gives a fuzzer, and without touching the process's
 * signals or capabilities. `name` is for messages. Returns 0, or -1 after one line.
 */
int replay_stream(const struct options *options, FILE *file, const char *name);

#endif
