/* Whether this user is let at what the kernel has. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/kernel_files.h"
#include "doctor/checks.h"
#include "target/privileges.h"
#include "target/proc.h"

#define TRACEFS "sys/kernel/tracing"
#define MEBIBYTE (1024 * 1024)
/* The map of thread ids is this large by itself. */
#define LARGEST_MAP_BYTES (8 * MEBIBYTE)

static bool holds(const struct facts *facts, int capability)
{
	return facts->capabilities & CAPABILITY(capability);
}

static bool is_refusal(int error)
{
	return error == EPERM || error == EACCES;
}

struct finding check_privileges(const struct facts *facts)
{
	bool bpf = holds(facts, CAP_BPF), perfmon = holds(facts, CAP_PERFMON);
	const char *held = bpf && perfmon ? "CAP_BPF and CAP_PERFMON" : "CAP_SYS_ADMIN";

	if (proc_is_in_user_namespace(facts->root, "proc/self"))
		return conclude(
			VERDICT_FAILED,
			"capabilities in a user namespace do not count; run augtrace outside this container, or in one that has no user namespace");
	if (!(bpf && perfmon) && !holds(facts, CAP_SYS_ADMIN))
		return conclude(
			VERDICT_FAILED,
			"no %s%s%s; run as root, as with sudo, or grant the capabilities that augtrace(1) lists",
			bpf ? "" : "CAP_BPF", bpf || perfmon ? "" : " or ",
			perfmon ? "" : "CAP_PERFMON");
	if (is_refusal(facts->bpf_error))
		return conclude(
			VERDICT_FAILED,
			"BPF is refused in spite of %s; allow it in the seccomp profile, SELinux or AppArmor",
			held);
	if (!holds(facts, CAP_SYS_PTRACE))
		return conclude(
			VERDICT_LIMITED,
			"%s, but attaching may not show calls that are already blocked; add CAP_SYS_PTRACE",
			held);
	return conclude(VERDICT_OK, "%s, and CAP_SYS_PTRACE", held);
}

struct finding check_paranoia(const struct facts *facts)
{
	char *text = read_text_at(facts->root, "proc/sys/kernel/perf_event_paranoid");
	long level = text ? strtol(text, NULL, 10) : 0;
	bool is_known = text;

	free(text);
	if (!is_known)
		return conclude(
			facts->perf_error ? VERDICT_FAILED : VERDICT_LIMITED,
			"cannot be read; mount /proc, on a kernel built with CONFIG_PERF_EVENTS");
	if (!facts->perf_error)
		return conclude(VERDICT_OK, "%ld, and perf events open", level);
	if (!is_refusal(facts->perf_error))
		return conclude(
			VERDICT_FAILED,
			"%ld, but perf events do not open: %s; allow perf_event_open in the sandbox",
			level, strerror(facts->perf_error));
	/* Debian and Ubuntu add levels above 2, which CAP_PERFMON does not pass. */
	if (level > 2 && !holds(facts, CAP_SYS_ADMIN))
		return conclude(
			VERDICT_FAILED,
			"%ld keeps perf events for CAP_SYS_ADMIN; run as root, or run sysctl kernel.perf_event_paranoid=2",
			level);
	if (!holds(facts, CAP_PERFMON) && !holds(facts, CAP_SYS_ADMIN))
		return conclude(VERDICT_FAILED,
				"%ld keeps perf events for CAP_PERFMON; run as root, or grant that",
				level);
	return conclude(
		VERDICT_FAILED,
		"%ld, but perf events are refused; allow them in the seccomp profile, SELinux or AppArmor",
		level);
}

struct finding check_locked_memory(const struct facts *facts)
{
	unsigned long long kibibytes = facts->locked_bytes_max / 1024;

	if (facts->locked_bytes_max == RLIM_INFINITY)
		return conclude(VERDICT_OK, "unlimited");
	if (kernel_is_before(facts, 5, 11) && !holds(facts, CAP_SYS_RESOURCE))
		return conclude(
			facts->locked_bytes_max <= LARGEST_MAP_BYTES ? VERDICT_FAILED :
								       VERDICT_LIMITED,
			"before Linux 5.11 the BPF maps must fit in these %llu KiB; run ulimit -l unlimited, or add CAP_SYS_RESOURCE",
			kibibytes);
	if (holds(facts, CAP_IPC_LOCK))
		return conclude(VERDICT_OK, "CAP_IPC_LOCK lifts the limit");
	return conclude(
		VERDICT_LIMITED,
		"the rings must fit in about %llu KiB, and small ones lose calls in a burst; add CAP_IPC_LOCK, or raise ulimit -l",
		kibibytes);
}

static int error_of_reading(int directory, const char *prefix, const char *path)
{
	char *text = read_text_at(directory, "%s/%s", prefix, path);
	int error = text ? 0 : errno;

	free(text);
	return error;
}

int tracefs_error(const struct facts *facts, const char *path)
{
	int error = error_of_reading(facts->root, TRACEFS, path);

	return error && facts->tracefs >= 0 ? error_of_reading(facts->tracefs, ".", path) : error;
}

struct finding check_tracefs(const struct facts *facts)
{
	const char *needed = "events/raw_syscalls/sys_enter/id";
	int error = tracefs_error(facts, needed);

	if (!error_of_reading(facts->root, TRACEFS, needed))
		return conclude(VERDICT_OK, "mounted on /" TRACEFS);
	if (!error)
		return conclude(VERDICT_OK, "not mounted, so augtrace mounts it for itself");
	if (is_refusal(error))
		return conclude(
			VERDICT_FAILED,
			"not readable; run as root, add CAP_DAC_READ_SEARCH, or open it to your group: mount -o remount,mode=750,gid=GROUP /" TRACEFS);
	if (facts->tracefs >= 0 || !faccessat(facts->root, TRACEFS "/events", F_OK, AT_EACCESS))
		return conclude(
			VERDICT_FAILED,
			"has no raw_syscalls tracepoints; use a kernel built with CONFIG_FTRACE_SYSCALLS");
	return conclude(
		VERDICT_FAILED,
		"not mounted, and augtrace cannot mount it; as root, run mount -t tracefs tracefs /" TRACEFS);
}

struct finding check_lockdown(const struct facts *facts)
{
	char *modes = read_text_at(facts->root, "sys/kernel/security/lockdown");
	struct finding finding;

	if (!modes)
		finding = conclude(VERDICT_OK, "not reported in /sys/kernel/security");
	else if (strstr(modes, "[confidentiality]"))
		finding = conclude(
			VERDICT_FAILED,
			"confidentiality mode keeps BPF from reading kernel memory; boot with lockdown=integrity, or without Secure Boot");
	else if (strstr(modes, "[integrity]"))
		finding = conclude(VERDICT_OK, "integrity mode, which allows tracing");
	else
		finding = conclude(VERDICT_OK, "off");
	free(modes);
	return finding;
}
