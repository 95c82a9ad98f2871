/* Tells which command an ioctl's number stands for. */
#ifndef AUGTRACE_BEAUTIFIERS_IDENTIFY_H
#define AUGTRACE_BEAUTIFIERS_IDENTIFY_H

#include "ioctl/families.h"
#include "ioctl/uapi.h"

struct ioctl_identity {
	u32 number;
	/* The command of ours that it is. `name` is NULL if it is none of those. */
	struct ioctl_command own;
	/* The first release had a name for the number, and `released` is the type that it gave. */
	bool was_named;
	const struct type *released;
	/* What else it may be. */
	struct uapi_commands others;
};

/* For the call that is being decoded. */
void ioctl_identify(struct decoder *decoder, struct ioctl_identity *identity);

/* The command's name, or those that it may have with " or " between them; or NULL. */
const char *ioctl_name(struct decoder *decoder, const struct ioctl_identity *identity);

/* The name of the argument's type, if only the kernel's description has that; or NULL. */
const char *ioctl_described_type(struct decoder *decoder, const struct ioctl_identity *identity);

static inline bool family_may_have(const struct ioctl_family *family, u32 number)
{
	for (const char *letter = family->letters; *letter; letter++)
		if ((u8)*letter == COMMAND_LETTER(number))
			return true;
	return false;
}

#endif
