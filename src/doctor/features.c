/* What the kernel and the machine have, whoever asks. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "doctor/checks.h"
#include "stream/spill.h"
#include "target/privileges.h"

#define KERNEL_BTF "sys/kernel/btf/vmlinux"

bool kernel_is_before(const struct facts *facts, int major, int minor)
{
	char *rest;
	long own_major = strtol(facts->system.release, &rest, 10);

	return own_major == major ? strtol(rest + (*rest == '.'), NULL, 10) < minor :
				    own_major < major;
}

struct finding check_version(const struct facts *facts)
{
	const struct utsname *system = &facts->system;

	if (kernel_is_before(facts, 5, 10))
		return conclude(VERDICT_FAILED, "Linux %s is too old; use 5.10 or later",
				system->release);
	if (kernel_is_before(facts, 6, 1))
		return conclude(
			VERDICT_LIMITED,
			"Linux %s on %s does the main job; every feature takes 6.1 or later",
			system->release, system->machine);
	return conclude(VERDICT_OK, "Linux %s on %s", system->release, system->machine);
}

struct finding check_skipped_hooks(const struct facts *facts)
{
	if (kernel_is_before(facts, 6, 7))
		return conclude(
			VERDICT_LIMITED,
			"this kernel does not count them, so with --hook syscalls or on 32-bit ARM a call can be lost unreported; use Linux 6.7 or later");
	return conclude(VERDICT_OK, "counted by the kernel, and reported as lost");
}

struct finding check_lossless(const struct facts *facts)
{
	unsigned long long mebibytes = facts->spill_bytes >> 20;

	if (facts->spill_error)
		return conclude(
			VERDICT_LIMITED,
			"cannot write a temporary file in %s: %s, so slow output slows the program down; set TMPDIR",
			spill_folder(), strerror(facts->spill_error));
	if (!(facts->capabilities & CAPABILITY(CAP_SYS_NICE)))
		return conclude(
			VERDICT_LIMITED,
			"a great many busy threads can keep augtrace from running, and lose calls; add CAP_SYS_NICE");
	if (facts->may_skip_hooks)
		return conclude(
			VERDICT_LIMITED,
			"this kernel may skip hooks beside a busy user of BPF maps; stop that program, or turn kernel preemption off. Slow output can fill %llu MiB in %s",
			mebibytes, spill_folder());
	return conclude(VERDICT_OK, "shows every call; slow output can fill %llu MiB in %s",
			mebibytes, spill_folder());
}

struct finding check_btf(const struct facts *facts)
{
	bool is_32_bit_arm = strncmp(facts->system.machine, "armv", strlen("armv")) == 0;

	if (!faccessat(facts->root, KERNEL_BTF, R_OK, AT_EACCESS))
		return conclude(VERDICT_OK, "/" KERNEL_BTF);
	if (errno != ENOENT)
		return conclude(VERDICT_FAILED, "cannot read /" KERNEL_BTF ": %m; run as root");
	if (faccessat(facts->root, "sys/kernel", F_OK, AT_EACCESS))
		return conclude(VERDICT_FAILED,
				"sysfs is not mounted; as root, run mount -t sysfs sysfs /sys");
	return conclude(is_32_bit_arm ? VERDICT_LIMITED : VERDICT_FAILED,
			"there is no /" KERNEL_BTF
			"%s; use a kernel built with CONFIG_DEBUG_INFO_BTF",
			is_32_bit_arm ? ", so fds are not named and some signals do not show" : "");
}

struct finding check_compiler(const struct facts *facts)
{
	if (facts->compiler == COMPILER_WORKS)
		return conclude(VERDICT_OK, "compiles augmenters");
	return conclude(VERDICT_LIMITED, "%s, so only compiled augmenters (.o) load; %s",
			facts->compiler == COMPILER_ABSENT ? "not found in PATH or CLANG" :
							     "cannot compile for BPF",
			facts->compiler == COMPILER_ABSENT ?
				"install clang" :
				"install a clang that has the bpf target");
}
