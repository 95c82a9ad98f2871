/* Futexes, and the other memory that a thread shares with the kernel. */
#include "clocks/times.h"
#include "common/ids.h"
#include "common/reserved.h"
#include "common/spellings.h"
#include "decoder.h"
#include "row.h"

/* Constants from: linux/futex.h linux/rseq.h */
#include "constants/futex.h"

/* Not FUTEX_CMD_MASK, whose value differs between the headers of one kernel and the next. */
#define COMMAND_MASK \
	(~(u32)(K_FUTEX_PRIVATE_FLAG | K_FUTEX_CLOCK_REALTIME | K_FUTEX_ROBUST_UNLOCK | \
		K_FUTEX_ROBUST_LIST32))
#define COMMAND(name) NAME_IN(COMMAND_MASK, FUTEX_, name)

static const struct names operations = NAMES(
	COMMAND(WAIT), COMMAND(WAKE), COMMAND(WAIT_BITSET), COMMAND(WAKE_BITSET),
	NAME_IN(COMMAND_MASK, FUTEX_, FD), COMMAND(REQUEUE), COMMAND(CMP_REQUEUE), COMMAND(WAKE_OP),
	COMMAND(LOCK_PI), COMMAND(UNLOCK_PI), COMMAND(TRYLOCK_PI), COMMAND(WAIT_REQUEUE_PI),
	COMMAND(CMP_REQUEUE_PI), COMMAND(LOCK_PI2), NAME(FUTEX_, PRIVATE_FLAG),
	NAME(FUTEX_, CLOCK_REALTIME), NAME(FUTEX_, ROBUST_UNLOCK), NAME(FUTEX_, ROBUST_LIST32));

/* The headers have a name for each command with FUTEX_PRIVATE_FLAG, and strace uses it. */
static void write_operation_names(struct strace_writer *writer, const struct value *operation)
{
	const struct value *command = value_first(operation);

	strace_value(writer, command);
	strace_text(writer, operation->number & K_FUTEX_PRIVATE_FLAG ? "_PRIVATE" : "");
	for (const struct value *flag = value_next(command); flag; flag = value_next(flag))
		if (flag->number != K_FUTEX_PRIVATE_FLAG)
			strace_template(writer, flag, "|$");
}

static bool names_command(const struct value *operation)
{
	const struct value *first = value_first(operation);
	u32 command = operation->number & COMMAND_MASK;

	if (operation->number & K_FUTEX_CLOCK_REALTIME && command != K_FUTEX_WAIT &&
	    command != K_FUTEX_WAIT_BITSET && command != K_FUTEX_WAIT_REQUEUE_PI)
		return false;
	return first && first->kind == VALUE_WORD && first->number == command;
}

static void write_operation(struct strace_writer *writer, const struct value *operation)
{
	if (names_command(operation))
		strace_constant(writer, operation, "$:x", write_operation_names);
	else
		strace_template(writer, operation,
				strace_constants(writer) == CONSTANTS_RAW ? "$:x" :
									    "$:x /* FUTEX_??? */");
}

#define CHANGE(name) NAME_IN(K_FUTEX_OP_OPARG_SHIFT - 1, FUTEX_OP_, name)

static const struct names changes = NAMES(CHANGE(SET), CHANGE(ADD), CHANGE(OR), CHANGE(ANDN),
					  CHANGE(XOR), NAME(FUTEX_OP_, OPARG_SHIFT));
static const struct names comparisons =
	NAMES(NAME(FUTEX_OP_CMP_, EQ), NAME(FUTEX_OP_CMP_, NE), NAME(FUTEX_OP_CMP_, LT),
	      NAME(FUTEX_OP_CMP_, LE), NAME(FUTEX_OP_CMP_, GT), NAME(FUTEX_OP_CMP_, GE));

static s32 low_12_bits_signed(u32 bits)
{
	return (s32)(bits << 20) >> 20;
}

static void show_wake_operation(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	emit_open(decoder, VALUE_STRUCT);
	emit_label(decoder, "op");
	emit_flags(decoder, &changes, number >> 28);
	emit_label(decoder, "oparg");
	emit_number(decoder, VALUE_SIGNED, low_12_bits_signed(number >> 12));
	emit_label(decoder, "cmp");
	emit_enum(decoder, &comparisons, number >> 24 & 0xf);
	emit_label(decoder, "cmparg");
	emit_number(decoder, VALUE_SIGNED, low_12_bits_signed(number));
	emit_close(decoder);
}

static void show_wake_fields(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	emit_open(decoder, VALUE_ARRAY);
	emit_enum(decoder, &changes, number >> 28 & K_FUTEX_OP_OPARG_SHIFT);
	emit_enum(decoder, &changes, number >> 28 & ~K_FUTEX_OP_OPARG_SHIFT);
	emit_enum(decoder, &comparisons, number >> 24 & 0xf);
	emit_close(decoder);
}

