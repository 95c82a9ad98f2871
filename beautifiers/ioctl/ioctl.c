/* ioctl itself: finds a command's name and type, and keeps what the first release gave in JSON. */
#include "ioctl/ioctl.h"

#include "decoder.h"
#include "ioctl/families.h"
#include "planner.h"
#include "row.h"

/* Constants from: asm/ioctls.h linux/fcntl.h linux/ioctl.h */
#include "constants/ioctl.h"

#define DIRECTION(bits) ((u32)(bits) << K__IOC_DIRSHIFT)
#define SIZE_BITS (K__IOC_SIZEMASK << K__IOC_SIZESHIFT)

static const struct names directions =
	NAMES(NAME(_IOC_, NONE), NAME(_IOC_, READ), NAME(_IOC_, WRITE));

static const struct name *find_in(struct decoder *decoder, const struct names *names, u32 number)
{
	return decoder_find_name(decoder, names, number, UINT32_MAX);
}

static bool may_have(const struct ioctl_family *family, u32 number)
{
	return memchr(family->letters, (u8)(number >> K__IOC_TYPESHIFT), strlen(family->letters));
}

static struct ioctl_command find_typed(struct decoder *decoder, u32 number)
{
	struct ioctl_command command = { 0 };

	for (const struct ioctl_family *const *at = ioctl_families; *at; at++) {
		const struct ioctl_family *family = *at;
		const struct name *name;

		if (!may_have(family, number))
			continue;
		name = find_in(decoder, &family->sized, number) ?:
			       find_in(decoder, &family->planned, number);
		if (name)
			return (struct ioctl_command){ name->text - name->full_offset, name->type };
		if (family->match && family->match(decoder, number, &command))
			break;
	}
	return command;
}

static void emit_parts(struct decoder *decoder, u32 number)
{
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

/* JSON keeps the parts of any command that the first release had no name for. */
static void show_command(struct decoder *decoder, const struct type *type, u64 number)
{
	const struct name *released = find_in(decoder, type->names, number);
	const char *name = released ? released->text : find_typed(decoder, number).name;
	size_t start = emit_position(decoder), position;

	if (!name || (!released && decoder_syntax(decoder) == SYNTAX_JSON))
		emit_parts(decoder, number);
	if (!name)
		return;
	position = emit_position(decoder);
	emit_label(decoder, "cmd");
	emit_word(decoder, name);
	emit_as_decoded_form(decoder, start, position);
}

static void write_command_name(struct strace_writer *writer, const struct value *value)
{
	u32 number = value->number, direction = number >> K__IOC_DIRSHIFT;
	static const char *const spellings[] = { [K__IOC_NONE] = "NONE",
						 [K__IOC_READ] = "READ",
						 [K__IOC_WRITE] = "WRITE",
						 [K__IOC_READ | K__IOC_WRITE] = "READ|_IOC_WRITE" };

	if (value->kind == VALUE_WORD) {
		strace_plain(writer, value);
		return;
	}
	strace_printf(writer, "_IOC(_IOC_%s, ", spellings[direction]);
	strace_template(writer, value, "$type, $nr, $size:x)");
}

static void write_command(struct strace_writer *writer, const struct value *value)
{
	strace_constant(writer, value, "$:x", write_command_name);
}

/* What a command's number says to copy. The directions are named from the program's side. */
#define BY_DIRECTION(payload) \
	IF_ANY("cmd", SIZE_BITS, \
	       SWITCH_MASKED("cmd", DIRECTION(K__IOC_DIRMASK), \
			     (const struct names)NAMES(CASE(DIRECTION(K__IOC_WRITE), IN(payload)), \
						       CASE(DIRECTION(K__IOC_READ), OUT(payload)), \
						       CASE(DIRECTION(K__IOC_READ | K__IOC_WRITE), \
							    INOUT(PERHAPS_CHANGED(payload)))), \
			     HEX(WORD)), \
	       HEX(WORD))

static const struct type *const untyped =
	IN_STRACE(BY_DIRECTION(BYTES(SIZE_IN_COMMAND)), HEX(WORD));
static const struct type *const whole =
	BY_DIRECTION(CHARS(SIZE_IN_COMMAND, .max = K__IOC_SIZEMASK));

/* Plans one SWITCH() over the table at `offset` of every family. */
static void plan_families(struct planner *planner, size_t offset, struct location location)
{
	struct names chain[IOCTL_FAMILIES_MAX];
	size_t count = 0;

	for (; ioctl_families[count]; count++) {
		memcpy(&chain[count], (const char *)ioctl_families[count] + offset, sizeof(*chain));
		chain[count].more = ioctl_families[count + 1] ? &chain[count + 1] : NULL;
	}
	plan_type(planner, SWITCH("cmd", *chain, LONG), location);
}

static void plan_argument(struct planner *planner, UNUSED const struct type *type,
			  struct location location)
{
	plan_type(planner, whole, location);
	plan_families(planner, offsetof(struct ioctl_family, planned), location);
}

static void decode_argument(struct decoder *decoder, UNUSED const struct type *type,
			    const struct place *place)
{
	u64 number = 0;
	const struct type *known;

	decoder_lookup(decoder, "cmd", &number);
	known = find_typed(decoder, number).type;
	decode_type(decoder, known ? DEEPER(untyped, known) : untyped, place);
}

static void plan_result(struct planner *planner, UNUSED const struct type *type,
			struct location location)
{
	plan_families(planner, offsetof(struct ioctl_family, results), location);
}

static void decode_result(struct decoder *decoder, UNUSED const struct type *type,
			  const struct place *place)
{
	const struct name *result = NULL;
	u64 number = 0;

	decoder_lookup(decoder, "cmd", &number);
	for (const struct ioctl_family *const *at = ioctl_families; *at && !result; at++)
		if ((*at)->results.count && may_have(*at, number))
			result = find_in(decoder, &(*at)->results, number);
	decode_type(decoder, result ? result->type : LONG, place);
}

#define BY_FAMILY(part) TYPE(.kind = TYPE_CUSTOM, .decode = decode_##part, .plan = plan_##part)

/* Of the fds that commands return, only a terminal's peer can outlast an execve. */
static const struct effect_rule effects[] = {
	EFFECT(CLOSES_ON_EXEC, .fd = "fd", WHEN(IS("cmd", K_FIOCLEX))),
	EFFECT(KEEPS_ON_EXEC, .fd = "fd", WHEN(IS("cmd", K_FIONCLEX))),
	CLOEXEC_ALWAYS,
	EFFECT(KEEPS_ON_EXEC, .fd = "ret",
	       WHEN(IS("cmd", K_TIOCGPTPEER), HAS_NONE("arg", K_O_CLOEXEC))),
	{ 0 },
};

SYSCALL(ioctl, SWITCH("cmd", ioctl_results, BY_FAMILY(result)), DOES_AS(effects), { "fd", FD },
	{ "cmd", INTEGER(4, show_command, .names = &terminal_ioctls, .noun = "enum",
			 .idiom = IDIOM(.write = write_command)) },
	{ "arg", SWITCH("cmd", terminal_ioctls, BY_FAMILY(argument)) });
