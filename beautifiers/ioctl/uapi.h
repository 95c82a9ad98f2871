/* Every ioctl command in the kernel's uapi headers. */
#ifndef AUGTRACE_BEAUTIFIERS_UAPI_H
#define AUGTRACE_BEAUTIFIERS_UAPI_H

#include "abi.h"
#include "value.h"

#define COMMAND_SIZE_BITS 0x3fff0000U
#define COMMAND_SIZE(number) (((number)&COMMAND_SIZE_BITS) >> 16)
#define COMMAND_LETTER(number) ((u8)((number) >> 8))

struct uapi_command {
	const char *name;
	/* Such as "linux/fs". */
	const char *header;
	/* The C type that its size is that of, without "struct"; or empty. */
	const char *type;
	/* The size is a parameter of its name, as in HIDIOCGRAWNAME(256). */
	bool has_any_size;
};

/* Twice as many as share any number today. */
#define NAMESAKES_MAX 24

struct uapi_commands {
	size_t count;
	struct uapi_command list[NAMESAKES_MAX];
};

/* Gives the commands that have this number, in the order of their names. */
void uapi_find(enum abi abi, u32 number, struct uapi_commands *found);

/* Whether the command is known to be meant for what `file` is open on. That may be NULL. */
bool command_suits(const struct uapi_command *command, const struct open_file *file);

#endif
