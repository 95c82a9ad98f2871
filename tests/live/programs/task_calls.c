/* Starting tasks, waiting for them, and their limits. */
#include <fcntl.h>
#include <linux/sched.h>
#include <signal.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "expect.h"

#define INVALID "-1 EINVAL (Invalid argument)"
#define WAIT_FOR_PIDFD 3
#define NR_LISTNS 470

static long usage[18];

static long end_in_child(long pid, int code)
{
	REQUIRE(pid >= 0);
	if (!pid)
		_exit(code);
	return pid;
}

static void clone_and_wait(void)
{
	int status, tid, pidfd;
	siginfo_t info;
	long pid;

	pid = end_in_child(CALL(clone, SIGCHLD, 0, 1, 2, 3), 7);
	expect("clone(clone_flags: SIGCHLD, newsp: NULL) = %ld", pid);
	CALL(wait4, pid, &status, __WALL, usage);
	expect("wait4(upid: %ld, stat_addr: { exited: 7 }, options: ALL, ru: { ru_utime: { tv_sec: %ld, tv_usec: %ld }, <*>ru_maxrss: %ld, <*>ru_nivcsw: %ld }) = %ld",
	       pid, usage[0], usage[1], usage[4], usage[17], pid);

	pid = end_in_child(CALL(clone, CLONE_PARENT_SETTID | SIGCHLD, 0, &tid), 0);
	expect("clone(clone_flags: PARENT_SETTID|SIGCHLD, newsp: NULL, parent_tidptr: %ld) = %ld",
	       pid, pid);
	CALL(waitid, P_ALL, 99, &info, WEXITED | WNOWAIT, NULL);
	expect("waitid(which: ALL, infop: { signo: CHLD, code: EXITED, pid: %ld, uid: 0, status: 0 }, options: EXITED|NOWAIT, ru: NULL) = 0",
	       pid);
#ifdef __NR_waitpid
	CALL(waitpid, -1, &status, 0);
	expect("waitpid(pid: -1, stat_addr: { exited: 0 }, options: 0) = %ld", pid);
#else
	REQUIRE(wait(NULL) == pid);
#endif

	pid = end_in_child(CALL(clone, CLONE_PIDFD | SIGCHLD, 0, &pidfd), 9);
	expect("clone(clone_flags: PIDFD|SIGCHLD, newsp: NULL, parent_tidptr: %d<<*>>) = %ld",
	       pidfd, pid);
	CALL(waitid, WAIT_FOR_PIDFD, pidfd, &info, WEXITED, NULL);
	expect("waitid(which: PIDFD, upid: %d<<*>>, infop: { signo: CHLD, code: EXITED, pid: %ld, uid: 0, status: 9 }, options: EXITED, ru: NULL) = 0",
	       pidfd, pid);
}

/* A thread without shared signal handlers is refused. */
static void refused_clones(void)
{
	CALL(clone, CLONE_THREAD | CLONE_SETTLS | CLONE_CHILD_SETTID | 0xf0, 0x10, 1, 0x40, 0x50);
#ifdef __x86_64__
	expect("clone(clone_flags: THREAD|SETTLS|CHILD_SETTID|0xf0, newsp: 0x10, child_tidptr: 0x40, tls: 0x50) = " INVALID);
#else
	expect("clone(clone_flags: THREAD|SETTLS|CHILD_SETTID|0xf0, newsp: 0x10, tls: 0x40, child_tidptr: 0x50) = " INVALID);
#endif
}

static void clone_with_struct(void)
{
	int pidfd, tids[] = { 5, 6 }, root = open("/", O_PATH);
	struct clone_args args = {
		.flags = CLONE_PIDFD, .pidfd = (uintptr_t)&pidfd, .exit_signal = SIGCHLD, .tls = 1
	};
	long pid = end_in_child(CALL(clone3, &args, 64), 0);

	expect("clone3(uargs: { flags: PIDFD, pidfd: %d<<*>>, exit_signal: CHLD, stack: NULL, stack_size: 0 }, size: 64) = %ld",
	       pidfd, pid);
	REQUIRE(wait(NULL) == pid);
	args = (struct clone_args){ .flags = CLONE_INTO_CGROUP | CLONE_NEWTIME | 1ULL << 60,
				    .set_tid = (uintptr_t)tids,
				    .set_tid_size = 2,
				    .cgroup = root };
	CALL(clone3, &args, 88);
	expect("clone3(uargs: { flags: INTO_CGROUP|NEWTIME|0x1000000000000000, exit_signal: 0, stack: NULL, stack_size: 0, set_tid: [5, 6], set_tid_size: 2, cgroup: %d</> }, size: 88) = " INVALID,
	       root);
	args.flags = 1ULL << 60;
	CALL(clone3, &args, 88);
	expect("clone3(<*>set_tid_size: 2 }, size: 88) = " INVALID);
	CALL(clone3, ((uint64_t[32]){ 1ULL << 60, [31] = 1 }), 256);
	expect("clone3(<*>set_tid_size: 0, ... }, size: 256) = %s", result());
}

static void plain_forks(void)
{
#ifdef __NR_fork
	long pid = CALL(fork);

	if (!pid)
		CALL(exit, 0x103);
	expect("fork() = %ld", pid);
	CALL(wait4, pid, &(int){ 0 }, 0, NULL);
	expect("wait4(upid: %ld, stat_addr: { exited: 3 }, options: 0, ru: NULL) = %ld", pid, pid);
#endif
}