static void write_shifted(struct strace_writer *writer, const struct value *field, int shift,
			  const char *unknown)
{
	strace_template(writer, field, field->kind == VALUE_WORD ? "$" : "$:x");
	strace_printf(writer, "<<%d", shift);
	if (unknown && (field->kind != VALUE_WORD || strace_constants(writer) == CONSTANTS_RAW))
		strace_printf(writer, " /* %s */", unknown);
	strace_text(writer, "|");
}

static void write_wake_fields(struct strace_writer *writer, const struct value *fields)
{
	const struct value *comparison = value_at(fields, 2);

	if (!comparison)
		return;
	if (value_first(fields)->number)
		write_shifted(writer, value_first(fields), 28, NULL);
	write_shifted(writer, value_at(fields, 1), 28, "FUTEX_OP_???");
	strace_printf(writer, "%#x<<12|", (u32)fields->number >> 12 & 0xfff);
	write_shifted(writer, comparison, 24, "FUTEX_OP_CMP_???");
	strace_printf(writer, "%#x", (u32)fields->number & 0xfff);
}

#define WAKE_OPERATION \
	IN_STRACE(INTEGER(4, show_wake_operation), \
		  WRITTEN_BY(write_wake_fields, INTEGER(4, show_wake_fields)))

static const struct names bitsets = NAMES(NAME(FUTEX_BITSET_, MATCH_ANY));

#define BITSET(bytes) NAME_OR_HEX(INTEGER(bytes, show_enum, .names = &bitsets))
/* Some commands take a second count in place of the timeout. */
#define VAL2 WRITTEN_AS("$val2:u", STRUCT({ "val2", INT }))

/* clang-format off */

/* What each command makes of the last four arguments. */
#define COMMANDS(X, timeout) \
	X(WAIT,            UINT,    timeout, IGNORED, IGNORED), \
	X(WAKE,            INT,     IGNORED, IGNORED, IGNORED), \
	X(WAIT_BITSET,     UINT,    timeout, IGNORED, BITSET(4)), \
	X(WAKE_BITSET,     INT,     IGNORED, IGNORED, BITSET(4)), \
	X(REQUEUE,         INT,     VAL2,    ADDRESS, IGNORED), \
	X(CMP_REQUEUE,     INT,     VAL2,    ADDRESS, UINT), \
	X(WAKE_OP,         INT,     VAL2,    ADDRESS, WAKE_OPERATION), \
	X(LOCK_PI,         IGNORED, timeout, IGNORED, IGNORED), \
	X(LOCK_PI2,        IGNORED, timeout, IGNORED, IGNORED), \
	X(UNLOCK_PI,       IGNORED, IGNORED, IGNORED, IGNORED), \
	X(TRYLOCK_PI,      IGNORED, IGNORED, IGNORED, IGNORED), \
	X(WAIT_REQUEUE_PI, UINT,    timeout, ADDRESS, IGNORED), \
	X(CMP_REQUEUE_PI,  INT,     VAL2,    ADDRESS, UINT)

#define VAL(command, val, utime, uaddr2, val3) CASE(K_FUTEX_##command, val)
#define UTIME(command, val, utime, uaddr2, val3) CASE(K_FUTEX_##command, utime)
#define UADDR2(command, val, utime, uaddr2, val3) CASE(K_FUTEX_##command, uaddr2)
#define VAL3(command, val, utime, uaddr2, val3) CASE(K_FUTEX_##command, val3)

/* clang-format on */

static const struct names vals = NAMES(COMMANDS(VAL, NULL));
static const struct names utimes = NAMES(COMMANDS(UTIME, IN(&timespec_type)));
static const struct names utimes64 = NAMES(COMMANDS(UTIME, IN(&timespec64_type)));
static const struct names uaddr2s = NAMES(COMMANDS(UADDR2, NULL));
static const struct names val3s = NAMES(COMMANDS(VAL3, NULL));

