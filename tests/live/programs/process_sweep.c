/*
 * Calls on processes, signals, clocks and memory with every option, unknown flags and odd values,
 * for the comparison of strace's text. A filter refuses those that could change anything.
 */
#include <elf.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/ipc.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/timex.h>
#include <sys/uio.h>
#include <sys/wait.h>

#include "expect.h"

#define LAST_PRCTL 81
#define ARCH_PRCTL_REQUEST 30
#define REMOVED_FUTEX_FD 2
#define PTRACE_FIRST_GENERIC 0x4200
#define PTRACE_LAST_GENERIC 0x4212

static long memory[512];

static void ask_for_settings(void)
{
	static const int queries[] = {
		2, 3, 7, 13, 16, 21, 25, 27, 30, 34, 37, 39, 40, 42, 58, 66
	};

	for (size_t i = 0; i < sizeof(queries) / sizeof(*queries); i++) {
		CALL(prctl, queries[i], 0);
		CALL(prctl, queries[i], memory);
	}
	CALL(prctl, PR_GET_SPECULATION_CTRL, PR_SPEC_STORE_BYPASS);
	CALL(personality, 0xffffffff);
	CALL(sched_getscheduler, 0);
	CALL(ioprio_get, 1, 0);
	CALL(sched_setattr, 0, ((int[14]){ 56, -1, -1 }), -1);
	CALL(sched_setscheduler, 0, SCHED_BATCH, &(int){ 0 });
	CALL(sched_getscheduler, 0);
	CALL(times, memory);
	CALL(adjtimex, &(struct timex){ 0 });
	CALL(sched_getattr, 0, memory, 56, 0);
}

static void read_registers(void)
{
	static const int sets[] = { NT_PRSTATUS, NT_PRFPREG };
	long child = CALL(clone, CLONE_UNTRACED | SIGCHLD);

	if (!child)
		for (;;)
			pause();
	REQUIRE(!CALL(ptrace, PTRACE_SEIZE, child, 0, PTRACE_O_EXITKILL));
	REQUIRE(!CALL(ptrace, PTRACE_INTERRUPT, child) && waitpid(child, NULL, 0) == child);
	for (size_t i = 0; i < sizeof(sets) / sizeof(*sets); i++) {
		struct iovec vector = { memory, sizeof(memory) };

		CALL(ptrace, PTRACE_GETREGSET, child, sets[i], &vector);
		CALL(ptrace, PTRACE_SETREGSET, child, sets[i], &vector);
		vector.iov_len = 16;
		CALL(ptrace, PTRACE_GETREGSET, child, sets[i], &vector);
	}
	CALL(ptrace, PTRACE_GETEVENTMSG, child, 0, memory);
	CALL(ptrace, PTRACE_GETSIGMASK, child, 8, memory);
	CALL(ptrace, PTRACE_PEEKDATA, child, memory, memory);
#if defined(__x86_64__) || defined(__i386__)
	CALL(ptrace, PTRACE_PEEKUSER, child, 2 * sizeof(long), memory);
	CALL(ptrace, PTRACE_GETREGS, child, 0, memory);
	CALL(ptrace, PTRACE_SETREGS, child, 0, memory);
	CALL(ptrace, PTRACE_GETFPREGS, child, 0, memory);
	CALL(ptrace, PTRACE_SETFPREGS, child, 0, memory);
#endif
	CALL(ptrace, PTRACE_GET_SYSCALL_INFO, child, 88, memory);
	REQUIRE(!kill(child, SIGKILL) && waitpid(child, NULL, 0) == child);
}

static void refuse_all_but_the_exit(void)
{
	struct sock_filter steps[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, __NR_exit_group, 1, 0),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EINVAL),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
	};
	struct sock_fprog filter = { sizeof(steps) / sizeof(*steps), steps };

	REQUIRE(!prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0));
	REQUIRE(!prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter));
}

/* Those of MIPS, RISC-V and PowerPC; and arm64's for tags and keys. */
static bool is_for_other_processors(int option)
{
	return option == 45 || option == 55 || option == 60 || (option >= 69 && option <= 73);
}

