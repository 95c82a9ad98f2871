/*
 * A tracer that aborts or crashes without a word would pass for its command's death. Want of memory
 * is the usual cause: libdw checks some allocations with assert(), and libtraceevent not at all.
 */
#ifndef AUGTRACE_BASE_CRASH_H
#define AUGTRACE_BASE_CRASH_H

/* From here on a crash says so. Failed assertions do without this. */
void crashes_announce(void);

#endif
