/* The header and the object pass through files that have no name, so nobody can swap them. */
#include "augment/compile.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "abi.h"
#include "base/embedded.h"
#include "base/memory.h"
#include "base/message.h"

/* The versions that are tried, as clang-N, where there is no plain clang. */
#define CLANG_OLDEST 11
#define CLANG_NEWEST 40

/* It exists only in the overlay that clang is given. */
#define INCLUDE_DIRECTORY "/augtrace-builtin"

/* What the machine's own headers need, which clang leaves out when it compiles for BPF. */
static const struct machine_flags {
	const char *headers, *macro, *variant;
} machine_flags[ABI_COUNT] = {
	[ABI_X86_64] = { "/usr/include/x86_64-linux-gnu", "-D__x86_64__", "-D__TARGET_ARCH_x86" },
	[ABI_ARM64] = { "/usr/include/aarch64-linux-gnu", "-D__aarch64__",
			"-D__TARGET_ARCH_arm64" },
	[ABI_ARM] = { "/usr/include/arm-linux-gnueabihf", "-D__ARM_EABI__", "-D__ARM_PCS_VFP" },
};

/* libbpf's header needs the kernel's types first, and leaves it to its user to choose whence. */
static const char helpers_header[] = "#if !defined _LINUX_TYPES_H && !defined __VMLINUX_H__\n"
				     "#include <linux/bpf.h>\n"
				     "#endif\n"
				     "#include_next <bpf/bpf_helpers.h>\n";

/* Without close-on-exec, as it is for clang. */
static int file_holding(const char *text)
{
	int fd = memfd_create("augtrace", 0);

	if (fd >= 0 && dprintf(fd, "%s", text) < 0) {
		close(fd);
		return -1;
	}
	return fd;
}

#define OVERLAY_FILE(name) \
	"{ type: file, name: '" INCLUDE_DIRECTORY name "', external-contents: '/proc/self/fd/%d' }"

static int overlay_for(int header, int helpers)
{
	char *text = must_format(
		"{ version: 0, use-external-names: false, roots: [ " OVERLAY_FILE(
			"/augtrace/augmenter.h") ", " OVERLAY_FILE("/bpf/bpf_helpers.h") " ] }\n",
		header, helpers);
	int fd = header < 0 || helpers < 0 ? -1 : file_holding(text);

	free(text);
	return fd;
}

static int spawn(pid_t *pid, const char **argv, int output, bool quiet)
{
	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;
	sigset_t none;
	int error;

	sigemptyset(&none);
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigmask(&attributes, &none);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
	if (quiet)
		posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
	error = posix_spawnp(pid, argv[0], &actions, &attributes, (char **)argv, environ);
	posix_spawn_file_actions_destroy(&actions);
	posix_spawnattr_destroy(&attributes);
	return error;
}

static const char *chosen_clang(void)
{
	const char *name = getenv("CLANG");

	return name && *name ? name : NULL;
}

int clang_start(pid_t *pid, const char **argv, int output, bool quiet)
{
	static char versioned[sizeof("clang-2147483648")];
	int error;

	argv[0] = chosen_clang() ?: "clang";
	error = spawn(pid, argv, output, quiet);
	if (chosen_clang())
		return error;
	for (int version = CLANG_NEWEST; error == ENOENT && version >= CLANG_OLDEST; version--) {
		snprintf(versioned, sizeof(versioned), "clang-%d", version);
		argv[0] = versioned;
		error = spawn(pid, argv, output, quiet);
	}
	return error;
}

static int explain_no_clang(const char *path, int error)
{
	if (chosen_clang())
		return fail("cannot run '%s': %s; set CLANG to the name or path of clang alone",
			    chosen_clang(), strerror(error));
	return fail(
		"cannot run clang to compile '%s': %s; install clang, name it in CLANG, or give a .o file that was built elsewhere",
		path, strerror(error));
}

static int run_clang(const char *path, int overlay, int output, bool verbose)
{
	const struct machine_flags *machine = &machine_flags[ABI_NATIVE];
	char *overlay_path = must_format("/proc/self/fd/%d", overlay);
	/* clang takes a name that starts with either of these for options. */
	char *source = must_format("%s%s", strchr("-@", *path) ? "./" : "", path);
	/* clang-format off */
	const char *argv[] = {
		NULL, "-target", "bpf", "-mcpu=v2", "-O2", "-g", "-Wall", "-fno-stack-protector",
		"-ivfsoverlay", overlay_path, "-I", INCLUDE_DIRECTORY,
		"-idirafter", machine->headers, machine->macro, machine->variant,
		"-x", "c", "-c", source, "-o", "-", verbose ? "-v" : NULL, NULL,
	};
	/* clang-format on */
	int status = 0, error;
	pid_t pid;

	error = clang_start(&pid, argv, output, false);
	if (error)
		error = explain_no_clang(path, error);
	else if (waitpid(pid, &status, 0) < 0)
		error = fail("cannot wait for %s: %m; give a .o file instead", argv[0]);
	else if (WIFSIGNALED(status))
		error = fail("%s was killed by SIG%s as it compiled '%s'; try again", argv[0],
			     sigabbrev_np(WTERMSIG(status)) ?: "RT", path);
	else if (status)
		error = fail("cannot compile '%s'; correct what %s reports above", path, argv[0]);
	free(source);
	free(overlay_path);
	return error;
}

int augmenter_compile(const char *path, bool verbose)
{
	int header = file_holding(augmenter_header), helpers = file_holding(helpers_header);
	int overlay = overlay_for(header, helpers);
	int output = overlay < 0 ? -1 : memfd_create("augtrace", MFD_CLOEXEC);

	if (output < 0) {
		fail("cannot make room to compile '%s': %m; raise the limit, or give a .o file",
		     path);
	} else if (run_clang(path, overlay, output, verbose)) {
		close(output);
		output = -1;
	}
	close(overlay);
	close(helpers);
	close(header);
	return output;
}
