/* Classic BPF programs, and seccomp, which runs them. */
#include "net/filter.h"

#include "common/spellings.h"
#include "decoder.h"
#include "row.h"

/* Constants from: linux/filter.h linux/seccomp.h */
#include "constants/filter.h"

#define CLASS_BITS 0x07
#define SIZE_BITS 0x18
#define MODE_BITS 0xe0
#define OPERATION_BITS 0xf0
#define SOURCE_BIT 0x08
#define RETURNED_BITS 0x18
#define TRANSFER_BITS 0xf8

static const struct names loads = NAMES(
	NAME_IN(CLASS_BITS, BPF_, LD), NAME_IN(CLASS_BITS, BPF_, LDX), NAME_IN(SIZE_BITS, BPF_, W),
	NAME_IN(SIZE_BITS, BPF_, H), NAME_IN(SIZE_BITS, BPF_, B), NAME_IN(MODE_BITS, BPF_, IMM),
	NAME_IN(MODE_BITS, BPF_, ABS), NAME_IN(MODE_BITS, BPF_, IND), NAME_IN(MODE_BITS, BPF_, MEM),
	NAME_IN(MODE_BITS, BPF_, LEN), NAME_IN(MODE_BITS, BPF_, MSH));
static const struct names stores =
	NAMES(NAME_IN(CLASS_BITS, BPF_, ST), NAME_IN(CLASS_BITS, BPF_, STX));
static const struct names sources =
	NAMES(NAME_IN(SOURCE_BIT, BPF_, K), NAME_IN(SOURCE_BIT, BPF_, X));
static const struct names arithmetic =
	NAMES_THEN(&sources, NAME_IN(CLASS_BITS, BPF_, ALU), NAME_IN(OPERATION_BITS, BPF_, ADD),
		   NAME_IN(OPERATION_BITS, BPF_, SUB), NAME_IN(OPERATION_BITS, BPF_, MUL),
		   NAME_IN(OPERATION_BITS, BPF_, DIV), NAME_IN(OPERATION_BITS, BPF_, OR),
		   NAME_IN(OPERATION_BITS, BPF_, AND), NAME_IN(OPERATION_BITS, BPF_, LSH),
		   NAME_IN(OPERATION_BITS, BPF_, RSH), NAME_IN(OPERATION_BITS, BPF_, NEG),
		   NAME_IN(OPERATION_BITS, BPF_, MOD), NAME_IN(OPERATION_BITS, BPF_, XOR));
static const struct names jumps =
	NAMES_THEN(&sources, NAME_IN(CLASS_BITS, BPF_, JMP), NAME_IN(OPERATION_BITS, BPF_, JA),
		   NAME_IN(OPERATION_BITS, BPF_, JEQ), NAME_IN(OPERATION_BITS, BPF_, JGT),
		   NAME_IN(OPERATION_BITS, BPF_, JGE), NAME_IN(OPERATION_BITS, BPF_, JSET));
static const struct names returns =
	NAMES(NAME_IN(CLASS_BITS, BPF_, RET), NAME_IN(RETURNED_BITS, BPF_, K),
	      NAME_IN(RETURNED_BITS, BPF_, X), NAME_IN(RETURNED_BITS, BPF_, A));
static const struct names transfers =
	NAMES(NAME_IN(CLASS_BITS, BPF_, MISC), NAME_IN(TRANSFER_BITS, BPF_, TAX),
	      NAME_IN(TRANSFER_BITS, BPF_, TXA));

static const struct names *const classes[CLASS_BITS + 1] = {
	[K_BPF_LD] = &loads,	[K_BPF_LDX] = &loads,	   [K_BPF_ST] = &stores,
	[K_BPF_STX] = &stores,	[K_BPF_ALU] = &arithmetic, [K_BPF_JMP] = &jumps,
	[K_BPF_RET] = &returns, [K_BPF_MISC] = &transfers
};

static void show_code(struct decoder *decoder, UNUSED const struct type *type, u64 code)
{
	emit_flags(decoder, classes[code & CLASS_BITS], code);
}

static const struct name *name_of_part(const struct names *names, enum abi abi, u64 mask, u64 code)
{
	for (; names; names = names->more)
		for (const struct name *name = names->list; name < names->list + names->count;
		     name++)
			if (name->mask == mask && name->value[abi] == (code & mask))
				return name;
	return NULL;
}

