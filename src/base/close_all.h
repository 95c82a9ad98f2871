/* For a child that does not exec: whoever reads our output must see its end when augtrace exits. */
#ifndef AUGTRACE_BASE_CLOSE_ALL_H
#define AUGTRACE_BASE_CLOSE_ALL_H

#include <stddef.h>

/* Sorts those that it keeps. Any may be -1. */
void close_all_but(int *kept, size_t count);

#endif