static void pass_options(unsigned long value)
{
	for (int option = 0; option <= LAST_PRCTL + 1; option++)
		if (!is_for_other_processors(option))
			CALL(prctl, option, value, value, 12, 13);
	CALL(prctl, PR_SET_PTRACER, value, value, 12, 13);
	CALL(prctl, 0x53564d41, value - 1, value, 12, 13);
	CALL(prctl, 0x41555856, value, value, 12, 13);
	for (int request = 0; request <= 33; request++)
		if (request != ARCH_PRCTL_REQUEST || sizeof(long) == 8)
			CALL(ptrace, request, 11, value, value);
	for (int request = PTRACE_FIRST_GENERIC; request <= PTRACE_LAST_GENERIC; request++)
		CALL(ptrace, request, 11, value, value);
}

static void pass_flags(unsigned long flags)
{
	unsigned long action[] = { 1, flags, 0, 0, 0 };

	CALL(rt_sigaction, flags, action, NULL, 8);
	CALL(rt_sigprocmask, flags, NULL, NULL, 8);
	CALL(sigaltstack, ((unsigned long[]){ 1, flags, 2 }), NULL);
	CALL(signalfd4, -1, &(long long){ 1 }, 8, flags);
	CALL(pidfd_open, 1, flags);
	CALL(pidfd_send_signal, -1, flags, NULL, flags);
	CALL(wait4, -1, NULL, flags, NULL);
	CALL(waitid, flags, 1, NULL, flags, NULL);
	CALL(unshare, flags & ~CLONE_PARENT_SETTID);
	CALL(setns, -1, flags);
	CALL(personality, flags);
	CALL(kcmp, 1, 2, flags, 3, 4);
	CALL(getrusage, flags, NULL);
	CALL(prlimit64, 0, flags, NULL, NULL);
	CALL(getpriority, flags, 0);
	CALL(ioprio_set, flags, 0, flags);
	CALL(sched_setscheduler, 0, flags & ~SCHED_RESET_ON_FORK, NULL);
	CALL(sched_get_priority_max, flags);
	CALL(timerfd_create, flags, flags);
	CALL(timerfd_settime, -1, flags, NULL, NULL);
	CALL(timer_settime, 1, flags, NULL, NULL);
	CALL(timer_create, 1, ((int[16]){ 1 }), NULL);
	CALL(getitimer, flags, NULL);
	CALL(futex, NULL, flags | 0x7f, 1, NULL, NULL, flags);
	CALL(semget, flags, 1, flags | IPC_CREAT);
	CALL(shmget, flags, 1, flags);
	CALL(shmat, 1, NULL, flags);
	CALL(shmctl, 1, flags, NULL);
	CALL(msgctl, 1, flags, NULL);
	CALL(semctl, 1, 2, flags, 0);
	CALL(msgsnd, 1, NULL, 0, flags);
	CALL(mq_open, "a", flags, 0600, NULL);
#ifdef __NR_mmap2
	CALL(mmap2, NULL, 1, flags, flags, -1, 0);
#else
	CALL(mmap, NULL, 1, flags, flags, -1, 0);
#endif
	CALL(mremap, NULL, 1, 2, flags, 3);
	CALL(madvise, NULL, 1, flags);
	CALL(msync, NULL, 1, flags);
	CALL(mlock2, NULL, 1, flags);
	CALL(mlockall, flags);
	CALL(pkey_alloc, flags, flags);
	CALL(memfd_create, "a", flags);
	CALL(userfaultfd, flags);
	CALL(membarrier, flags, flags, 1);
	CALL(mbind, NULL, 1, flags, NULL, 0, flags & ~8);
	CALL(get_mempolicy, NULL, NULL, 0, NULL, flags);
}

int main(void)
{
	ask_for_settings();
	read_registers();
	refuse_all_but_the_exit();
	pass_options(1);
	pass_options(0x7fffffff);
	pass_flags(0);
	pass_flags(0xffffffff);
	pass_flags(0x10000000);
	for (int command = 1; command < 21; command++) {
		if (command != REMOVED_FUTEX_FD) {
			CALL(futex, NULL, command, 1, NULL, NULL, 3);
			CALL(futex, NULL, command | 0x180, 1, NULL, NULL, 3);
		}
		CALL(shmctl, 1, command, 1);
		CALL(msgctl, 1, command, 1);
		CALL(semctl, 1, 2, command, 1);
	}
	return 0;
}
