/* Waiting for children, and the resources that tasks use and may use. */
#include "clocks/times.h"
#include "common/ids.h"
#include "common/spellings.h"
#include "process/wait.h"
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

static void write_status(struct strace_writer *writer, const struct value *status)
{
	const struct value *event = value_member(status, "event");
	u32 rest = status->number >> 16 << 16;

	strace_text(writer, "{");
	if (value_member(status, "exited"))
		strace_template(writer, status, "WIFEXITED(s) && WEXITSTATUS(s) == $exited");
	else if (value_member(status, "stopped"))
		strace_template(writer, status, "WIFSTOPPED(s) && WSTOPSIG(s) == $stopped:n");
	else if (value_member(status, "killed"))
		strace_template(writer, status, "WIFSIGNALED(s) && WTERMSIG(s) == $killed:n");
	else if (value_member(status, "dumped"))
		strace_template(writer, status,
				"WIFSIGNALED(s) && WTERMSIG(s) == $dumped:n && WCOREDUMP(s)");
	else
		strace_text(writer, "WIFCONTINUED(s)");
	strace_text(writer, event && (u8)(status->number >> 8) == SYSCALL_TRAP ? " | 0x80}" : "}");
	if (rest)
		strace_template(writer, status, "|$event<<16");
}

const struct type wait_status_type = { .kind = TYPE_INTEGER,
				       .width = 4,
				       .show = show_status,
				       .noun = "status",
				       .idiom = IDIOM(.write = write_status) };

static const struct type rusage =
	KERNEL_STRUCT_AS("rusage", "ru_utime, ru_stime, +*, ~...", { "ru_utime", &timeval_type },
			 { "ru_stime", &timeval_type }, { "ru_maxrss", LONG }, { "ru_ixrss", LONG },
			 { "ru_idrss", LONG }, { "ru_isrss", LONG }, { "ru_minflt", LONG },
			 { "ru_majflt", LONG }, { "ru_nswap", LONG }, { "ru_inblock", LONG },
			 { "ru_oublock", LONG }, { "ru_msgsnd", LONG }, { "ru_msgrcv", LONG },
			 { "ru_nsignals", LONG }, { "ru_nvcsw", LONG }, { "ru_nivcsw", LONG });

static const struct names common_options =
	NAMES(NAME(W, NOHANG), NAME(W, EXITED), NAME(W, CONTINUED), NAME(W, NOWAIT),
	      NAME(__W, NOTHREAD), NAME(__W, ALL), NAME(__W, CLONE));
/* One bit has two names. */
static const struct names wait_options = NAMES_THEN(&common_options, NAME(W, UNTRACED));
static const struct names waitid_options = {
	NAME_ENTRIES(NAME(W, STOPPED)), .more = &common_options,
	.order = "NOHANG EXITED STOPPED CONTINUED NOWAIT CLONE ALL NOTHREAD"
};

/* A result of 0 means that no child had anything to report, and that nothing was written. */
#define REPORTED(type) IF_EQUAL("ret", 0, ADDRESS, OUT(type))
#define STATUS REPORTED(&wait_status_type)

/* strace has one name for both. */
#define WAIT_OPTIONS IN_STRACE(FLAGS(wait_options), FLAGS(waitid_options))

#define AWAITS(pid) CLASS_PROCESS | DOES(EFFECT(AWAITS_CHILD, .other = pid))

SYSCALL_AS("pid:$upid, >status:$stat_addr, options, usage:$ru", wait4, PID, AWAITS("upid"),
	   { "upid", PID }, { "stat_addr", STATUS }, { "options", WAIT_OPTIONS },
	   { "ru", REPORTED(&rusage) });
SYSCALL_AS("pid, >status:$stat_addr, options", waitpid, PID, AWAITS("pid"), { "pid", PID },
	   { "stat_addr", STATUS }, { "options", WAIT_OPTIONS });

static const struct names id_kinds = NAMES(NAME_WITH(P_, ALL, ONLY_IN_STRACE(INT)), NAME(P_, PID),
					   NAME(P_, PGID), NAME_WITH(P_, PIDFD, FD));

