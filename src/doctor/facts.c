#include "doctor/facts.h"

#include <bpf/bpf.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/perf_event.h>
#include <sched.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "augment/compile.h"
#include "base/kernel_files.h"
#include "loader/preemption.h"
#include "names.h"
#include "stream/spill.h"
#include "target/privileges.h"

static int error_of_opening(int fd)
{
	if (fd < 0)
		return errno;
	close(fd);
	return 0;
}

static int probe_bpf(void)
{
	const struct bpf_insn return_0[] = {
		{ .code = BPF_ALU64 | BPF_MOV | BPF_K },
		{ .code = BPF_JMP | BPF_EXIT },
	};

	return error_of_opening(bpf_prog_load(BPF_PROG_TYPE_TRACEPOINT, NULL, "Dual MIT/GPL",
					      return_0, ARRAY_SIZE(return_0), NULL));
}

static int probe_perf(void)
{
	struct perf_event_attr attributes = { .type = PERF_TYPE_SOFTWARE,
					      .size = sizeof(attributes),
					      .config = PERF_COUNT_SW_BPF_OUTPUT,
					      .disabled = 1 };

	return error_of_opening(
		(int)syscall(SYS_perf_event_open, &attributes, -1, sched_getcpu(), -1, 0));
}

static enum compiler probe_compiler(void)
{
	const char *argv[] = { NULL, "-target", "bpf", "-xc", "-S", "-o-", "/dev/null", NULL };
	int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC), error, status = -1;
	pid_t pid;

	error = clang_start(&pid, argv, nowhere, true);
	close(nowhere);
	if (error)
		return COMPILER_ABSENT;
	waitpid(pid, &status, 0);
	return status ? COMPILER_LACKS_BPF : COMPILER_WORKS;
}

void facts_open(struct facts *facts)
{
	enum compiler compiler = probe_compiler();
	struct rlimit locked;

	/* libbpf may raise this limit in the probe. */
	getrlimit(RLIMIT_MEMLOCK, &locked);
	privileges_raise();
	*facts = (struct facts){
		.root = open("/", O_PATH | O_CLOEXEC),
		.tracefs = mount_privately("tracefs"),
		.capabilities = privileges_held(),
		.locked_bytes_max = locked.rlim_cur,
		.bpf_error = probe_bpf(),
		.perf_error = probe_perf(),
		.compiler = compiler,
	};
	uname(&facts->system);
	facts->may_skip_hooks = HOOKS_USE_BTF ? !raw_tp_is_never_skipped() :
						strstr(facts->system.version, "PREEMPT") != NULL;
	facts->spill_bytes = spill_probe(spill_folder());
	facts->spill_error = facts->spill_bytes ? 0 : errno;
}

void facts_close(struct facts *facts)
{
	privileges_lower();
	close(facts->root);
	if (facts->tracefs >= 0)
		close(facts->tracefs);
}
