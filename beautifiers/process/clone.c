/* Starting and ending tasks, and what they share. */
#include "common/ids.h"
#include "common/reserved.h"
#include "common/spellings.h"
#include "plan.h"
#include "process/arch.h"
#include "row.h"
#include "signals/signals.h"

/* Constants from: linux/sched.h linux/nsfs.h */
#include "constants/clone.h"

/* The kernel's limit on the nesting of pid namespaces. */
#define PID_NAMESPACE_DEPTH 32

static const struct names namespace_flags = NAMES(
	NAME(CLONE_, NEWTIME), NAME(CLONE_, NEWNS), NAME(CLONE_, NEWCGROUP), NAME(CLONE_, NEWUTS),
	NAME(CLONE_, NEWIPC), NAME(CLONE_, NEWUSER), NAME(CLONE_, NEWPID), NAME(CLONE_, NEWNET));

static const struct names clone_flags = {
	.more = &namespace_flags,
	.order = ASCENDING,
	NAME_ENTRIES(NAME(CLONE_, VM), NAME(CLONE_, FS), NAME(CLONE_, FILES), NAME(CLONE_, SIGHAND),
		     NAME(CLONE_, PIDFD), NAME(CLONE_, PTRACE), NAME(CLONE_, VFORK),
		     NAME(CLONE_, PARENT), NAME(CLONE_, THREAD), NAME(CLONE_, SYSVSEM),
		     NAME(CLONE_, SETTLS), NAME(CLONE_, PARENT_SETTID),
		     NAME(CLONE_, CHILD_CLEARTID), NAME(CLONE_, DETACHED), NAME(CLONE_, UNTRACED),
		     NAME(CLONE_, CHILD_SETTID), NAME(CLONE_, IO), NAME(CLONE_, CLEAR_SIGHAND),
		     NAME(CLONE_, INTO_CGROUP), NAME(CLONE_, AUTOREAP), NAME(CLONE_, NNP),
		     NAME(CLONE_, PIDFD_AUTOKILL), NAME(CLONE_, EMPTY_MNTNS))
};

static const struct names unshare_flags = {
	.more = &namespace_flags,
	.order = ASCENDING,
	NAME_ENTRIES(NAME(CLONE_, VM), NAME(CLONE_, FS), NAME(CLONE_, FILES), NAME(CLONE_, SIGHAND),
		     NAME(CLONE_, THREAD), NAME(CLONE_, SYSVSEM), NAME(UNSHARE_, EMPTY_MNTNS))
};

/* The low byte is the signal that the parent gets when the child ends. */
static void show_flags_and_signal(struct decoder *decoder, UNUSED const struct type *type,
				  u64 number)
{
	const char *signal = signal_name(number & K_CSIGNAL);
	u64 unknown;

	emit_open(decoder, VALUE_FLAGS);
	unknown = emit_flag_names(decoder, &clone_flags, number & ~(u64)K_CSIGNAL);
	if (signal)
		emit_formatted_word(decoder, "SIG%s", signal);
	else
		unknown |= number & K_CSIGNAL;
	if (unknown)
		emit_number(decoder, VALUE_HEX, unknown);
	emit_close(decoder);
}

static void show_flags_then_signal(struct decoder *decoder, UNUSED const struct type *type,
				   u64 number)
{
	u64 signal = number & K_CSIGNAL;

	emit_open(decoder, VALUE_FLAGS);
	if (number != signal || !signal)
		emit_flags(decoder, &clone_flags, number - signal);
	if (signal)
		show_enum_or_decimal(decoder, SIGNAL, signal);
	emit_close(decoder);
}

#define FLAGS_AND_SIGNAL \
	IN_STRACE(INTEGER(4, show_flags_and_signal, .noun = "flags"), \
		  IN_PARTS(WORD, show_flags_then_signal))

static const struct names parent_tid_uses =
	NAMES(CASE(0, IGNORED), CASE(K_CLONE_PARENT_SETTID, OUT(PID)));

