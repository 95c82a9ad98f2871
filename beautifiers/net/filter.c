/* The opcodes of BPF, classic programs, and seccomp, which runs them. */
#include "net/filter.h"

#include "common/spellings.h"
#include "decoder.h"
#include "row.h"

/* Constants from: linux/bpf.h linux/filter.h linux/seccomp.h */
#include "constants/filter.h"

#define CLASS_BITS 0x07
#define MODE_BITS 0xe0

/* Some of an opcode's bits. */
struct opcode_field {
	u8 bits;
	struct names names;
};

static const struct names classic_classes =
	NAMES(NAME(BPF_, LD), NAME(BPF_, LDX), NAME(BPF_, ST), NAME(BPF_, STX), NAME(BPF_, ALU),
	      NAME(BPF_, JMP), NAME(BPF_, RET), NAME(BPF_, MISC));
static const struct names extended_classes =
	NAMES_THEN(&classic_classes, NAME(BPF_, JMP32), NAME(BPF_, ALU64));
static const struct opcode_field size = { 0x18, NAMES(NAME(BPF_, W), NAME(BPF_, H), NAME(BPF_, B),
						      NAME(BPF_, DW)) };
static const struct opcode_field mode = {
	MODE_BITS, NAMES(NAME(BPF_, IMM), NAME(BPF_, ABS), NAME(BPF_, IND), NAME(BPF_, MEM),
			 NAME(BPF_, LEN), NAME(BPF_, MSH), NAME(BPF_, XADD))
};
static const struct opcode_field source = { 0x08, NAMES(NAME(BPF_, K), NAME(BPF_, X)) };
static const struct opcode_field arithmetic = {
	0xf0,
	NAMES(NAME(BPF_, ADD), NAME(BPF_, SUB), NAME(BPF_, MUL), NAME(BPF_, DIV), NAME(BPF_, OR),
	      NAME(BPF_, AND), NAME(BPF_, LSH), NAME(BPF_, RSH), NAME(BPF_, NEG), NAME(BPF_, MOD),
	      NAME(BPF_, XOR), NAME(BPF_, MOV), NAME(BPF_, ARSH), NAME(BPF_, END))
};
static const struct opcode_field jump = {
	0xf0, NAMES(NAME(BPF_, JA), NAME(BPF_, JEQ), NAME(BPF_, JGT), NAME(BPF_, JGE),
		    NAME(BPF_, JSET), NAME(BPF_, JNE), NAME(BPF_, JSGT), NAME(BPF_, JSGE),
		    NAME(BPF_, CALL), NAME(BPF_, EXIT), NAME(BPF_, JLT), NAME(BPF_, JLE),
		    NAME(BPF_, JSLT), NAME(BPF_, JSLE), NAME(BPF_, JCOND))
};
static const struct opcode_field returned = { 0x18,
					      NAMES(NAME(BPF_, K), NAME(BPF_, X), NAME(BPF_, A)) };
static const struct opcode_field transfer = { 0xf8, NAMES(NAME(BPF_, TAX), NAME(BPF_, TXA)) };

/* The fields that follow each class. */
static const struct opcode_field *const classic_fields[CLASS_BITS + 1][2] = {
	[K_BPF_LD] = { &size, &mode },
	[K_BPF_LDX] = { &size, &mode },
	[K_BPF_ALU] = { &arithmetic, &source },
	[K_BPF_JMP] = { &jump, &source },
	[K_BPF_RET] = { &returned },
	[K_BPF_MISC] = { &transfer },
};
static const struct opcode_field *const extended_fields[CLASS_BITS + 1][2] = {
	[K_BPF_LD] = { &size, &mode },		[K_BPF_LDX] = { &size, &mode },
	[K_BPF_ST] = { &size, &mode },		[K_BPF_STX] = { &size, &mode },
	[K_BPF_ALU] = { &arithmetic, &source }, [K_BPF_ALU64] = { &arithmetic, &source },
	[K_BPF_JMP] = { &jump, &source },	[K_BPF_JMP32] = { &jump, &source },
};

static void emit_opcode(struct decoder *decoder, const struct names *classes,
			const struct opcode_field *const fields[2], u64 code)
{
	bool is_strace = decoder_syntax(decoder) == SYNTAX_STRACE;
	bool is_reversed = is_strace && fields[1] == &source;
	/* strace leaves the upper byte out of the classes that have two fields. */
	u64 left = code & ~CLASS_BITS & (is_strace && fields[1] ? UINT8_MAX : UINT16_MAX);

	emit_open(decoder, VALUE_FLAGS);
	emit_enum(decoder, classes, code & CLASS_BITS);
	for (int i = 0; i < 2 && fields[i]; i++) {
		const struct opcode_field *field = fields[i ^ is_reversed];

		emit_enum(decoder, &field->names, code & field->bits);
		left &= ~field->bits;
	}
	if (left)
		emit_enum(decoder, classes, left);
	emit_close(decoder);
}

