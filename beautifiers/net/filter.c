/* Classic BPF programs, and seccomp, which runs them. */
#include "net/filter.h"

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

static void show_code(struct decoder *decoder, UNUSED const struct type *type, u64 code)
{
	static const struct names *const classes[CLASS_BITS + 1] = {
		[K_BPF_LD] = &loads,	[K_BPF_LDX] = &loads,	   [K_BPF_ST] = &stores,
		[K_BPF_STX] = &stores,	[K_BPF_ALU] = &arithmetic, [K_BPF_JMP] = &jumps,
		[K_BPF_RET] = &returns, [K_BPF_MISC] = &transfers
	};

	emit_flags(decoder, classes[code & CLASS_BITS], code);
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

#define INSTRUCTION(constant) \
	KERNEL_STRUCT("sock_filter", { "code", INTEGER(2, show_code) }, { "jt", UNSIGNED(1) }, \
		      { "jf", UNSIGNED(1) }, { "k", constant })
#define PROGRAM(instruction) \
	KERNEL_STRUCT("sock_fprog", { "len", UNSIGNED(2) }, \
		      { "filter", IN(ARRAY(instruction, .of = "len", .max = K_BPF_MAXINSNS)) })

const struct type socket_instruction = INSTRUCTION(HEX(4));
const struct type seccomp_instruction =
	INSTRUCTION(IF_EQUAL("code", K_BPF_RET | K_BPF_K, FLAGS(actions), HEX(4)));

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

SYSCALL(seccomp, IF_ANY("flags", K_SECCOMP_FILTER_FLAG_NEW_LISTENER, FD, INT), DOES(CLOEXEC_ALWAYS),
	{ "op", ENUM(operations) }, { "flags", FLAGS(filter_flags) },
	{ "uargs", SWITCH("op", operations, ADDRESS) });