#define PARENT_TID_FLAGS (K_CLONE_PARENT_SETTID | K_CLONE_PIDFD)
#define CHILD_TID_FLAGS (K_CLONE_CHILD_SETTID | K_CLONE_CHILD_CLEARTID)

/* clang-format off */
#define CLONE_FIRST_ARGUMENTS \
	{ "clone_flags", FLAGS_AND_SIGNAL }, \
	{ "newsp", ADDRESS }, \
	{ "parent_tidptr", SWITCH_MASKED("clone_flags", PARENT_TID_FLAGS, parent_tid_uses, OUT(FD)) }
#define CHILD_TID_ARGUMENT \
	{ "child_tidptr", IF_ANY("clone_flags", CHILD_TID_FLAGS, ADDRESS, IGNORED) }
#define TLS_ARGUMENT(type) { "tls", IF_ANY("clone_flags", K_CLONE_SETTLS, type, IGNORED) }
/* clang-format on */

#define FORKS EFFECT(FORKS, .other = "ret")
#define CLONES DOES(FORKS, MAKES_FDS("parent_tidptr"))
#define FORKING(on, call, effects, spelling, ...) \
	ROW(call, .abis = (on), .result = PID, .classes = CLASS_PROCESS | effects, \
	    .hook_flags = PLAN_FORKS, .idiom = spelling, .args = { __VA_ARGS__ })

#define TLS_MEMBER \
	BY_ABI(ADDRESS_OF_WIDTH(8), IN64(&segment_type), ADDRESS_OF_WIDTH(8), ADDRESS_OF_WIDTH(8))
#define MEMBER_FOR(bits, type) IF_ANY("flags", bits, type, HIDDEN(U64))

static void show_unless_zero(struct decoder *decoder, const struct type *type, u64 number)
{
	if (number)
		show_decimal(decoder, type, number);
}

#define LEADING_MEMBERS \
	"flags, pidfd:p, child_tid, parent_tid:p, exit_signal, stack, stack_size:x, tls"

static bool was_written(const struct value *pointer)
{
	return pointer && pointer->marks & MARK_POINTED;
}

/* What the kernel wrote follows the struct as it was given. */
static void write_clone_args(struct strace_writer *writer, const struct value *args)
{
	const struct value *pidfd = value_member(args, "pidfd"),
			   *tid = value_member(args, "parent_tid");
	const struct value *count = value_member(args, "set_tid_size");
	const struct value *ids = value_member(args, "set_tid");
	bool sets_ids = (count && count->number) || (ids && ids->kind != VALUE_NULL);

	strace_text(writer, "{");
	strace_members(writer, args,
		       sets_ids ? LEADING_MEMBERS ", set_tid, set_tid_size, cgroup" :
				  LEADING_MEMBERS ", cgroup");
	strace_text(writer, "}");
	if (!pidfd && !tid)
		return;
	strace_split_here(writer);
	if (!was_written(pidfd) && !was_written(tid))
		return;
	strace_text(writer, " => {");
	if (pidfd)
		strace_template(writer, args, tid ? "pidfd=$pidfd, " : "pidfd=$pidfd");
	strace_template(writer, args, tid ? "parent_tid=$parent_tid}" : "}");
}

static const struct type clone_args = KERNEL_STRUCT(
	"clone_args", { "flags", FLAGS_OF_WIDTH(8, clone_flags) },
	{ "pidfd", MEMBER_FOR(K_CLONE_PIDFD, OUT64(FD)) },
	{ "child_tid", MEMBER_FOR(CHILD_TID_FLAGS, ADDRESS_OF_WIDTH(8)) },
	{ "parent_tid", MEMBER_FOR(K_CLONE_PARENT_SETTID, OUT64(PID)) },
	{ "exit_signal", SIGNAL_OF_WIDTH(8) }, { "stack", ADDRESS_OF_WIDTH(8) },
	{ "stack_size", U64 }, { "tls", MEMBER_FOR(K_CLONE_SETTLS, TLS_MEMBER) },
	{ "set_tid", IN64(ARRAY(PID_ELSEWHERE, .of = "set_tid_size", .max = PID_NAMESPACE_DEPTH)) },
	{ "set_tid_size", U64 },
	{ "cgroup", IF_ANY("flags", K_CLONE_INTO_CGROUP, IN_STRACE(FD, U64),
			   IN_STRACE(HIDDEN(U64), INTEGER(8, show_unless_zero))) });