static void show_classic_opcode(struct decoder *decoder, UNUSED const struct type *type, u64 code)
{
	emit_opcode(decoder, &classic_classes, classic_fields[code & CLASS_BITS], code);
}

void show_extended_opcode(struct decoder *decoder, UNUSED const struct type *type, u64 code)
{
	emit_opcode(decoder, &extended_classes, extended_fields[code & CLASS_BITS], code);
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

static const struct names ancillary_data = NAMES(
	NAME(SKF_AD_, PROTOCOL), NAME(SKF_AD_, PKTTYPE), NAME(SKF_AD_, IFINDEX),
	NAME(SKF_AD_, NLATTR), NAME(SKF_AD_, NLATTR_NEST), NAME(SKF_AD_, MARK),
	NAME(SKF_AD_, QUEUE), NAME(SKF_AD_, HATYPE), NAME(SKF_AD_, RXHASH), NAME(SKF_AD_, CPU),
	NAME(SKF_AD_, ALU_XOR_X), NAME(SKF_AD_, VLAN_TAG), NAME(SKF_AD_, VLAN_TAG_PRESENT),
	NAME(SKF_AD_, PAY_OFFSET), NAME(SKF_AD_, RANDOM), NAME(SKF_AD_, VLAN_TPID));
/* From the highest down. */
static const struct names areas =
	NAMES(NAME(SKF_, AD_OFF), NAME(SKF_, NET_OFF), NAME(SKF_, LL_OFF));
static const struct idiom area_and_offset = { .text = "$area+$offset" };

/* A negative offset lies in one of the areas around a packet. */
static void show_offset(struct decoder *decoder, UNUSED const struct type *type, u64 offset)
{
	for (const struct name *area = areas.list; area < areas.list + areas.count; area++) {
		u32 start = area->value[decoder_abi(decoder)];
		size_t position = emit_position(decoder);

		if (offset < start)
			continue;
		emit_open(decoder, VALUE_STRUCT);
		emit_label(decoder, "area");
		emit_enum(decoder, &areas, start);
		emit_label(decoder, "offset");
		if (area == areas.list)
			emit_enum(decoder, &ancillary_data, offset - start);
		else
			emit_number(decoder, VALUE_UNSIGNED, offset - start);
		emit_close(decoder);
		emit_idiom(decoder, position, &area_and_offset);
		return;
	}
	emit_number(decoder, VALUE_HEX, offset);
}

static void write_instruction(struct strace_writer *writer, const struct value *instruction)
{
	const struct value *jt = value_member(instruction, "jt"),
			   *jf = value_member(instruction, "jf");

	strace_template(writer, instruction,
			jt && jf && (jt->number || jf->number) ?
				"BPF_JUMP($code, $k:x, $jt:x, $jf:x)" :
				"BPF_STMT($code, $k)");
}

static void write_instructions(struct strace_writer *writer, const struct value *instructions)
{
	strace_template(writer, instructions, strace_abbreviates(writer) ? "$:p" : "$");
}

const struct idiom instructions_if_verbose = { .write = write_instructions };

#define INSTRUCTION(constant) \
	{ \
		.kind = TYPE_STRUCT, .tag = "sock_filter", \
		.idiom = IDIOM(.write = write_instruction), \
		.fields = FIELDS({ "code", IN_PARTS(2, show_classic_opcode) }, \
				 { "jt", UNSIGNED(1) }, { "jf", UNSIGNED(1) }, { "k", constant }) \
	}
#define PROGRAM(instruction) \
	KERNEL_STRUCT("sock_fprog", { "len", UNSIGNED(2) }, \
		      { "filter", \
			WITH_IDIOM(&instructions_if_verbose, \
				   IN(ARRAY(instruction, .of = "len", .max = K_BPF_MAXINSNS))) })

static const struct names packet_loads = NAMES(CASE(K_BPF_LD | K_BPF_ABS, INTEGER(4, show_offset)));
static const struct names verdicts =
	NAMES(CASE(K_BPF_RET, FIELD_AND_FLAGS(4, K_SECCOMP_RET_ACTION_FULL, actions, NULL)));

const struct type socket_instruction = INSTRUCTION(
	IN_STRACE(HEX(4), SWITCH_MASKED("code", CLASS_BITS | MODE_BITS, packet_loads, HEX(4))));
const struct type seccomp_instruction =
	INSTRUCTION(IN_STRACE(IF_EQUAL("code", K_BPF_RET | K_BPF_K, FLAGS(actions), HEX(4)),
			      SWITCH_MASKED("code", CLASS_BITS, verdicts, HEX(4))));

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
