/* Starting and ending tasks, and what they share. */
#include "common/ids.h"
#include "common/reserved.h"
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

static const struct names clone_flags = NAMES_THEN(
	&namespace_flags, NAME(CLONE_, VM), NAME(CLONE_, FS), NAME(CLONE_, FILES),
	NAME(CLONE_, SIGHAND), NAME(CLONE_, PIDFD), NAME(CLONE_, PTRACE), NAME(CLONE_, VFORK),
	NAME(CLONE_, PARENT), NAME(CLONE_, THREAD), NAME(CLONE_, SYSVSEM), NAME(CLONE_, SETTLS),
	NAME(CLONE_, PARENT_SETTID), NAME(CLONE_, CHILD_CLEARTID), NAME(CLONE_, DETACHED),
	NAME(CLONE_, UNTRACED), NAME(CLONE_, CHILD_SETTID), NAME(CLONE_, IO),
	NAME(CLONE_, CLEAR_SIGHAND), NAME(CLONE_, INTO_CGROUP), NAME(CLONE_, AUTOREAP),
	NAME(CLONE_, NNP), NAME(CLONE_, PIDFD_AUTOKILL), NAME(CLONE_, EMPTY_MNTNS));

static const struct names unshare_flags =
	NAMES_THEN(&namespace_flags, NAME(CLONE_, VM), NAME(CLONE_, FS), NAME(CLONE_, FILES),
		   NAME(CLONE_, SIGHAND), NAME(CLONE_, THREAD), NAME(CLONE_, SYSVSEM),
		   NAME(UNSHARE_, EMPTY_MNTNS));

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

static const struct names parent_tid_uses =
	NAMES(CASE(0, IGNORED), CASE(K_CLONE_PARENT_SETTID, OUT(PID)));

#define PARENT_TID_FLAGS (K_CLONE_PARENT_SETTID | K_CLONE_PIDFD)
#define CHILD_TID_FLAGS (K_CLONE_CHILD_SETTID | K_CLONE_CHILD_CLEARTID)

/* clang-format off */
#define CLONE_FIRST_ARGUMENTS \
	{ "clone_flags", INTEGER(4, show_flags_and_signal, .noun = "flags") }, \
	{ "newsp", ADDRESS }, \
	{ "parent_tidptr", SWITCH_MASKED("clone_flags", PARENT_TID_FLAGS, parent_tid_uses, OUT(FD)) }
#define CHILD_TID_ARGUMENT \
	{ "child_tidptr", IF_ANY("clone_flags", CHILD_TID_FLAGS, ADDRESS, IGNORED) }
#define TLS_ARGUMENT(type) { "tls", IF_ANY("clone_flags", K_CLONE_SETTLS, type, IGNORED) }
/* clang-format on */

#define FORKS EFFECT(FORKS, .other = "ret")
#define CLONES DOES(FORKS, MAKES_FDS("parent_tidptr"))
#define FORKING(on, call, effects, ...) \
	ROW(call, .abis = (on), .result = PID, .classes = CLASS_PROCESS | effects, \
	    .hook_flags = PLAN_FORKS, .args = { __VA_ARGS__ })

#define TLS_MEMBER \
	BY_ABI(ADDRESS_OF_WIDTH(8), IN64(&segment_type), ADDRESS_OF_WIDTH(8), ADDRESS_OF_WIDTH(8))
#define MEMBER_FOR(bits, type) IF_ANY("flags", bits, type, HIDDEN(U64))

static const struct type clone_args = KERNEL_STRUCT(
	"clone_args", { "flags", FLAGS_OF_WIDTH(8, clone_flags) },
	{ "pidfd", MEMBER_FOR(K_CLONE_PIDFD, OUT64(FD)) },
	{ "child_tid", MEMBER_FOR(CHILD_TID_FLAGS, ADDRESS_OF_WIDTH(8)) },
	{ "parent_tid", MEMBER_FOR(K_CLONE_PARENT_SETTID, OUT64(PID)) },
	{ "exit_signal", SIGNAL_OF_WIDTH(8) }, { "stack", ADDRESS_OF_WIDTH(8) },
	{ "stack_size", U64 }, { "tls", MEMBER_FOR(K_CLONE_SETTLS, TLS_MEMBER) },
	{ "set_tid", IN64(ARRAY(PID_ELSEWHERE, .of = "set_tid_size", .max = PID_NAMESPACE_DEPTH)) },
	{ "set_tid_size", U64 }, { "cgroup", MEMBER_FOR(K_CLONE_INTO_CGROUP, FD) });

FORKING(ON_ALL, fork, DOES(FORKS), NO_ARGUMENTS);
FORKING(ON_ALL, vfork, DOES(FORKS), NO_ARGUMENTS);
FORKING(ON_X86_64, clone, CLONES, CLONE_FIRST_ARGUMENTS, CHILD_TID_ARGUMENT, TLS_ARGUMENT(ADDRESS));
FORKING(ON_I386, clone, CLONES, CLONE_FIRST_ARGUMENTS, TLS_ARGUMENT(IN(&segment_type)),
	CHILD_TID_ARGUMENT);
FORKING(ON_ALL, clone, CLONES, CLONE_FIRST_ARGUMENTS, TLS_ARGUMENT(ADDRESS), CHILD_TID_ARGUMENT);
FORKING(ON_ALL, clone3, DOES(FORKS, MAKES_FDS("pidfd")),
	{ "uargs", IN(EXTENSIBLE(&clone_args, .of = "size")) }, { "size", SIZE });

#define EXITING(call) \
	ROW(call, .abis = ON_ALL, .result = INT, .classes = CLASS_PROCESS, \
	    .hook_flags = PLAN_EXITS, .args = { { "error_code", INT } })

EXITING(exit);
EXITING(exit_group);

SYSCALL(unshare, INT, 0, { "unshare_flags", FLAGS_OF_WIDTH(WORD, unshare_flags) });
SYSCALL(setns, INT, 0, { "fd", FD }, { "flags", FLAGS(namespace_flags) });

static const struct names namespace_owners = NAMES(NAME(LISTNS_, CURRENT_USER));

static const struct type ns_id_req =
	KERNEL_STRUCT("ns_id_req", { "size", UINT }, RESERVED("spare", 4), { "ns_id", U64 },
		      { "ns_type", FLAGS(namespace_flags) }, RESERVED("spare2", 4),
		      { "user_ns_id", NUMBER_OR(8, namespace_owners) });

SYSCALL(listns, LONG, 0, { "req", IN(&ns_id_req) },
	{ "ns_ids", OUT(ARRAY(U64, .of = "ret", .also = "nr_ns_ids")) }, { "nr_ns_ids", SIZE },
	{ "flags", HEX(4) });