/* strace has the fields from the lowest up, and each is a constant of its own. */
static void show_code_in_parts(struct decoder *decoder, UNUSED const struct type *type, u64 code)
{
	static const struct names no_names = { .unknown = "BPF_???" };
	static const u8 fields[CLASS_BITS + 1][4] = {
		[K_BPF_LD] = { CLASS_BITS, SIZE_BITS, MODE_BITS },
		[K_BPF_LDX] = { CLASS_BITS, SIZE_BITS, MODE_BITS },
		[K_BPF_ST] = { CLASS_BITS },
		[K_BPF_STX] = { CLASS_BITS },
		[K_BPF_ALU] = { CLASS_BITS, SOURCE_BIT, OPERATION_BITS },
		[K_BPF_JMP] = { CLASS_BITS, SOURCE_BIT, OPERATION_BITS },
		[K_BPF_RET] = { CLASS_BITS, RETURNED_BITS },
		[K_BPF_MISC] = { CLASS_BITS, TRANSFER_BITS }
	};
	u64 left = code;

	emit_open(decoder, VALUE_FLAGS);
	for (const u8 *mask = fields[code & CLASS_BITS]; *mask; left &= ~(u64)*mask++) {
		const struct name *name =
			name_of_part(classes[code & CLASS_BITS], decoder_abi(decoder), *mask, code);

		if (name)
			emit_constant(decoder, name);
		else
			emit_enum(decoder, &no_names, code & *mask);
	}
	if (left)
		emit_enum(decoder, &no_names, left);
	emit_close(decoder);
}

static const struct names actions =
	NAMES(NAME_IN(K_SECCOMP_RET_ACTION_FULL, SECCOMP_RET_, KILL_PROCESS),
	      NAME_IN(K_SECCOMP_RET_ACTION_FULL, SECCOMP_RET_, KILL_THREAD),
	      NAME_IN(K_SECCOMP_RET_ACTION_FULL, SECCOMP_RET_, TRAP),
	      NAME_IN(K_SECCOMP_RET_ACTION_FULL, SECCOMP_RET_, ERRNO),
	      NAME_IN(K_SECCOMP_RET_ACTION_FULL, SECCOMP_RET_, USER_NOTIF),
	      NAME_IN(K_SECCOMP_RET_ACTION_FULL, SECCOMP_RET_, TRACE),
	      NAME_IN(K_SECCOMP_RET_ACTION_FULL, SECCOMP_RET_, LOG),
	      NAME_IN(K_SECCOMP_RET_ACTION_FULL, SECCOMP_RET_, ALLOW));

static void show_action_and_data(struct decoder *decoder, UNUSED const struct type *type, u64 k)
{
	emit_open(decoder, VALUE_FLAGS);
	emit_enum(decoder, &actions, k & K_SECCOMP_RET_ACTION_FULL);
	if (k & K_SECCOMP_RET_DATA)
		emit_number(decoder, VALUE_HEX, k & K_SECCOMP_RET_DATA);
	emit_close(decoder);
}

static const struct names extensions = NAMES(
	NAME(SKF_AD_, PROTOCOL), NAME(SKF_AD_, PKTTYPE), NAME(SKF_AD_, IFINDEX),
	NAME(SKF_AD_, NLATTR), NAME(SKF_AD_, NLATTR_NEST), NAME(SKF_AD_, MARK),
	NAME(SKF_AD_, QUEUE), NAME(SKF_AD_, HATYPE), NAME(SKF_AD_, RXHASH), NAME(SKF_AD_, CPU),
	NAME(SKF_AD_, ALU_XOR_X), NAME(SKF_AD_, VLAN_TAG), NAME(SKF_AD_, VLAN_TAG_PRESENT),
	NAME(SKF_AD_, PAY_OFFSET), NAME(SKF_AD_, RANDOM), NAME(SKF_AD_, VLAN_TPID));
/* From the highest down. */
static const struct names origins =
	NAMES(NAME(SKF_, AD_OFF), NAME(SKF_, NET_OFF), NAME(SKF_, LL_OFF));

/* A negative offset counts from a header, or asks for something that the packet does not hold. */
static void show_packet_offset(struct decoder *decoder, UNUSED const struct type *type, u64 k)
{
	for (const struct name *origin = origins.list; origin < origins.list + origins.count;
	     origin++) {
		u32 start = origin->value[decoder_abi(decoder)];

		if (k < start)
			continue;
		emit_open(decoder, VALUE_STRUCT);
		emit_label(decoder, "origin");
		emit_enum(decoder, &origins, start);
		emit_label(decoder, "offset");
		if (origin == origins.list)
			emit_enum(decoder, &extensions, k - start);
		else
			emit_number(decoder, VALUE_UNSIGNED, k - start);
		emit_close(decoder);
		return;
	}
	emit_number(decoder, VALUE_HEX, k);
}

