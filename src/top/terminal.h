/*
 * The controlling terminal. A child process puts it back as it was even if augtrace is killed, and
 * then shows the messages that would have been lost with the screen.
 */
#ifndef AUGTRACE_TOP_TERMINAL_H
#define AUGTRACE_TOP_TERMINAL_H

#include <stdio.h>
#include <sys/types.h>

/* All zeroes is one that is not open. */
struct terminal {
	FILE *file;
	pid_t keeper;
	/* The keeper acts when the first is closed. The second is our standard error as it was. */
	int lifeline, errors;
};

/* Returns 0 or -1. Either way it is to be closed. */
int terminal_open(struct terminal *terminal);
void terminal_close(struct terminal *terminal);

#endif