static const struct idiom clone_idiom = {
	.members = "child_stack=$newsp, flags=$clone_flags, >parent_tid=$parent_tidptr, tls=$tls, "
		   "child_tidptr=$child_tidptr"
};

FORKING(ON_ALL, fork, DOES(FORKS), NULL, NO_ARGUMENTS);
FORKING(ON_ALL, vfork, DOES(FORKS), NULL, NO_ARGUMENTS);
FORKING(ON_X86_64, clone, CLONES, &clone_idiom, CLONE_FIRST_ARGUMENTS, CHILD_TID_ARGUMENT,
	TLS_ARGUMENT(ADDRESS));
FORKING(ON_I386, clone, CLONES, &clone_idiom, CLONE_FIRST_ARGUMENTS,
	TLS_ARGUMENT(IN(&segment_type)), CHILD_TID_ARGUMENT);
FORKING(ON_ALL, clone, CLONES, &clone_idiom, CLONE_FIRST_ARGUMENTS, TLS_ARGUMENT(ADDRESS),
	CHILD_TID_ARGUMENT);
FORKING(ON_ALL, clone3, DOES(FORKS, MAKES_FDS("pidfd")), IDIOM(.members = "cl_args:$uargs, size"),
	{ "uargs", IN(WRITTEN_BY(write_clone_args, EXTENSIBLE(&clone_args, .of = "size"))) },
	{ "size", SIZE });

#define EXITING(call) \
	ROW(call, .abis = ON_ALL, .result = INT, .classes = CLASS_PROCESS, \
	    .hook_flags = PLAN_EXITS, .idiom = IDIOM(.members = "status:$error_code"), \
	    .args = { { "error_code", INT } })

EXITING(exit);
EXITING(exit_group);

SYSCALL_AS("flags:$unshare_flags", unshare, INT, 0,
	   { "unshare_flags", FLAGS_OF_WIDTH(WORD, unshare_flags) });
SYSCALL_AS("fd, nstype:$flags", setns, INT, 0, { "fd", FD }, { "flags", FLAGS(namespace_flags) });

#define NAMESPACE(name, flag) NAME_AS(#name "_NS", K_CLONE_NEW##flag)

static const struct names namespace_types = {
	NAME_ENTRIES(NAMESPACE(TIME, TIME), NAMESPACE(MNT, NS), NAMESPACE(CGROUP, CGROUP),
		     NAMESPACE(UTS, UTS), NAMESPACE(IPC, IPC), NAMESPACE(USER, USER),
		     NAMESPACE(PID, PID), NAMESPACE(NET, NET)),
	.unknown = "???_NS"
};
static const struct names namespace_owners = NAMES(NAME(LISTNS_, CURRENT_USER));

static const struct type ns_id_req = KERNEL_STRUCT(
	"ns_id_req", { "size", UINT }, RESERVED("spare", 4), { "ns_id", U64 },
	{ "ns_type", IN_STRACE(FLAGS(namespace_flags), FLAGS(namespace_types)) },
	RESERVED("spare2", 4), { "user_ns_id", NAME_OR_HEX(NUMBER_OR(8, namespace_owners)) });

SYSCALL(listns, LONG, 0, { "req", IN(&ns_id_req) },
	{ "ns_ids", OUT(ARRAY(U64, .of = "ret", .also = "nr_ns_ids")) }, { "nr_ns_ids", SIZE },
	{ "flags", HEX(4) });
