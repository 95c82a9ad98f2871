/* Sending, handling, blocking and waiting for signals. */
#include "clocks/times.h"
#include "common/ids.h"
#include "common/spellings.h"
#include "planner.h"
#include "row.h"
#include "signals/signals.h"

/* Constants from: linux/errno.h linux/signal.h linux/signalfd.h linux/pidfd.h */
#include "constants/sigaction.h"

#define CLASS_SENDS (CLASS_SIGNAL | CLASS_PROCESS)

SYSCALL(kill, INT, CLASS_SENDS, { "pid", PID }, { "sig", SIGNAL });
SYSCALL(tkill, INT, CLASS_SENDS, { "pid", PID }, { "sig", SIGNAL });
SYSCALL(tgkill, INT, CLASS_SENDS, { "tgid", PID }, { "pid", PID }, { "sig", SIGNAL });
SYSCALL(rt_sigqueueinfo, INT, CLASS_SENDS, { "pid", PID }, { "sig", SIGNAL },
	{ "uinfo", IN(&siginfo_type) });
SYSCALL(rt_tgsigqueueinfo, INT, CLASS_SENDS, { "tgid", PID }, { "pid", PID }, { "sig", SIGNAL },
	{ "uinfo", IN(&siginfo_type) });

static const struct names own_pidfds =
	NAMES(NAME(PIDFD_, SELF_THREAD), NAME(PIDFD_, SELF_THREAD_GROUP));
static const struct names own_pidfd_cases =
	NAMES(CASE(K_PIDFD_SELF_THREAD, ENUM(own_pidfds)),
	      CASE(K_PIDFD_SELF_THREAD_GROUP, ENUM(own_pidfds)));
static const struct names pidfd_scopes =
	NAMES(NAME(PIDFD_SIGNAL_, THREAD), NAME(PIDFD_SIGNAL_, THREAD_GROUP),
	      NAME(PIDFD_SIGNAL_, PROCESS_GROUP));
static const struct names pidfd_flags = NAMES(NAME(PIDFD_, NONBLOCK), NAME(PIDFD_, THREAD));
static const struct names pidfd_flags_in_strace =
	NAMES(NAME(PIDFD_, NONBLOCK), NAME(PIDFD_, THREAD), NAME_AS("PIDFD_AUTOKILL", 0x200));

SYSCALL(pidfd_send_signal, INT, CLASS_SENDS | CLASS_DESC,
	{ "pidfd", IN_STRACE(SWITCH("pidfd", own_pidfd_cases, FD), FD) }, { "sig", SIGNAL },
	{ "info", IN(&siginfo_type) }, { "flags", FLAGS(pidfd_scopes) });
SYSCALL(pidfd_open, FD, CLASS_DESC | DOES(CLOEXEC_ALWAYS), { "pid", PID },
	{ "flags", IN_STRACE(FLAGS(pidfd_flags), FLAGS(pidfd_flags_in_strace)) });
/* `fd` is a number in the other process. */
SYSCALL(pidfd_getfd, FD, DOES(CLOEXEC_ALWAYS), { "pidfd", FD }, { "fd", INT }, { "flags", HEX(4) });

static const struct names handlers =
	NAMES(NAME_SPELLED("SIG_DFL", "DFL", 0), NAME_SPELLED("SIG_IGN", "IGN", 1),
	      NAME_SPELLED("SIG_ERR", "ERR", -1));
static const struct names action_flags = NAMES(
	NAME(SA_, NOCLDSTOP), NAME(SA_, NOCLDWAIT), NAME(SA_, SIGINFO), NAME(SA_, UNSUPPORTED),
	NAME(SA_, EXPOSE_TAGBITS), NAME(SA_, THIRTYTWO), NAME(SA_, RESTORER), NAME(SA_, ONSTACK),
	NAME(SA_, RESTART), NAME(SA_, NODEFER), NAME(SA_, RESETHAND));

static const struct names action_flags_in_strace =
	NAMES(NAME(SA_, RESTORER), NAME(SA_, ONSTACK), NAME(SA_, RESTART),
	      NAME_SPELLED("SA_INTERRUPT", "INTERRUPT", 0x20000000), NAME(SA_, NODEFER),
	      NAME(SA_, RESETHAND), NAME(SA_, SIGINFO), NAME(SA_, NOCLDSTOP), NAME(SA_, NOCLDWAIT));

