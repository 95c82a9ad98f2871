/* Tells what a file is that was given in place of a recording. */
#ifndef AUGTRACE_RECORDING_FOREIGN_H
#define AUGTRACE_RECORDING_FOREIGN_H

#include <stddef.h>

#define FOREIGN_SAMPLE_SIZE 256

/* `start` is up to that much of the file, and then a NUL. Returns -1 after one line. */
int refuse_foreign_file(const char *name, const char *start, size_t size);

#endif
