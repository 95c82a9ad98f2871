/* Sending, handling and waiting for signals, and each layout of siginfo_t. */
#include <fcntl.h>
#include <linux/audit.h>
#include <signal.h>
#include <stdint.h>

#include "expect.h"

#define INVALID "-1 EINVAL (Invalid argument)"
#define BIT(signal) (1ULL << ((signal)-1))
#define RESTORER_FLAG 0x04000000

static void handle(int signal)
{
	(void)signal;
}

static void block(uint64_t set)
{
	REQUIRE(!CALL(rt_sigprocmask, SIG_SETMASK, &set, NULL, 8));
}

static void actions(void)
{
	struct {
		unsigned long handler, flags, restorer;
		uint64_t mask;
	} __attribute__((packed)) action = { 1, SA_RESTART | 0x200, 0x20, BIT(SIGHUP) | BIT(64) },
				  old;
	stack_t stack = { .ss_sp = (void *)0x1000, .ss_flags = 0x10, .ss_size = 9 };

	signal(SIGWINCH, SIG_DFL);
	CALL(rt_sigaction, SIGWINCH, &action, NULL, 8);
	expect("rt_sigaction(sig: WINCH, act: { sa_handler: IGN, sa_flags: RESTART|0x200, sa_mask: [HUP, RT_32] }, oact: NULL, sigsetsize: 8) = 0");
	action.handler = 0x1234;
	action.flags = (int)(SA_RESETHAND | RESTORER_FLAG);
	action.mask = ~BIT(SIGINT);
	CALL(rt_sigaction, SIGWINCH, &action, &old, 8);
	expect("rt_sigaction(sig: WINCH, act: { sa_handler: 0x1234, sa_flags: RESTORER|RESETHAND, sa_restorer: 0x20, sa_mask: { all_but: [INT] } }, oact: { sa_handler: IGN, sa_flags: RESTART<*>, sa_mask: [HUP, RT_32] }, sigsetsize: 8) = 0");
	CALL(rt_sigaction, 65, 1, &old, 8);
	expect("rt_sigaction(sig: 65, act: 0x1, oact: %p, sigsetsize: 8) = %s", &old, result());
#ifdef __NR_signal
	CALL(signal, SIGWINCH, SIG_DFL);
	expect("signal(sig: WINCH, handler: DFL) = 0x1234");
#endif
#ifdef __NR_sigaction
	CALL(sigaction, SIGWINCH, ((long[]){ 0, BIT(SIGQUIT), SA_NODEFER, 0 }), NULL);
	expect("sigaction(sig: WINCH, act: { sa_handler: DFL, sa_mask: [QUIT], sa_flags: NODEFER }, oact: NULL) = 0");
#endif
	signal(SIGWINCH, SIG_DFL);
	CALL(sigaltstack, &stack, NULL);
	expect("sigaltstack(uss: { ss_sp: 0x1000, ss_flags: 0x10, ss_size: 9 }, uoss: NULL) = " INVALID);
	CALL(sigaltstack, NULL, &stack);
	expect("sigaltstack(uss: NULL, uoss: { ss_sp: NULL, ss_flags: DISABLE, ss_size: 0 }) = 0");
}