static void write_packet_offset(struct strace_writer *writer, const struct value *k)
{
	strace_template(writer, k, k->kind == VALUE_STRUCT ? "$origin+$offset" : "$");
}

static void write_instruction(struct strace_writer *writer, const struct value *instruction)
{
	const struct value *jt = value_member(instruction, "jt"), *jf = value_next(jt);

	strace_template(writer, instruction,
			jf && (jt->number || jf->number) ? "BPF_JUMP($code, $k, $jt:x, $jf:x)" :
							   "BPF_STMT($code, $k)");
}

static void write_instructions(struct strace_writer *writer, const struct value *instructions)
{
	strace_template(writer, instructions, strace_abbreviates(writer) ? "$:p" : "$");
}

const struct idiom instructions_if_verbose = { .write = write_instructions };

#define INSTRUCTION(ours, bits, code, theirs) \
	{ \
		.kind = TYPE_STRUCT, .tag = "sock_filter", \
		.idiom = IDIOM(.write = write_instruction), \
		.fields = FIELDS({ "code", IN_STRACE(INTEGER(2, show_code), \
						     IN_PARTS(2, show_code_in_parts)) }, \
				 { "jt", UNSIGNED(1) }, { "jf", UNSIGNED(1) }, \
				 { "k", IN_STRACE(ours, SWITCH_MASKED("code", bits, \
								      (const struct names)NAMES( \
									      CASE(code, theirs)), \
								      HEX(4))) }) \
	}
#define PROGRAM(instruction) \
	KERNEL_STRUCT("sock_fprog", { "len", UNSIGNED(2) }, \
		      { "filter", \
			WITH_IDIOM(&instructions_if_verbose, \
				   IN(ARRAY(instruction, .of = "len", .max = K_BPF_MAXINSNS))) })

const struct type socket_instruction =
	INSTRUCTION(HEX(4), CLASS_BITS | MODE_BITS, K_BPF_LD | K_BPF_ABS,
		    WRITTEN_BY(write_packet_offset, INTEGER(4, show_packet_offset)));
const struct type seccomp_instruction =
	INSTRUCTION(IF_EQUAL("code", K_BPF_RET | K_BPF_K, FLAGS(actions), HEX(4)), CLASS_BITS,
		    K_BPF_RET, IN_PARTS(4, show_action_and_data));

const struct type socket_filter_program = PROGRAM(&socket_instruction);
const struct type seccomp_filter_program = PROGRAM(&seccomp_instruction);

static const struct names filter_flags = NAMES(
	NAME(SECCOMP_FILTER_FLAG_, TSYNC), NAME(SECCOMP_FILTER_FLAG_, LOG),
	NAME(SECCOMP_FILTER_FLAG_, SPEC_ALLOW), NAME(SECCOMP_FILTER_FLAG_, NEW_LISTENER),
	NAME(SECCOMP_FILTER_FLAG_, TSYNC_ESRCH), NAME(SECCOMP_FILTER_FLAG_, WAIT_KILLABLE_RECV));
static const struct type notification_sizes =
	KERNEL_STRUCT("seccomp_notif_sizes", { "seccomp_notif", UNSIGNED(2) },
		      { "seccomp_notif_resp", UNSIGNED(2) }, { "seccomp_data", UNSIGNED(2) });
static const struct names operations =
	NAMES(NAME(SECCOMP_, SET_MODE_STRICT),
	      NAME_WITH(SECCOMP_, SET_MODE_FILTER, IN(&seccomp_filter_program)),
	      NAME_WITH(SECCOMP_, GET_ACTION_AVAIL, IN(ENUM(actions))),
	      NAME_WITH(SECCOMP_, GET_NOTIF_SIZES, OUT(&notification_sizes)));

SYSCALL_AS("operation:$op, flags, args:$uargs", seccomp,
	   IF_ANY("flags", K_SECCOMP_FILTER_FLAG_NEW_LISTENER, FD, INT), DOES(CLOEXEC_ALWAYS),
	   { "op", ENUM(operations) },
	   { "flags", IN_STRACE(FLAGS(filter_flags), IF_EQUAL("op", K_SECCOMP_SET_MODE_FILTER,
							      FLAGS(filter_flags), HEX(4))) },
	   { "uargs", SWITCH("op", operations, ADDRESS) });