#define HANDLER \
	INTEGER(WORD, show_enum, .names = &handlers, .noun = "address", .idiom = &name_or_hex)
#define RESTORER IF_ANY("sa_flags", K_SA_RESTORER, ADDRESS, HIDDEN(ADDRESS))

#define ACTION_MEMBERS "sa_handler, sa_mask, sa_flags, sa_restorer"

/* glibc sign-extends its int into sa_flags, and the kernel drops the upper half. */
static void show_low_flags(struct decoder *decoder, UNUSED const struct type *type, u64 bits)
{
	emit_flags(decoder, &action_flags, (u32)bits);
}

static const struct type action =
	KERNEL_STRUCT_AS("sigaction", ACTION_MEMBERS, { "sa_handler", HANDLER },
			 { "sa_flags", IN_STRACE(INTEGER(WORD, show_low_flags, .noun = "flags"),
						 FLAGS_OF_WIDTH(WORD, action_flags_in_strace)) },
			 { "sa_restorer", RESTORER }, { "sa_mask", &sigset_type });
static const struct type old_action =
	STRUCT_OF({ "sa_handler", HANDLER }, { "sa_mask", OLD_SIGSET },
		  { "sa_flags", IN_STRACE(FLAGS(action_flags), FLAGS(action_flags_in_strace)) },
		  { "sa_restorer", RESTORER });

SYSCALL_AS("signum:$sig, act, oldact:$oact, sigsetsize", rt_sigaction, INT, CLASS_SIGNAL,
	   { "sig", SIGNAL }, { "act", IN(&action) }, { "oact", OUT(&action) },
	   { "sigsetsize", SIZE });
SYSCALL(sigaction, INT, CLASS_SIGNAL, { "sig", SIGNAL }, { "act", IN(&old_action) },
	{ "oact", OUT(&old_action) });
SYSCALL(signal, HANDLER, CLASS_SIGNAL, { "sig", SIGNAL }, { "handler", HANDLER });

static void plan_restored_mask(struct planner *planner, UNUSED const struct type *type,
			       UNUSED struct location location)
{
	if (!planner_at_entry(planner))
		plan_step(planner, (struct step){ .op = OP_SIGNAL_MASK });
}

static void decode_restored_mask(struct decoder *decoder, const struct type *type,
				 UNUSED const struct place *place)
{
	u64 set;

	if (decoder_signal_mask(decoder, &set))
		show_sigset(decoder, type, set);
	else
		emit_number(decoder, VALUE_UNKNOWN, 0);
}

static void write_restored_mask(struct strace_writer *writer, const struct value *set)
{
	if (!value_is_group(set))
		return;
	strace_text(writer, "{mask=");
	sigset_idiom.write(writer, set);
	strace_text(writer, "}");
}

/* No register holds it. It is read from the thread, as each ABI has signal frames of its own. */
static const struct type restored_mask = { .kind = TYPE_CUSTOM,
					   .noun = "signals",
					   .decode = decode_restored_mask,
					   .idiom = IDIOM(.write = write_restored_mask),
					   .plan = plan_restored_mask };

/*
 * The result is whatever the interrupted code had in that register. EINTR there is the error that
 * an interrupted call returns at last, which no other line shows.
 */
#define RESTORED_RESULT ONLY_ERROR(K_EINTR, LONG)

ROW(rt_sigreturn, .abis = ON_ALL, .result = RESTORED_RESULT, .classes = CLASS_SIGNAL,
    .hook_flags = PLAN_SIGRETURNS, .idiom = IDIOM(.members = "$mask"),
    .args = { { "mask", &restored_mask } });
ROW(sigreturn, .abis = ON_ALL, .result = RESTORED_RESULT, .classes = CLASS_SIGNAL,
    .hook_flags = PLAN_SIGRETURNS, .idiom = IDIOM(.members = "$mask"),
    .args = { { "mask", &restored_mask } });
SYSCALL(restart_syscall, LONG, 0, NO_ARGUMENTS);

static const struct names stack_flags =
	NAMES(NAME(SS_, ONSTACK), NAME(SS_, DISABLE), NAME(SS_, AUTODISARM));