static void masks(void)
{
	uint64_t set = UINT64_MAX, old;
	long fd;

	block(0);
	CALL(rt_sigprocmask, SIG_BLOCK, &set, &old, 8);
	expect("rt_sigprocmask(how: BLOCK, nset: { all_but: [] }, oset: [], sigsetsize: 8) = 0");
	set = BIT(SIGUSR1);
	CALL(rt_sigprocmask, SIG_SETMASK, &set, &old, 8);
	expect("rt_sigprocmask(how: SETMASK, nset: [USR1], oset: { all_but: [KILL, STOP] }, sigsetsize: 8) = 0");
	raise(SIGUSR1);
	old = UINT64_MAX;
	CALL(rt_sigpending, &old, 2);
	expect("rt_sigpending(uset: [USR1], sigsetsize: 2) = 0");
#ifdef __NR_sigprocmask
	CALL(sigprocmask, SIG_BLOCK, &set, &old);
	expect("sigprocmask(how: BLOCK, nset: [USR1], oset: [USR1]) = 0");
	CALL(sigpending, &old);
	expect("sigpending(uset: [USR1]) = 0");
#endif
#ifdef __NR_sigsuspend
	/* It ends at once, as the signal is pending. */
	signal(SIGUSR1, handle);
	CALL(sigsuspend, 1, 2, BIT(SIGINT));
	raise(SIGUSR1);
#endif
#ifdef __NR_ssetmask
	if (CALL(sgetmask) >= 0) {
		expect("sgetmask() = 512 ([USR1])");
		CALL(ssetmask, BIT(SIGUSR1));
		expect("ssetmask(newmask: [USR1]) = 512 ([USR1])");
	}
#endif
	fd = CALL(signalfd4, -1, &set, 8, O_CLOEXEC);
	expect("signalfd4(ufd: -1, user_mask: [USR1], sizemask: 8, flags: CLOEXEC) = %ld<anon_inode:[signalfd]>",
	       fd);
#ifdef __NR_signalfd
	CALL(signalfd, fd, &set, 4);
	expect("signalfd(ufd: %ld<anon_inode:[signalfd]>, user_mask: [USR1], sizemask: 4) = " INVALID,
	       fd);
#endif
	signal(SIGUSR1, handle);
	set = BIT(SIGHUP);
	CALL(rt_sigsuspend, &set, 8);
	expect("<*>sigreturn(mask: [USR1]) = -1 EINTR (Interrupted system call)");
}

static void sending(void)
{
	uint64_t set = BIT(SIGUSR2);
	long pid = getpid(), zero[4] = { 0 }, pidfd;
	siginfo_t info;

	block(set);
	CALL(kill, pid, SIGUSR2);
	expect("kill(pid: %ld, sig: USR2) = 0", pid);
	CALL(rt_sigtimedwait, &set, &info, zero, 8);
	expect("rt_sigtimedwait(uthese: [USR2], uinfo: { signo: USR2, code: USER, pid: %ld, uid: 0 }, uts: { tv_sec: 0, tv_nsec: 0 }, sigsetsize: 8) = 12 (USR2)",
	       pid);
#ifdef __NR_rt_sigtimedwait_time64
	zero[3] = -1;
	CALL(rt_sigtimedwait_time64, &set, &info, zero, 8);
	expect("rt_sigtimedwait_time64(uthese: [USR2], uinfo: %p, uts: { tv_sec: 0, tv_nsec: 0 }, sigsetsize: 8) = %s",
	       &info, result());
#endif
	CALL(tkill, pid, 0);
	expect("tkill(pid: %ld, sig: 0) = 0", pid);
	CALL(tgkill, pid, pid, -3);
	expect("tgkill(tgid: %ld, pid: %ld, sig: -3) = " INVALID, pid, pid);
	pidfd = CALL(pidfd_open, pid, 0);
	expect("pidfd_open(pid: %ld, flags: 0) = %ld<<*>>", pid, pidfd);
	CALL(pidfd_send_signal, pidfd, 0, NULL, 0x102);
	expect("pidfd_send_signal(pidfd: %ld<<*>>, sig: 0, info: NULL, flags: THREAD_GROUP|0x100) = " INVALID,
	       pidfd);
	CALL(pidfd_send_signal, -10000, 0, NULL, 0);
	expect("pidfd_send_signal(pidfd: SELF_THREAD, sig: 0, info: NULL, flags: 0) = %s",
	       result());
	CALL(pidfd_getfd, pidfd, 0, 1);
	expect("pidfd_getfd(pidfd: %ld<<*>>, fd: 0, flags: 0x1) = " INVALID, pidfd);
	CALL(restart_syscall);
	expect("restart_syscall() = -1 EINTR (Interrupted system call)");
	signal(SIGTERM, handle);
	sigqueue(pid, SIGTERM, (union sigval){ .sival_ptr = (void *)42 });
}

