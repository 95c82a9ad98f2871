/* Scheduling, of CPU time and of I/O. */
#include "clocks/times.h"
#include "common/ids.h"
#include "common/unused.h"
#include "decoder.h"
#include "process/cpus.h"
#include "row.h"

/* Constants from: linux/sched.h linux/sched/types.h linux/resource.h linux/ioprio.h */
#include "constants/sched.h"

void decode_cpus(struct decoder *decoder, UNUSED const struct type *type, const struct place *place)
{
	emit_open(decoder, VALUE_ARRAY);
	for (size_t at = 0; at < place->bytes.size; at += sizeof(u64))
		for (u64 set = view_number(place->bytes, at, sizeof(set)); set; set &= set - 1)
			emit_number(decoder, VALUE_UNSIGNED, 8 * at + __builtin_ctzll(set));
	if (place->cut)
		emit_mark(decoder, MARK_CUT);
	emit_close(decoder);
}

static void write_cpus(struct strace_writer *writer, const struct value *cpus)
{
	strace_text(writer, "[");
	for (const struct value *cpu = value_first(cpus); cpu; cpu = value_next(cpu)) {
		strace_text(writer, cpu == cpus + 1 ? "" : " ");
		strace_value(writer, cpu);
	}
	if (cpus->marks & MARK_CUT)
		strace_text(writer, value_first(cpus) ? " ..." : "...");
	strace_text(writer, "]");
}

const struct idiom cpus_idiom = { .write = write_cpus };

SYSCALL(sched_setaffinity, INT, 0, { "pid", PID }, { "len", UINT },
	{ "user_mask_ptr", IN(CPUS("len")) });
SYSCALL(sched_getaffinity, INT, 0, { "pid", PID }, { "len", UINT },
	{ "user_mask_ptr", OUT(CPUS("ret")) });
SYSCALL(getcpu, INT, 0, { "cpup", OUT(UINT) }, { "nodep", OUT(UINT) },
	{ "unused", IGNORED_ADDRESS });
SYSCALL(sched_yield, INT, 0, NO_ARGUMENTS);

#define POLICY(name) NAME_IN(~(u32)K_SCHED_RESET_ON_FORK, SCHED_, name)

static const struct names policies =
	NAMES(POLICY(NORMAL), POLICY(FIFO), POLICY(RR), POLICY(BATCH), POLICY(IDLE),
	      POLICY(DEADLINE), POLICY(EXT), NAME(SCHED_, RESET_ON_FORK));
static const struct names policies_in_strace = {
	NAME_ENTRIES(NAME_SPELLED_IN(~(u32)K_SCHED_RESET_ON_FORK, "SCHED_OTHER", "OTHER",
				     K_SCHED_NORMAL)),
	.more = &policies, .order = "RESET_ON_FORK", .unknown = "SCHED_???"
};

#define POLICY_AS(kind) IN_STRACE(kind(policies), kind(policies_in_strace))

static const struct type parameters = KERNEL_STRUCT("sched_param", { "sched_priority", INT });

SYSCALL(sched_setscheduler, INT, 0, { "pid", PID }, { "policy", POLICY_AS(FLAGS) },
	{ "param", IN(&parameters) });
SYSCALL(sched_getscheduler, WRITTEN_AS("$:x ($:n)", POLICY_AS(FLAGS)), 0, { "pid", PID });
SYSCALL(sched_setparam, INT, 0, { "pid", PID }, { "param", IN(&parameters) });
SYSCALL(sched_getparam, INT, 0, { "pid", PID }, { "param", OUT(&parameters) });
SYSCALL(sched_get_priority_max, INT, 0, { "policy", POLICY_AS(ENUM) });
SYSCALL(sched_get_priority_min, INT, 0, { "policy", POLICY_AS(ENUM) });
SYSCALL(sched_rr_get_interval, INT, 0, { "pid", PID }, { "interval", OUT(&timespec_type) });
SYSCALL(sched_rr_get_interval_time64, INT, 0, { "pid", PID },
	{ "interval", OUT(&timespec64_type) });

static const struct names attribute_flags = NAMES(
	NAME(SCHED_FLAG_, RESET_ON_FORK), NAME(SCHED_FLAG_, RECLAIM), NAME(SCHED_FLAG_, DL_OVERRUN),
	NAME(SCHED_FLAG_, KEEP_POLICY), NAME(SCHED_FLAG_, KEEP_PARAMS),
	NAME(SCHED_FLAG_, UTIL_CLAMP_MIN), NAME(SCHED_FLAG_, UTIL_CLAMP_MAX));
static const struct names getattr_flags = NAMES(NAME(SCHED_GETATTR_FLAG_, DL_DYNAMIC));

#define PARAMETER(type) \
	IN_STRACE(type, IF_ANY("sched_flags", K_SCHED_FLAG_KEEP_PARAMS, HIDDEN(type), type))

/* clang-format off */
#define FIRST_ATTRIBUTES \
	{ "size", CLOBBERED(UINT) }, { "sched_policy", POLICY_AS(ENUM) }, \
	{ "sched_flags", FLAGS_OF_WIDTH(8, attribute_flags) }, \
	{ "sched_nice", PARAMETER(INT) }, { "sched_priority", PARAMETER(UINT) }, \
	{ "sched_runtime", PARAMETER(U64) }, { "sched_deadline", PARAMETER(U64) }, \
	{ "sched_period", PARAMETER(U64) }
