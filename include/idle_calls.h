#ifndef AUGTRACE_IDLE_CALLS_H
#define AUGTRACE_IDLE_CALLS_H

/* The calls and operations that a program makes when it has nothing to do. They end in NULL. */
extern const char *const idle_calls[];

#endif
