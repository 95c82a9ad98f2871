/* ioctl itself: shows a command and its argument, and keeps what the first release gave in JSON. */
#include "ioctl/ioctl.h"

#include "argument_types.h"
#include "common/spellings.h"
#include "ioctl/identify.h"
#include "planner.h"
#include "row.h"

/* Constants from: asm/ioctls.h linux/fcntl.h linux/ioctl.h linux/sockios.h */
#include "constants/ioctl.h"

#define DIRECTION(bits) ((u32)(bits) << K__IOC_DIRSHIFT)
#define SOCKET_LETTER 0x89
#define SIZE_BITS (K__IOC_SIZEMASK << K__IOC_SIZESHIFT)

static const struct names directions =
	NAMES(NAME(_IOC_, NONE), NAME(_IOC_, READ), NAME(_IOC_, WRITE));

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
static void show_command(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	size_t start = emit_position(decoder), position;
	struct ioctl_identity identity;
	const char *name;

	ioctl_identify(decoder, &identity);
	name = ioctl_name(decoder, &identity);
	if (!name || (!identity.was_named && decoder_syntax(decoder) == SYNTAX_JSON))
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
#define BY_DIRECTION(BOTH_WAYS, payload) \
	IF_ANY("cmd", SIZE_BITS, \
	       SWITCH_MASKED("cmd", DIRECTION(K__IOC_DIRMASK), \
			     (const struct names)NAMES(CASE(DIRECTION(K__IOC_WRITE), IN(payload)), \
						       CASE(DIRECTION(K__IOC_READ), OUT(payload)), \
						       CASE(DIRECTION(K__IOC_READ | K__IOC_WRITE), \
							    INOUT(BOTH_WAYS(payload)))), \
			     HEX(WORD)), \
	       HEX(WORD))

static void show_opaque(struct decoder *decoder, const struct type *type, u64 argument)
{
	u64 number = 0;

	decoder_lookup(decoder, "cmd", &number);
	if (COMMAND_LETTER(number) == SOCKET_LETTER && (u16)number < K_SIOCPROTOPRIVATE)
		show_address(decoder, type, argument);
	else
		show_hex(decoder, type, argument);
}

const struct type opaque_argument = { .kind = TYPE_INTEGER, .width = WORD, .show = show_opaque };

/* Without -v, strace has only the address. */
static void write_bytes(struct strace_writer *writer, const struct value *value)
{
	const struct value *before = value_first(value);

	if (value->kind == VALUE_NULL) {
		strace_text(writer, "0");
	} else if (strace_abbreviates(writer) || (!before && value->kind != VALUE_BUFFER)) {
		strace_template(writer, value, value->marks & MARK_POINTED ? "$:p" : "$");
	} else if (!before) {
		strace_template(writer, value, "$:h");
	} else {
		strace_template(writer, before, "$:h");
		strace_split_here(writer);
		if (value_next(before))
			strace_template(writer, value_next(before), " => $:h");
	}
}

const struct type argument_in_hex = { .kind = TYPE_BY_SYNTAX,
				      .idiom = IDIOM(.write = write_bytes),
				      .target = BY_DIRECTION(CHANGED, BYTES(SIZE_IN_COMMAND)) };

/* strace shows no bytes for a command whose letter is that of a family which it decodes. */
static const struct type *untyped_for_strace(u32 number)
{
	static const char letters[] =
		"\x03\x12\x15!\"$=>EIKLMORTVWXfiopu\x89\x8a\x94\xa4\xaa\xab\xae\xb4\xb7\xfd\xff";

	return memchr(letters, COMMAND_LETTER(number), sizeof(letters) - 1) ? &opaque_argument :
									      &argument_in_hex;
}

static void decode_described(struct decoder *decoder, UNUSED const struct type *type,
			     const struct place *place)
{
	struct ioctl_identity identity;

	ioctl_identify(decoder, &identity);
	decode_named_type(decoder, ioctl_described_type(decoder, &identity), place);
}

#define WHOLE SIZE_IN_COMMAND, .max = K__IOC_SIZEMASK

static const struct type *const untyped = BY_DIRECTION(PERHAPS_CHANGED, BYTES(SIZE_IN_COMMAND));
static const struct type *const described =
	BY_DIRECTION(PERHAPS_CHANGED, CUSTOM(decode_described, WHOLE));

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

static void plan_unreleased(struct planner *planner, UNUSED const struct type *type,
			    struct location location)
{
	plan_type(planner, described, location);
	plan_families(planner, offsetof(struct ioctl_family, planned), location);
}

static void decode_argument(struct decoder *decoder, UNUSED const struct type *type,
			    const struct place *place)
{
	struct ioctl_identity identity;

	ioctl_identify(decoder, &identity);
	if (identity.released)
		decode_type(decoder, identity.released, place);
	else if (identity.own.type)
		decode_type(decoder, DEEPER(untyped, identity.own.type), place);
	else if (decoder_syntax(decoder) == SYNTAX_STRACE)
		decode_type(decoder, untyped_for_strace(identity.number), place);
	else if (ioctl_described_type(decoder, &identity))
		decode_type(decoder, DEEPER(untyped, described), place);
	else
		decode_type(decoder, untyped, place);
}

static const struct type argument = {
	.kind = TYPE_CUSTOM,
	.noun = "varies",
	.decode = decode_argument,
	.plan = plan_target,
	.target =
		SWITCH("cmd", terminal_ioctls, TYPE(.kind = TYPE_CUSTOM, .plan = plan_unreleased)),
};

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
		if ((*at)->results.count && family_may_have(*at, number))
			result = decoder_find_name(decoder, &(*at)->results, number, UINT32_MAX);
	decode_type(decoder, result ? result->type : LONG, place);
}

static const struct type result_by_family = { .kind = TYPE_CUSTOM,
					      .decode = decode_result,
					      .plan = plan_result };

/* Of the fds that commands return, only a terminal's peer can outlast an execve. */
static const struct effect_rule effects[] = {
	EFFECT(CLOSES_ON_EXEC, .fd = "fd", WHEN(IS("cmd", K_FIOCLEX))),
	EFFECT(KEEPS_ON_EXEC, .fd = "fd", WHEN(IS("cmd", K_FIONCLEX))),
	CLOEXEC_ALWAYS,
	EFFECT(KEEPS_ON_EXEC, .fd = "ret",
	       WHEN(IS("cmd", K_TIOCGPTPEER), HAS_NONE("arg", K_O_CLOEXEC))),
	{ 0 },
};

SYSCALL(ioctl, SWITCH("cmd", ioctl_results, &result_by_family), DOES_AS(effects), { "fd", FD },
	{ "cmd", INTEGER(4, show_command, .names = &terminal_ioctls, .noun = "enum",
			 .idiom = IDIOM(.write = write_command)) },
	{ "arg", &argument });
