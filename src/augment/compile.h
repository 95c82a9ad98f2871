/* Runs clang on an augmenter. */
#ifndef AUGTRACE_AUGMENT_COMPILE_H
#define AUGTRACE_AUGMENT_COMPILE_H

#include <stdbool.h>
#include <sys/types.h>

/*
 * Finds clang, puts its name in argv[0] and starts it. `output` gets its standard output, and its
 * errors too if `quiet`. Returns 0 or an errno, and says nothing.
 */
int clang_start(pid_t *pid, const char **argv, int output, bool quiet);

/* Returns an fd for the object, or -1 after saying why. clang's own messages go to standard error.
 */
int augmenter_compile(const char *path, bool verbose);

#endif
