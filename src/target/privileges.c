#include "target/privileges.h"

#include <fcntl.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"

/* What augtrace keeps of its file capabilities. Any other, such as CAP_SETUID, it gives up. */
#define ALWAYS_IN_FORCE \
	(CAPABILITY(CAP_BPF) | CAPABILITY(CAP_PERFMON) | CAPABILITY(CAP_SYS_ADMIN) | \
	 CAPABILITY(CAP_IPC_LOCK) | CAPABILITY(CAP_SYS_NICE) | CAPABILITY(CAP_SYSLOG))
#define ONLY_WHILE_RAISED \
	(CAPABILITY(CAP_DAC_READ_SEARCH) | CAPABILITY(CAP_SYS_PTRACE) | \
	 CAPABILITY(CAP_SYS_RESOURCE))

struct capabilities {
	u64 effective, permitted;
};

static bool has_file_capabilities;
/* The strings of the environment, where the kernel put them. */
static char *first_variable;

static struct capabilities get_capabilities(void)
{
	struct __user_cap_header_struct header = { .version = _LINUX_CAPABILITY_VERSION_3 };
	struct __user_cap_data_struct halves[_LINUX_CAPABILITY_U32S_3] = { 0 };

	syscall(SYS_capget, &header, halves);
	return (struct capabilities){ halves[0].effective | (u64)halves[1].effective << 32,
				      halves[0].permitted | (u64)halves[1].permitted << 32 };
}

/*
 * Empties the inheritable set, upon which the kernel empties the ambient one. Going on with too
 * much in force would be worse than any lost trace.
 */
static void set_capabilities(struct capabilities sets)
{
	struct __user_cap_header_struct header = { .version = _LINUX_CAPABILITY_VERSION_3 };
	struct __user_cap_data_struct halves[_LINUX_CAPABILITY_U32S_3] = {
		{ .effective = (u32)sets.effective, .permitted = (u32)sets.permitted },
		{ .effective = sets.effective >> 32, .permitted = sets.permitted >> 32 },
	};

	if (!syscall(SYS_capset, &header, halves))
		return;
	fail("cannot give up capabilities: %m; let the sandbox or security policy allow capset");
	_exit(EXIT_TRACER_FAILED);
}

static void limit_file_capabilities(u64 in_force)
{
	u64 kept = get_capabilities().permitted & (ALWAYS_IN_FORCE | ONLY_WHILE_RAISED);

	if (has_file_capabilities)
		set_capabilities((struct capabilities){ kept & in_force, kept });
}

void privileges_raise(void)
{
	limit_file_capabilities(ALWAYS_IN_FORCE | ONLY_WHILE_RAISED);
}

void privileges_lower(void)
{
	limit_file_capabilities(ALWAYS_IN_FORCE);
}

int privileges_init(int argc, char **argv)
{
	struct capabilities sets = get_capabilities();

	if (getuid() != geteuid() || getgid() != getegid())
		return fail(
			"augtrace must not be set-user-ID or set-group-ID; undo that with chmod ug-s, and use sudo or setcap");
	has_file_capabilities = getauxval(AT_SECURE) && getuid();
	if (has_file_capabilities) {
		first_variable = strchr(argv[argc - 1], '\0') + 1;
		privileges_lower();
	} else if (sets.permitted) {
		set_capabilities(sets);
	}
	return 0;
}

u64 privileges_held(void)
{
	struct capabilities sets = get_capabilities();

	return has_file_capabilities ? sets.permitted : sets.effective;
}

/*
 * The C library hides TMPDIR, LD_LIBRARY_PATH and more from a program with file capabilities. The
 * strings are still on the stack, where the program's own path follows them.
 */
static void restore_environment(void)
{
	const char *end = (const char *)getauxval(AT_EXECFN);
	size_t count = 0;

	environ = must_calloc(end - first_variable + 1, sizeof(*environ));
	for (char *at = first_variable; at < end; at += strlen(at) + 1)
		environ[count++] = at;
}

/* It also opens a device on each closed standard fd, in a way that no shell does. */
static void restore_closed_fds(void)
{
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
		int backwards = fd == STDIN_FILENO ? O_WRONLY : O_RDONLY;

		if ((fcntl(fd, F_GETFL) & (O_ACCMODE | O_NOFOLLOW)) == (backwards | O_NOFOLLOW))
			close(fd);
	}
}

void privileges_warn_of_changes(void)
{
	if (has_file_capabilities)
		warn_user(
			"file capabilities make the kernel drop a stack limit above 8 MiB and the flags of setarch; give those inside the command, or use ambient capabilities");
}

void privileges_renounce(void)
{
	struct capabilities sets = get_capabilities();

	set_capabilities(getuid() ? (struct capabilities){ 0 } : sets);
	if (!has_file_capabilities)
		return;
	restore_environment();
	restore_closed_fds();
}
