/* ioctl itself, and the commands that no table knows. */
#include "ioctl/ioctl.h"

#include "decoder.h"
#include "row.h"

/* Constants from: asm/ioctls.h linux/fcntl.h linux/ioctl.h */
#include "constants/ioctl.h"

#define DIRECTION(bits) ((u32)(bits) << K__IOC_DIRSHIFT)
#define SIZE_BITS (K__IOC_SIZEMASK << K__IOC_SIZESHIFT)

static const struct names directions =
	NAMES(NAME(_IOC_, NONE), NAME(_IOC_, READ), NAME(_IOC_, WRITE));

static void show_command(struct decoder *decoder, const struct type *type, u64 number)
{
	const struct name *name = decoder_find_name(decoder, type->names, number, UINT32_MAX);

	if (name) {
		emit_word(decoder, name->text);
		return;
	}
	emit_open(decoder, VALUE_STRUCT);
	emit_label(decoder, "dir");
	emit_flags(decoder, &directions, number >> K__IOC_DIRSHIFT);
	emit_label(decoder, "type");
	emit_number(decoder, VALUE_HEX, number >> K__IOC_TYPESHIFT & K__IOC_TYPEMASK);
	emit_label(decoder, "nr");
	emit_number(decoder, VALUE_HEX, number & K__IOC_NRMASK);
	emit_label(decoder, "size");
	emit_number(decoder, VALUE_UNSIGNED, number >> K__IOC_SIZESHIFT & K__IOC_SIZEMASK);
	emit_close(decoder);
}

#define PAYLOAD BYTES(.of = "cmd", .shift = K__IOC_SIZESHIFT, .mask = K__IOC_SIZEMASK)

/* The directions are named from the program's side. */
static const struct names payloads = NAMES(
	CASE(DIRECTION(K__IOC_WRITE), IN(PAYLOAD)), CASE(DIRECTION(K__IOC_READ), OUT(PAYLOAD)),
	CASE(DIRECTION(K__IOC_READ | K__IOC_WRITE), INOUT(PERHAPS_CHANGED(PAYLOAD))));

#define UNKNOWN_ARGUMENT \
	IF_ANY("cmd", SIZE_BITS, \
	       SWITCH_MASKED("cmd", DIRECTION(K__IOC_DIRMASK), payloads, HEX(WORD)), HEX(WORD))

/* Of the fds that commands return, only a terminal's peer can outlast an execve. */
static const struct effect_rule effects[] = {
	EFFECT(CLOSES_ON_EXEC, .fd = "fd", WHEN(IS("cmd", K_FIOCLEX))),
	EFFECT(KEEPS_ON_EXEC, .fd = "fd", WHEN(IS("cmd", K_FIONCLEX))),
	CLOEXEC_ALWAYS,
	EFFECT(KEEPS_ON_EXEC, .fd = "ret",
	       WHEN(IS("cmd", K_TIOCGPTPEER), HAS_NONE("arg", K_O_CLOEXEC))),
	{ 0 },
};

SYSCALL(ioctl, SWITCH("cmd", ioctl_results, LONG), DOES_AS(effects), { "fd", FD },
	{ "cmd", INTEGER(4, show_command, .names = &terminal_ioctls, .noun = "enum") },
	{ "arg", SWITCH("cmd", terminal_ioctls, UNKNOWN_ARGUMENT) });