/* A process may queue any siginfo for itself. */
static void check_info(int signal, int code, siginfo_t *info, const char *shown)
{
	uint64_t set = BIT(signal);
	siginfo_t received;

	info->si_signo = signal;
	info->si_code = code;
	block(set);
	CALL(rt_tgsigqueueinfo, getpid(), getpid(), signal, info);
	expect("rt_tgsigqueueinfo(tgid: <*>, uinfo: { %s }) = 0", shown);
	CALL(rt_sigtimedwait, &set, &received, NULL, 8);
	expect("rt_sigtimedwait(uthese: <*>, uinfo: { %s }, uts: NULL, sigsetsize: 8) = <*>",
	       shown);
	memset(info, 0, sizeof(*info));
}

static void layouts(void)
{
	siginfo_t info = { 0 };

	REQUIRE(dup2(open("/", O_PATH), 50) == 50);
	info.si_errno = ENOENT;
	info.si_pid = 3;
	info.si_uid = 4;
	info.si_ptr = (void *)16;
	check_info(
		34, SI_QUEUE, &info,
		"signo: RT_2, errno: ENOENT, code: QUEUE, pid: 3, uid: 4, value: { sival_int: 16, sival_ptr: 0x10 }");
	info.si_timerid = 2;
	info.si_overrun = 5;
	check_info(
		SIGALRM, SI_TIMER, &info,
		"signo: ALRM, code: TIMER, timerid: 2, overrun: 5, value: { sival_int: 0, sival_ptr: NULL }");
	info.si_status = SIGABRT;
	info.si_utime = 6;
	info.si_stime = 7;
	check_info(SIGCHLD, CLD_DUMPED, &info,
		   "signo: CHLD, code: DUMPED, pid: 0, uid: 0, status: ABRT, utime: 6, stime: 7");
	info.si_addr = (void *)8;
	check_info(SIGFPE, FPE_INTDIV, &info, "signo: FPE, code: INTDIV, addr: 0x8");
	check_info(SIGSEGV, SEGV_MAPERR, &info, "signo: SEGV, code: MAPERR, addr: NULL");
	info.si_lower = (void *)1;
	info.si_upper = (void *)2;
	check_info(SIGSEGV, SEGV_BNDERR, &info,
		   "signo: SEGV, code: BNDERR, addr: NULL, lower: 0x1, upper: 0x2");
	info.si_pkey = 9;
	check_info(SIGSEGV, SEGV_PKUERR, &info, "signo: SEGV, code: PKUERR, addr: NULL, pkey: 9");
	info.si_addr_lsb = 12;
	check_info(SIGBUS, BUS_MCEERR_AO, &info,
		   "signo: BUS, code: MCEERR_AO, addr: NULL, addr_lsb: 12");
	info.si_band = 0x41;
	info.si_fd = 50;
	check_info(SIGUSR2, POLL_IN, &info, "signo: USR2, code: IN, band: IN|RDNORM, fd: 50</>");
	info.si_syscall = 20;
	info.si_arch = AUDIT_ARCH_I386;
	check_info(SIGSYS, 1, &info,
		   "signo: SYS, code: SECCOMP, call_addr: NULL, syscall: getpid, arch: I386");
	check_info(SIGHUP, SI_KERNEL, &info, "signo: HUP, code: KERNEL");
	info.si_code = -99;
	CALL(rt_sigqueueinfo, getpid(), 0, &info);
	expect("rt_sigqueueinfo(pid: <*>, sig: 0, uinfo: { signo: 0, code: -99, pid: 0, uid: 0, value: <*> }) = 0");
}

int main(void)
{
	actions();
	masks();
	sending();
	layouts();
	return 0;
}
