/* The families of generic netlink. */
#ifndef AUGTRACE_BEAUTIFIERS_GENERIC_H
#define AUGTRACE_BEAUTIFIERS_GENERIC_H

#include "decoder.h"

struct family_commands {
	const char *name;
	/* The answers are NULL where a number does not tell which command it is. */
	const struct names *requests, *answers;
};

/* The name may end in a NUL. Returns NULL if its commands are not known. */
const struct family_commands *commands_of_family(struct view name);

#endif