static void statuses(void)
{
	int status = 0x100;
	siginfo_t info;
	long pid = fork();

	REQUIRE(pid >= 0);
	if (!pid)
		for (;;)
			pause();
	CALL(wait4, pid, &status, WNOHANG, usage);
	expect("wait4(upid: %ld, stat_addr: %p, options: NOHANG, ru: %p) = 0", pid, &status, usage);
	CALL(waitid, P_PID, pid, &info, WEXITED | WNOHANG, usage);
	expect("waitid(which: PID, upid: %ld, infop: { signo: 0, code: 0, pid: 0, uid: 0, status: 0 }, options: NOHANG|EXITED, ru: %p) = 0",
	       pid, usage);
	kill(pid, SIGSTOP);
	CALL(wait4, pid, &status, WUNTRACED, NULL);
	expect("wait4(upid: %ld, stat_addr: { stopped: STOP }, options: UNTRACED, ru: NULL) = %ld",
	       pid, pid);
	kill(pid, SIGCONT);
	CALL(wait4, pid, &status, WCONTINUED, NULL);
	expect("wait4(upid: %ld, stat_addr: { continued: CONT }, options: CONTINUED, ru: NULL) = %ld",
	       pid, pid);
	kill(pid, SIGKILL);
	REQUIRE(!waitid(P_PID, pid, &info, WEXITED | WNOWAIT));
	CALL(waitid, P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT, usage);
	expect("waitid(<*>code: KILLED, pid: %ld, uid: 0, status: KILL }, <*>ru: { ru_utime: <*> }) = 0",
	       pid);
	CALL(wait4, pid, &status, 0, NULL);
	expect("wait4(upid: %ld, stat_addr: { killed: KILL }, options: 0, ru: NULL) = %ld", pid,
	       pid);
	CALL(wait4, -1, &status, 0x100, NULL);
	expect("wait4(upid: -1, stat_addr: %p, options: 0x100, ru: NULL) = " INVALID, &status);
}

static void limits(void)
{
	uint64_t wide[2] = { 5, UINT64_MAX };
	unsigned long narrow[2] = { 4096, 8192 };

	CALL(setrlimit, RLIMIT_CORE, narrow);
	expect("setrlimit(resource: CORE, rlim: { rlim_cur: 4096, rlim_max: 8192 }) = %s",
	       result());
	CALL(prlimit64, 0, 99, wide, wide);
	expect("prlimit64(pid: 0, resource: 0x63, new_rlim: { rlim_cur: 5, rlim_max: INFINITY }, old_rlim: %p) = " INVALID,
	       wide);
	wide[0] = wide[1] = 0;
	REQUIRE(!CALL(prlimit64, 0, RLIMIT_CORE, wide, NULL));
	CALL(prlimit64, 0, RLIMIT_CORE, NULL, wide);
	expect("prlimit64(pid: 0, resource: CORE, new_rlim: NULL, old_rlim: { rlim_cur: 0, rlim_max: 0 }) = 0");
#ifdef __NR_ugetrlimit
	CALL(ugetrlimit, RLIMIT_CORE, narrow);
	expect("ugetrlimit(resource: CORE, rlim: { rlim_cur: 0, rlim_max: 0 }) = 0");
#endif
#ifdef __NR_getrlimit
	CALL(getrlimit, RLIMIT_CORE, narrow);
	expect("getrlimit(resource: CORE, rlim: { rlim_cur: 0, rlim_max: 0 }) = 0");
#endif
	narrow[0] = -1;
	narrow[1] = 8192;
	CALL(setrlimit, RLIMIT_CORE, narrow);
	expect("setrlimit(resource: CORE, rlim: { rlim_cur: INFINITY, rlim_max: 8192 }) = " INVALID);
	CALL(getrusage, RUSAGE_CHILDREN, usage);
	expect("getrusage(who: CHILDREN, ru: { <*>ru_minflt: %ld, <*> }) = 0", usage[8]);
	CALL(times, usage);
	expect("times(tbuf: { tms_utime: %ld, tms_stime: %ld, tms_cutime: %ld, tms_cstime: %ld }) = %s",
	       usage[0], usage[1], usage[2], usage[3], result());
}

static void namespaces(void)
{
	uint64_t request[4] = { 32, 0, CLONE_NEWUTS, -1ULL }, id;
	int fd = open("/proc/self/ns/uts", O_RDONLY);

	CALL(unshare, CLONE_FILES | CLONE_NEWUTS | 1);
	expect("unshare(unshare_flags: FILES|NEWUTS|0x1) = " INVALID);
	CALL(setns, fd, CLONE_NEWNET);
	expect("setns(fd: %d<uts:[<*>]>, flags: NEWNET) = " INVALID, fd);
	if (CALL_NUMBER(NR_LISTNS, request, &id, 1, 0) == 1)
		expect("listns(req: { size: 32, ns_id: 0, ns_type: NEWUTS, user_ns_id: CURRENT_USER }, ns_ids: [%llu], nr_ns_ids: 1, flags: 0) = 1",
		       (unsigned long long)id);
}

int main(void)
{
	clone_and_wait();
	refused_clones();
	clone_with_struct();
	plain_forks();
	statuses();
	limits();
	namespaces();
	return 0;
}
