/* The families of ioctl commands that have types. docs/adding-a-syscall.md tells how to add one. */
#ifndef AUGTRACE_BEAUTIFIERS_FAMILIES_H
#define AUGTRACE_BEAUTIFIERS_FAMILIES_H

#include "types.h"

struct ioctl_command {
	const char *name;
	/* Of the argument; NULL if it has none of ours. */
	const struct type *type;
};

struct ioctl_family {
	/* Each _IOC_TYPE() that its commands have, as a character. */
	const char *letters;
	/* Commands that need no more than their number says to copy. They cost no plan. */
	struct names sized;
	/*
	 * The others: their number has no size or the wrong direction, or their argument leads to
	 * an fd, a pid or more memory.
	 */
	struct names planned;
	/* The commands whose result is more than a number. */
	struct names results;
	/* Finds a command with parameters in its number, which must be like one of `sized`. */
	bool (*match)(struct decoder *decoder, u32 number, struct ioctl_command *command);
};

#define IOCTL_FAMILIES_MAX 64

/* Ends with NULL. */
extern const struct ioctl_family *const ioctl_families[];

/* For a length: the size in the command's number, as in CHARS(SIZE_IN_COMMAND, .max = 256). */
#define SIZE_IN_COMMAND .of = "cmd", .shift = 16, .mask = 0x3fff

/* For an argument that strace does not decode. */
extern const struct type opaque_argument;
/* The same, for a command whose letter is of no family that strace decodes. */
extern const struct type argument_in_hex;
#define OPAQUE_TO_STRACE(type) IN_STRACE(type, &opaque_argument)
#define OPAQUE_NAME(name, type) NAME_PREFIXED("", #name, 0, OPAQUE_TO_STRACE(type), K_##name)

#endif
