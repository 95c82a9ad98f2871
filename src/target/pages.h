/* Reads another process's memory, but asks for no page that a program or a server must supply. */
#ifndef AUGTRACE_TARGET_PAGES_H
#define AUGTRACE_TARGET_PAGES_H

#include <sys/types.h>

#include "integers.h"

/* As peek_memory(), but it can wait for the process's locks. */
size_t pages_read(int proc, pid_t tid, u8 *to, size_t size, u64 address);

#endif
