/* What the classes of syscalls are called on the command line. */
#ifndef AUGTRACE_CLI_CLASSES_H
#define AUGTRACE_CLI_CLASSES_H

#include <stddef.h>

struct class_name {
	/* With its percent signs. */
	const char *name;
	/* A call is in the class if it has any of these bits of enum syscall_class. */
	unsigned int mask;
	const char *description;
};

extern const struct class_name class_names[];
extern const size_t class_name_count;

/* Ignores letter case. Returns NULL after one line if there is no such class. */
const struct class_name *class_lookup(const char *name);

#endif