#define BY_COMMAND(table, otherwise) SWITCH_MASKED("op", COMMAND_MASK, table, otherwise)
#define AWAITS(command, ...) \
	EFFECT(AWAITS_WORD, WHEN({ "op", COMMAND_MASK, K_FUTEX_##command, false }), __VA_ARGS__)
#define FUTEX(call, timeouts) \
	SYSCALL(call, INT, \
		DOES(AWAITS(WAIT, .other = "val"), AWAITS(WAIT_BITSET, .other = "val"), \
		     AWAITS(LOCK_PI, ), AWAITS(LOCK_PI2, )), \
		{ "uaddr", ADDRESS }, { "op", WRITTEN_BY(write_operation, FLAGS(operations)) }, \
		{ "val", BY_COMMAND(vals, UINT) }, { "utime", BY_COMMAND(timeouts, ADDRESS) }, \
		{ "uaddr2", \
		  IF_ANY("op", K_FUTEX_ROBUST_UNLOCK, ADDRESS, BY_COMMAND(uaddr2s, ADDRESS)) }, \
		{ "val3", BY_COMMAND(val3s, HEX(4)) })

FUTEX(futex, utimes);
FUTEX(futex_time64, utimes64);

#define FUTEX_SIZE(name) NAME_IN(K_FUTEX2_SIZE_MASK, FUTEX2_, name)

static const struct names futex_flags =
	NAMES(FUTEX_SIZE(SIZE_U8), FUTEX_SIZE(SIZE_U16), FUTEX_SIZE(SIZE_U32), FUTEX_SIZE(SIZE_U64),
	      NAME(FUTEX2_, NUMA), NAME(FUTEX2_, MPOL), NAME(FUTEX2_, PRIVATE));
static const struct type waiter = KERNEL_STRUCT(
	"futex_waitv", { "val", WRITTEN_AS("$:x", U64) }, { "uaddr", ADDRESS_OF_WIDTH(8) },
	{ "flags", FLAGS(futex_flags) }, RESERVED("__reserved", 4));

SYSCALL(futex_wake, INT, 0, { "uaddr", ADDRESS }, { "mask", BITSET(WORD) }, { "nr", INT },
	{ "flags", FLAGS(futex_flags) });
SYSCALL(futex_wait, INT, 0, { "uaddr", ADDRESS }, { "val", ULONG }, { "mask", BITSET(WORD) },
	{ "flags", FLAGS(futex_flags) }, { "timeout", IN(&timespec64_type) },
	{ "clockid", CLOCK_ID });
SYSCALL(futex_waitv, INT, 0,
	{ "waiters", IN(ARRAY(&waiter, .of = "nr_futexes", .max = K_FUTEX_WAITV_MAX)) },
	{ "nr_futexes", UINT }, { "flags", HEX(4) }, { "timeout", IN(&timespec64_type) },
	{ "clockid", CLOCK_ID });
SYSCALL(futex_requeue, INT, 0, { "waiters", IN(ARRAY(&waiter, .max = 2)) }, { "flags", HEX(4) },
	{ "nr_wake", INT }, { "nr_requeue", INT });

/* The kernel only notes these addresses, and looks there when the thread ends. */
SYSCALL(set_tid_address, PID, 0, { "tidptr", ADDRESS });
SYSCALL_AS("addr:$head, length:$len", set_robust_list, INT, 0, { "head", ADDRESS },
	   { "len", SIZE });
SYSCALL(get_robust_list, INT, 0, { "pid", PID }, { "head_ptr", OUT(ADDRESS) },
	{ "len_ptr", OUT(SIZE) });

static const struct names rseq_flags =
	NAMES(NAME(RSEQ_FLAG_, UNREGISTER), NAME(RSEQ_FLAG_, SLICE_EXT_DEFAULT_ON));

static const struct names cpu_states =
	NAMES(NAME(RSEQ_CPU_ID_, UNINITIALIZED), NAME(RSEQ_CPU_ID_, REGISTRATION_FAILED));
static const struct names section_flags =
	NAMES(NAME(RSEQ_CS_FLAG_, NO_RESTART_ON_PREEMPT), NAME(RSEQ_CS_FLAG_, NO_RESTART_ON_SIGNAL),
	      NAME(RSEQ_CS_FLAG_, NO_RESTART_ON_MIGRATE), NAME(RSEQ_CS_FLAG_, SLICE_EXT_AVAILABLE),
	      NAME(RSEQ_CS_FLAG_, SLICE_EXT_ENABLED));

static const struct type area =
	STRUCT_AS("*, __reserved=0", { "cpu_id_start", UINT },
		  { "cpu_id", NUMBER_OR(4, cpu_states) }, { "rseq_cs", ADDRESS_OF_WIDTH(8) },
		  { "flags", FLAGS(section_flags) }, { "node_id", UINT }, { "mm_cid", UINT },
		  { "slice_ctrl", STRUCT({ "request", UNSIGNED(1) }, { "granted", UNSIGNED(1) },
					 { "__reserved", ONLY_IN_STRACE(HEX(2)) }) });

/* The area as the program hands it over. The kernel fills it in after the call has ended. */
SYSCALL(rseq, INT, 0, { "rseq", DEEPER(ADDRESS, IN(LIMITED(&area, .of = "rseq_len"))) },
	{ "rseq_len", UINT }, { "flags", FLAGS(rseq_flags) }, { "sig", HEX(4) });
SYSCALL(rseq_slice_yield, INT, 0, NO_ARGUMENTS);