static const struct type stack =
	KERNEL_STRUCT("sigaltstack", { "ss_sp", ADDRESS }, { "ss_flags", FLAGS(stack_flags) },
		      { "ss_size", SIZE });

SYSCALL(sigaltstack, INT, CLASS_SIGNAL, { "uss", IN(&stack) }, { "uoss", OUT(&stack) });

static const struct names mask_changes =
	NAMES(NAME(SIG_, BLOCK), NAME(SIG_, UNBLOCK), NAME(SIG_, SETMASK));

/* strace shows no set whose size is not one or two words. */
#define GIVEN_SET(size) \
	IN_STRACE(IN(&sigset_type), \
		  IF_EQUAL(size, 8, IN(&sigset_type), \
			   BY_WORD_SIZE(ADDRESS, IF_EQUAL(size, 4, IN(OLD_SIGSET), ADDRESS))))

static void write_returned_set(struct strace_writer *writer, const struct value *set)
{
	strace_template(writer, set,
			value_first(strace_arguments(writer)) ? "$:x (old mask " : "$:x (mask ");
	sigset_idiom.write(writer, set);
	strace_text(writer, ")");
}

#define RETURNED_SET WRITTEN_BY(write_returned_set, OLD_SIGSET)

SYSCALL_AS("how, set:$nset, oldset:$oset, sigsetsize", rt_sigprocmask, INT, CLASS_SIGNAL,
	   { "how", ENUM(mask_changes) }, { "nset", GIVEN_SET("sigsetsize") },
	   { "oset", OUT(&sigset_type) }, { "sigsetsize", SIZE });
SYSCALL(sigprocmask, INT, CLASS_SIGNAL, { "how", ENUM(mask_changes) }, { "nset", IN(OLD_SIGSET) },
	{ "oset", OUT(OLD_SIGSET) });
SYSCALL(sgetmask, RETURNED_SET, CLASS_SIGNAL, NO_ARGUMENTS);
SYSCALL(ssetmask, RETURNED_SET, CLASS_SIGNAL, { "newmask", OLD_SIGSET });
SYSCALL(rt_sigpending, INT, CLASS_SIGNAL,
	{ "uset", OUT(LIMITED(&sigset_type, .of = "sigsetsize")) }, { "sigsetsize", SIZE });
SYSCALL(sigpending, INT, CLASS_SIGNAL, { "uset", OUT(OLD_SIGSET) });

SYSCALL(pause, INT, CLASS_SIGNAL, NO_ARGUMENTS);
SYSCALL(rt_sigsuspend, INT, CLASS_SIGNAL, { "unewset", GIVEN_SET("sigsetsize") },
	{ "sigsetsize", SIZE });
SYSCALL(sigsuspend, INT, CLASS_SIGNAL, { "unused1", IGNORED }, { "unused2", IGNORED },
	{ "mask", OLD_SIGSET });

#define TIMED_WAIT(call, timespec) \
	SYSCALL(call, SIGNAL, CLASS_SIGNAL, { "uthese", GIVEN_SET("sigsetsize") }, \
		{ "uinfo", OUT(&siginfo_type) }, { "uts", IN(timespec) }, { "sigsetsize", SIZE })

TIMED_WAIT(rt_sigtimedwait, &timespec_type);
TIMED_WAIT(rt_sigtimedwait_time64, &timespec64_type);

static const struct names signalfd_flags = {
	NAME_ENTRIES(NAME(SFD_, NONBLOCK), NAME(SFD_, CLOEXEC)), .order = "CLOEXEC"
};

SYSCALL(signalfd, FD, CLASS_SIGNAL, { "ufd", FD }, { "user_mask", GIVEN_SET("sizemask") },
	{ "sizemask", SIZE });
SYSCALL(signalfd4, FD,
	CLASS_SIGNAL | DOES(EFFECT(CLOSES_ON_EXEC, .fd = "ret",
				   WHEN(IS("ufd", -1), HAS_ANY("flags", K_SFD_CLOEXEC)))),
	{ "ufd", FD }, { "user_mask", GIVEN_SET("sizemask") }, { "sizemask", SIZE },
	{ "flags", FLAGS(signalfd_flags) });
