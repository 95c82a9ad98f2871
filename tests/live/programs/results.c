/* Results that look like errors and are none, and the other way round. */
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <ucontext.h>

#include "expect.h"

#ifdef __NR_fcntl64
#define FCNTL(...) CALL(fcntl64, __VA_ARGS__)
#else
#define FCNTL(...) CALL(fcntl, __VA_ARGS__)
#endif

#ifdef __NR_setfsuid32
#define SETFSUID __NR_setfsuid32
#else
#define SETFSUID __NR_setfsuid
#endif

#if defined(__x86_64__)
#define RESULT_REGISTER gregs[REG_RAX]
#elif defined(__i386__)
#define RESULT_REGISTER gregs[REG_EAX]
#elif defined(__aarch64__)
#define RESULT_REGISTER regs[0]
#else
#define RESULT_REGISTER arm_r0
#endif

#define NOBODY 4294967294U

/* Only in a new namespace is a group's id certain to be small. */
static void group_as_owner(void)
{
	int ends[2];

	if (unshare(CLONE_NEWPID))
		return;
	if (fork()) {
		wait(NULL);
		return;
	}
	REQUIRE(!setpgid(0, 0) && !pipe(ends) && !fcntl(ends[0], F_SETOWN, -1));
	FCNTL(ends[0], F_GETOWN);
	expect("fcntl<*>cmd: GETOWN) = -1");
	FCNTL(-1, F_GETOWN);
	expect("fcntl<*>cmd: GETOWN) = -1 EBADF (Bad file descriptor)");
	FCNTL(ends[0], F_SETOWN, 99);
	expect("fcntl<*>cmd: SETOWN, <*>) = -1 ESRCH (No such process)");
	_exit(0);
}

static void offsets(void)
{
	int memory = open("/proc/self/mem", O_RDONLY), file = open("/proc/self/exe", O_RDONLY);

	CALL(lseek, memory, -2, SEEK_SET);
	expect("lseek(<*>offset: -2, whence: SET) = -2");
	CALL(lseek, file, -EINVAL, SEEK_SET);
	expect("lseek(<*>offset: -22, whence: SET) = -1 EINVAL (Invalid argument)");
}

static void unsigned_values(void)
{
	CALL(prctl, PR_SET_TIMERSLACK, -3L);
	CALL(prctl, PR_GET_TIMERSLACK);
	expect("prctl(option: GET_TIMERSLACK) = %lu", -3UL);
	CALL(prctl, PR_SET_TIMERSLACK, 0);
	if (geteuid())
		return;
	CALL_NUMBER(SETFSUID, NOBODY);
	CALL_NUMBER(SETFSUID, 0);
	expect("setfsuid<*>(uid: 0) = %u", NOBODY);
}

static void leave_a_number(int signal, siginfo_t *info, void *context)
{
	(void)signal, (void)info;
	((ucontext_t *)context)->uc_mcontext.RESULT_REGISTER = -ENOENT;
}

static void restored_register(void)
{
	struct sigaction action = { .sa_sigaction = leave_a_number, .sa_flags = SA_SIGINFO };

	REQUIRE(!sigaction(SIGUSR1, &action, NULL));
	CALL(kill, getpid(), SIGUSR1);
	expect("rt_sigreturn(<*>) = -2");
}

static void refused(void)
{
	struct sock_filter code[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, __NR_times, 0, 1),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
	};

	CALL(times, 1);
	expect("times(<*>) = -1 EFAULT (Bad address)");
	REQUIRE(!prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0));
	REQUIRE(!prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){ 4, code }));
	CALL(times, NULL);
	expect("times(<*>) = -1 EPERM (<*>");
}

int main(void)
{
#ifdef __NR_modify_ldt
	CALL(modify_ldt, 1, NULL, 3);
	expect("modify_ldt(func: WRITE_OLD, ptr: NULL, bytecount: 3) = -1 E<*>");
#endif
	offsets();
	unsigned_values();
	restored_register();
	group_as_owner();
	refused();
	return 0;
}