/* waitid returns 0 either way, so only `infop` can tell whether there was a child. */
SYSCALL_AS("idtype:$which, id:$upid, >siginfo:$infop, options, usage:$ru", waitid, INT,
	   AWAITS("upid"), { "which", ENUM(id_kinds) }, { "upid", SWITCH("which", id_kinds, PID) },
	   { "infop",
	     COPIED_AS(OUT(&siginfo_type), OUT(IN_STRACE(&waitid_info_type, &siginfo_type))) },
	   { "options", FLAGS(waitid_options) },
	   { "ru", IF_ANY("options", K_WNOHANG, IF_EQUAL("infop", K_SIGCHLD, OUT(&rusage), ADDRESS),
			  OUT(&rusage)) });

static const struct names usage_scopes =
	NAMES(NAME(RUSAGE_, SELF), NAME(RUSAGE_, CHILDREN), NAME(RUSAGE_, THREAD));
static const struct type tms = KERNEL_STRUCT("tms", { "tms_utime", TICKS }, { "tms_stime", TICKS },
					     { "tms_cutime", TICKS }, { "tms_cstime", TICKS });

SYSCALL_AS("who, usage:$ru", getrusage, INT, 0, { "who", ENUM(usage_scopes) },
	   { "ru", OUT(&rusage) });
SYSCALL(times, ONLY_ERROR(K_EFAULT, LONG), 0, { "tbuf", OUT(&tms) });

static const struct names resources = NAMES(
	NAME(RLIMIT_, CPU), NAME(RLIMIT_, FSIZE), NAME(RLIMIT_, DATA), NAME(RLIMIT_, STACK),
	NAME(RLIMIT_, CORE), NAME(RLIMIT_, RSS), NAME(RLIMIT_, NPROC), NAME(RLIMIT_, NOFILE),
	NAME(RLIMIT_, MEMLOCK), NAME(RLIMIT_, AS), NAME(RLIMIT_, LOCKS), NAME(RLIMIT_, SIGPENDING),
	NAME(RLIMIT_, MSGQUEUE), NAME(RLIMIT_, NICE), NAME(RLIMIT_, RTPRIO), NAME(RLIMIT_, RTTIME));
static const struct names unlimited = NAMES(NAME(RLIM64_, INFINITY));

static void write_limit_name(struct strace_writer *writer, const struct value *limit)
{
	if (limit->kind != VALUE_WORD)
		strace_printf(writer, "%llu*1024", (unsigned long long)limit->number / 1024);
	else
		strace_text(writer,
			    limit->width == sizeof(u64) ? "RLIM64_INFINITY" : "RLIM_INFINITY");
}

static void write_limit(struct strace_writer *writer, const struct value *limit)
{
	if (limit->kind == VALUE_WORD || (limit->number > 1024 && limit->number % 1024 == 0))
		strace_constant(writer, limit, "$:u", write_limit_name);
	else
		strace_plain(writer, limit);
}

#define LIMIT(bytes) \
	INTEGER(bytes, show_enum_or_decimal, .names = &unlimited, \
		.idiom = IDIOM(.write = write_limit))

static const struct type rlimit =
	KERNEL_STRUCT("rlimit", { "rlim_cur", LIMIT(WORD) }, { "rlim_max", LIMIT(WORD) });
static const struct type rlimit64 =
	KERNEL_STRUCT("rlimit64", { "rlim_cur", LIMIT(8) }, { "rlim_max", LIMIT(8) });

SYSCALL(getrlimit, INT, 0, { "resource", ENUM(resources) }, { "rlim", OUT(&rlimit) });
SYSCALL(ugetrlimit, INT, 0, { "resource", ENUM(resources) }, { "rlim", OUT(&rlimit) });
SYSCALL(setrlimit, INT, 0, { "resource", ENUM(resources) }, { "rlim", IN(&rlimit) });
SYSCALL_AS("pid, resource, new_limit:$new_rlim, old_limit:$old_rlim", prlimit64, INT, 0,
	   { "pid", PID }, { "resource", ENUM(resources) }, { "new_rlim", IN(&rlimit64) },
	   { "old_rlim", OUT(&rlimit64) });
