/* Waiting for children, and the resources that tasks use and may use. */
#include "clocks/times.h"
#include "common/ids.h"
#include "row.h"
#include "signals/signals.h"

/* Constants from: linux/errno.h linux/wait.h linux/ptrace.h linux/resource.h asm/signal.h */
#include "constants/wait.h"

#define STATUS_CONTINUED 0xffff
#define STATUS_STOPPED 0x7f
#define STATUS_CORE_DUMPED 0x80
/* What PTRACE_O_TRACESYSGOOD makes of SIGTRAP. */
#define SYSCALL_TRAP (K_SIGTRAP | 0x80)

static const struct names ptrace_events =
	NAMES(NAME(PTRACE_EVENT_, FORK), NAME(PTRACE_EVENT_, VFORK), NAME(PTRACE_EVENT_, CLONE),
	      NAME(PTRACE_EVENT_, EXEC), NAME(PTRACE_EVENT_, VFORK_DONE), NAME(PTRACE_EVENT_, EXIT),
	      NAME(PTRACE_EVENT_, SECCOMP), NAME(PTRACE_EVENT_, STOP));

static void emit_signal(struct decoder *decoder, const char *label, u32 signal)
{
	emit_label(decoder, label);
	show_enum_or_decimal(decoder, SIGNAL, signal);
}

static void emit_stop(struct decoder *decoder, u32 signal, u32 event)
{
	emit_signal(decoder, "stopped", signal == SYSCALL_TRAP ? K_SIGTRAP : signal);
	if (event) {
		emit_label(decoder, "event");
		emit_enum(decoder, &ptrace_events, event);
	} else if (signal == SYSCALL_TRAP) {
		emit_label(decoder, "event");
		emit_word(decoder, "SYSCALL");
	}
}

static void show_status(struct decoder *decoder, UNUSED const struct type *type, u64 status)
{
	u8 low = status, high = status >> 8;

	emit_open(decoder, VALUE_STRUCT);
	if (status == STATUS_CONTINUED) {
		emit_signal(decoder, "continued", K_SIGCONT);
	} else if (low == STATUS_STOPPED) {
		emit_stop(decoder, high, status >> 16);
	} else if (low) {
		emit_signal(decoder, low & STATUS_CORE_DUMPED ? "dumped" : "killed",
			    low & ~STATUS_CORE_DUMPED);
	} else {
		emit_label(decoder, "exited");
		emit_number(decoder, VALUE_UNSIGNED, high);
	}
	emit_close(decoder);
}

static const struct type rusage = KERNEL_STRUCT(
	"rusage", { "ru_utime", &timeval_type }, { "ru_stime", &timeval_type },
	{ "ru_maxrss", LONG }, { "ru_ixrss", LONG }, { "ru_idrss", LONG }, { "ru_isrss", LONG },
	{ "ru_minflt", LONG }, { "ru_majflt", LONG }, { "ru_nswap", LONG }, { "ru_inblock", LONG },
	{ "ru_oublock", LONG }, { "ru_msgsnd", LONG }, { "ru_msgrcv", LONG },
	{ "ru_nsignals", LONG }, { "ru_nvcsw", LONG }, { "ru_nivcsw", LONG });

static const struct names common_options =
	NAMES(NAME(W, NOHANG), NAME(W, EXITED), NAME(W, CONTINUED), NAME(W, NOWAIT),
	      NAME(__W, NOTHREAD), NAME(__W, ALL), NAME(__W, CLONE));
/* One bit has two names. */
static const struct names wait_options = NAMES_THEN(&common_options, NAME(W, UNTRACED));
static const struct names waitid_options = NAMES_THEN(&common_options, NAME(W, STOPPED));

/* A result of 0 means that no child had anything to report, and that nothing was written. */
#define REPORTED(type) IF_EQUAL("ret", 0, ADDRESS, OUT(type))
#define STATUS REPORTED(INTEGER(4, show_status, .noun = "status"))

SYSCALL(wait4, PID, CLASS_PROCESS, { "upid", PID }, { "stat_addr", STATUS },
	{ "options", FLAGS(wait_options) }, { "ru", REPORTED(&rusage) });
SYSCALL(waitpid, PID, CLASS_PROCESS, { "pid", PID }, { "stat_addr", STATUS },
	{ "options", FLAGS(wait_options) });

static const struct names id_kinds =
	NAMES(NAME_WITH(P_, ALL, IGNORED), NAME(P_, PID), NAME(P_, PGID), NAME_WITH(P_, PIDFD, FD));

/* waitid returns 0 either way, so only `infop` can tell whether there was a child. */
SYSCALL(waitid, INT, CLASS_PROCESS, { "which", ENUM(id_kinds) },
	{ "upid", SWITCH("which", id_kinds, PID) }, { "infop", OUT(&waitid_info_type) },
	{ "options", FLAGS(waitid_options) },
	{ "ru", IF_ANY("options", K_WNOHANG, IF_EQUAL("infop", K_SIGCHLD, OUT(&rusage), ADDRESS),
		       OUT(&rusage)) });

static const struct names usage_scopes =
	NAMES(NAME(RUSAGE_, SELF), NAME(RUSAGE_, CHILDREN), NAME(RUSAGE_, THREAD));
static const struct type tms = KERNEL_STRUCT("tms", { "tms_utime", LONG }, { "tms_stime", LONG },
					     { "tms_cutime", LONG }, { "tms_cstime", LONG });

SYSCALL(getrusage, INT, 0, { "who", ENUM(usage_scopes) }, { "ru", OUT(&rusage) });
SYSCALL(times, ONLY_ERROR(K_EFAULT, LONG), 0, { "tbuf", OUT(&tms) });

static const struct names resources = NAMES(
	NAME(RLIMIT_, CPU), NAME(RLIMIT_, FSIZE), NAME(RLIMIT_, DATA), NAME(RLIMIT_, STACK),
	NAME(RLIMIT_, CORE), NAME(RLIMIT_, RSS), NAME(RLIMIT_, NPROC), NAME(RLIMIT_, NOFILE),
	NAME(RLIMIT_, MEMLOCK), NAME(RLIMIT_, AS), NAME(RLIMIT_, LOCKS), NAME(RLIMIT_, SIGPENDING),
	NAME(RLIMIT_, MSGQUEUE), NAME(RLIMIT_, NICE), NAME(RLIMIT_, RTPRIO), NAME(RLIMIT_, RTTIME));
static const struct names unlimited = NAMES(NAME(RLIM64_, INFINITY));

#define LIMIT(bytes) INTEGER(bytes, show_enum_or_decimal, .names = &unlimited)

static const struct type rlimit =
	KERNEL_STRUCT("rlimit", { "rlim_cur", LIMIT(WORD) }, { "rlim_max", LIMIT(WORD) });
static const struct type rlimit64 =
	KERNEL_STRUCT("rlimit64", { "rlim_cur", LIMIT(8) }, { "rlim_max", LIMIT(8) });

SYSCALL(getrlimit, INT, 0, { "resource", ENUM(resources) }, { "rlim", OUT(&rlimit) });
SYSCALL(ugetrlimit, INT, 0, { "resource", ENUM(resources) }, { "rlim", OUT(&rlimit) });
SYSCALL(setrlimit, INT, 0, { "resource", ENUM(resources) }, { "rlim", IN(&rlimit) });
SYSCALL(prlimit64, INT, 0, { "pid", PID }, { "resource", ENUM(resources) },
	{ "new_rlim", IN(&rlimit64) }, { "old_rlim", OUT(&rlimit64) });