/* clang-format on */

static const struct type first_attributes = STRUCT_OF(FIRST_ATTRIBUTES);
/* As a selector, it stands for its size. */
static const struct type attributes = {
	.kind = TYPE_STRUCT,
	.tag = "sched_attr",
	.target = UINT,
	.fields = FIELDS(FIRST_ATTRIBUTES, { "sched_util_min", UINT }, { "sched_util_max", UINT }),
};
/* The kernel answers a size that it refuses with its own. */
#define REQUEST(type) POINTER(WORD, TRAIT_IN | TRAIT_OUT_IF_FAILED, type)

static const struct names first_sizes =
	NAMES(CASE(0, REQUEST(&first_attributes)),
	      CASE(K_SCHED_ATTR_SIZE_VER0, REQUEST(&first_attributes)));

SYSCALL(sched_setattr, INT, 0, { "pid", PID },
	{ "uattr", SWITCH("uattr", first_sizes, REQUEST(EXTENSIBLE(&attributes, .of = "uattr"))) },
	{ "flags", HEX(4) });
SYSCALL(sched_getattr, INT, 0, { "pid", PID },
	{ "uattr", OUT(LIMITED(&attributes, .of = "usize")) }, { "usize", UINT },
	{ "flags", FLAGS(getattr_flags) });

static const struct names priority_owners =
	NAMES(NAME(PRIO_, PROCESS), NAME(PRIO_, PGRP), NAME_WITH(PRIO_, USER, UID));

SYSCALL(nice, INT, 0, { "increment", INT });
/* The kernel returns 20 minus the nice value, to keep clear of the error numbers. */
SYSCALL(getpriority, INT, 0, { "which", ENUM(priority_owners) },
	{ "who", SWITCH("which", priority_owners, PID) });
SYSCALL(setpriority, INT, 0, { "which", ENUM(priority_owners) },
	{ "who", SWITCH("which", priority_owners, PID) }, { "niceval", INT });

static const struct names io_owners = NAMES(NAME(IOPRIO_WHO_, PROCESS), NAME(IOPRIO_WHO_, PGRP),
					    NAME_WITH(IOPRIO_WHO_, USER, UID));
static const struct names io_classes =
	NAMES(NAME(IOPRIO_CLASS_, NONE), NAME(IOPRIO_CLASS_, RT), NAME(IOPRIO_CLASS_, BE),
	      NAME(IOPRIO_CLASS_, IDLE), NAME(IOPRIO_CLASS_, INVALID));
static const struct names io_hints =
	NAMES(NAME(IOPRIO_HINT_, NONE), NAME(IOPRIO_HINT_, DEV_DURATION_LIMIT_1),
	      NAME(IOPRIO_HINT_, DEV_DURATION_LIMIT_2), NAME(IOPRIO_HINT_, DEV_DURATION_LIMIT_3),
	      NAME(IOPRIO_HINT_, DEV_DURATION_LIMIT_4), NAME(IOPRIO_HINT_, DEV_DURATION_LIMIT_5),
	      NAME(IOPRIO_HINT_, DEV_DURATION_LIMIT_6), NAME(IOPRIO_HINT_, DEV_DURATION_LIMIT_7));

static void show_io_priority(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	emit_open(decoder, VALUE_STRUCT);
	emit_label(decoder, "class");
	emit_enum(decoder, &io_classes, number >> K_IOPRIO_CLASS_SHIFT);
	emit_label(decoder, "hint");
	emit_enum(decoder, &io_hints, number >> K_IOPRIO_HINT_SHIFT & K_IOPRIO_HINT_MASK);
	emit_label(decoder, "level");
	emit_number(decoder, VALUE_UNSIGNED, number & K_IOPRIO_LEVEL_MASK);
	emit_close(decoder);
}

static void write_class_and_data(struct strace_writer *writer, const struct value *priority)
{
	strace_template(writer, priority, "IOPRIO_PRIO_VALUE($class");
	strace_printf(writer, ", %u)", (u32)priority->number & ((1u << K_IOPRIO_CLASS_SHIFT) - 1));
}

static void write_io_priority(struct strace_writer *writer, const struct value *priority)
{
	strace_constant(writer, priority, "$:d", write_class_and_data);
}

static void write_returned_priority(struct strace_writer *writer, const struct value *priority)
{
	strace_template(writer, priority, "$:d");
	if (strace_constants(writer) == CONSTANTS_RAW)
		return;
	strace_template(writer, priority, " (IOPRIO_PRIO_VALUE($class");
	strace_printf(writer, ", %u))", (u32)priority->number & ((1u << K_IOPRIO_CLASS_SHIFT) - 1));
}

#define IO_PRIORITY(function) WRITTEN_BY(function, INTEGER(4, show_io_priority, .noun = "priority"))

SYSCALL(ioprio_get, IO_PRIORITY(write_returned_priority), 0, { "which", ENUM(io_owners) },
	{ "who", SWITCH("which", io_owners, PID) });
SYSCALL(ioprio_set, INT, 0, { "which", ENUM(io_owners) },
	{ "who", SWITCH("which", io_owners, PID) }, { "ioprio", IO_PRIORITY(write_io_priority) });
