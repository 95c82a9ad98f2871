/* The names of the errors that calls return, the kernel's own among them. */
#ifndef AUGTRACE_BASE_ERRORS_H
#define AUGTRACE_BASE_ERRORS_H

#include <stdbool.h>

#define ERESTARTSYS 512
#define ERESTARTNOINTR 513
#define ERESTARTNOHAND 514
#define ERESTART_RESTARTBLOCK 516

struct error {
	/* Both are NULL for a number that has no name. */
	const char *name, *text;
	/* The kernel will run the call again, or turn the result into EINTR. */
	bool restarts;
};

struct error error_by_number(int number);

#endif
