/* prctl, ptrace, and the calls of single architectures. */
#include <elf.h>
#include <linux/kcmp.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/wait.h>

#include "expect.h"

#define INVALID "-1 EINVAL (Invalid argument)"
#define GET_AUXV 0x41555856

#if defined(__x86_64__)
#define STACK_POINTER "rsp: %#lx"
#define STACK_POINTER_INDEX 19
#elif defined(__i386__)
#define STACK_POINTER "esp: %#lx"
#define STACK_POINTER_INDEX 15
#elif defined(__aarch64__)
#define STACK_POINTER "sp: %#lx"
#define STACK_POINTER_INDEX 31
#else
#define STACK_POINTER "%#lx"
#define STACK_POINTER_INDEX 13
#endif

static void settings(void)
{
	unsigned long auxv[4];
	char name[16];
	int signal;

	CALL(prctl, PR_SET_NAME, "renamed", 1, 2, 3);
	expect("prctl(option: SET_NAME, arg2: \"renamed\") = 0");
	CALL(prctl, PR_GET_NAME, name);
	expect("prctl(option: GET_NAME, arg2: \"renamed\") = 0");
	CALL(prctl, PR_SET_PDEATHSIG, SIGKILL);
	expect("prctl(option: SET_PDEATHSIG, arg2: KILL) = 0");
	CALL(prctl, PR_GET_PDEATHSIG, &signal);
	expect("prctl(option: GET_PDEATHSIG, arg2: KILL) = 0");
	CALL(prctl, PR_GET_DUMPABLE);
	expect("prctl(option: GET_DUMPABLE) = 1 (USER)");
	CALL(prctl, PR_SET_SECUREBITS, 0x10);
	expect("prctl(option: SET_SECUREBITS, arg2: KEEP_CAPS) = 0");
	CALL(prctl, PR_GET_SECUREBITS);
	expect("prctl(option: GET_SECUREBITS) = 0x10 (KEEP_CAPS)");
	CALL(prctl, PR_CAP_AMBIENT, PR_CAP_AMBIENT_IS_SET, 21, 0, 1);
	expect("prctl(option: CAP_AMBIENT, arg2: IS_SET, arg3: SYS_ADMIN, arg4: 0, arg5: 0x1) = " INVALID);
	CALL(prctl, PR_SET_MM, PR_SET_MM_MAP_SIZE, &signal);
	if (!last_errno)
		expect("prctl(option: SET_MM, arg2: MAP_SIZE, arg3: %d, arg4: 0, arg5: 0) = 0",
		       signal);
	CALL(prctl, 0x53564d41, 0, 1, 4096, "heap");
	expect("prctl(option: SET_VMA, arg2: ANON_NAME, arg3: 0x1, arg4: 4096, arg5: \"heap\") = " INVALID);
	CALL(prctl, PR_SVE_SET_VL, 1 << 17 | 1);
	expect("prctl(option: SVE_SET_VL, arg2: { length: 1, flags: INHERIT }) = " INVALID);
	CALL(prctl, PR_SET_SECCOMP, 2, ((long[]){ 0, 0 }));
	expect("prctl(option: SET_SECCOMP, arg2: FILTER, arg3: { len: 0, filter: NULL }) = " INVALID);
	if (CALL(prctl, GET_AUXV, auxv, sizeof(auxv)) > 0)
		expect("prctl(option: GET_AUXV, arg2: [{ a_type: <*>, a_val: %#lx }, { a_type: <*> }], arg3: %zu, arg4: 0, arg5: 0) = %s",
		       auxv[1], sizeof(auxv), result());
	CALL(prctl, 999, 1, 2, 3, 4);
	expect("prctl(option: 0x3e7, arg2: 0x1, arg3: 0x2, arg4: 0x3, arg5: 0x4) = " INVALID);
	REQUIRE(CALL(personality, 0) >= 0);
	CALL(personality, 0x40000);
	expect("personality(personality: LINUX|ADDR_NO_RANDOMIZE) = 0 (LINUX)");
	CALL(personality, -1);
	expect("personality(personality: 0xffffffff) = 0x40000 (LINUX|ADDR_NO_RANDOMIZE)");
}

static void architecture(void)
{
#ifdef __NR_modify_ldt
	uint32_t segment[4] = { 3, 0x1000, 0xfff, 0xffff0051 };

	CALL(modify_ldt, 0x11, segment, 1);
	expect("modify_ldt(func: WRITE, ptr: { entry_number: 3, base_addr: 0x1000, limit: 0xfff, flags: SEG_32BIT|CONTENTS_DATA|LIMIT_IN_PAGES|USEABLE }, bytecount: 1) = <*>");
#endif
#ifdef __i386__
	segment[0] = -1;
	CALL(set_thread_area, segment);
	expect("set_thread_area(u_info: { entry_number: -1 => %u, base_addr: 0x1000, <*> }) = 0",
	       segment[0]);
	segment[1] = 0;
	CALL(get_thread_area, segment);
	expect("get_thread_area(u_info: { entry_number: %u, base_addr: 0x1000, <*> }) = 0",
	       segment[0]);
#endif
#ifdef __x86_64__
	void *base;

	CALL(arch_prctl, 0x1003, &base);
	expect("arch_prctl(option: GET_FS, arg2: %p) = 0", base);
	CALL(arch_prctl, 0x1023, 2);
	expect("arch_prctl(option: REQ_XCOMP_PERM, arg2: YMM) = %s", result());
#endif
#ifdef __arm__
	/* arm64 kernels do not have it. */
	if (CALL_NUMBER(__ARM_NR_get_tls) == -1)
		expect("get_tls() = %s", result());
	else
		expect("get_tls() = %p", __builtin_thread_pointer());
#endif
}

static void inspect(long pid)
{
	static long known = 0x1234;
	unsigned long registers[64];
	struct iovec vector = { registers, sizeof(registers) };
	siginfo_t info;
	uint64_t set;
	long word;

	CALL(ptrace, PTRACE_PEEKDATA, pid, &known, &word);
	expect("ptrace(request: PEEKDATA, pid: %ld, addr: %p, data: 0x1234) = 0", pid, &known);
	CALL(ptrace, PTRACE_GETSIGINFO, pid, 0, &info);
	expect("ptrace(request: GETSIGINFO, pid: %ld, data: { signo: TRAP, code: EVENT_STOP, pid: <*>, uid: 0 }) = 0",
	       pid);
	set = 1 << (SIGUSR1 - 1);
	CALL(ptrace, PTRACE_SETSIGMASK, pid, 8, &set);
	expect("ptrace(request: SETSIGMASK, pid: %ld, addr: 8, data: [USR1]) = 0", pid);
	kill(pid, SIGUSR1);
	CALL(ptrace, PTRACE_PEEKSIGINFO, pid, ((int[]){ 0, 0, 1, 1 }), &info);
	expect("ptrace(request: PEEKSIGINFO, pid: %ld, addr: { off: 0, flags: SHARED, nr: 1 }, data: [{ signo: USR1, code: USER, pid: <*>, uid: 0 }]) = 1",
	       pid);
	CALL(ptrace, PTRACE_GETREGSET, pid, NT_PRSTATUS, &vector);
	expect("ptrace(request: GETREGSET, pid: %ld, addr: PRSTATUS, data: { iov_base: { <*>" STACK_POINTER
	       "<*> }, iov_len: %zu => %zu }) = 0",
	       pid, registers[STACK_POINTER_INDEX], sizeof(registers), vector.iov_len);
}

static void tracing(void)
{
	long pid = CALL(clone, CLONE_UNTRACED | SIGCHLD), self = getpid();
	uint64_t info[11];
	int status;

	REQUIRE(pid >= 0);
	if (!pid)
		for (;;)
			pause();
	CALL(kcmp, self, pid, KCMP_VM, 1, 2);
	expect("kcmp(pid1: %ld, pid2: %ld, type: VM) = %s", self, pid, result());
	CALL(kcmp, self, pid, KCMP_EPOLL_TFD, 1, ((int[]){ 90, 91, 2 }));
	expect("kcmp(pid1: %ld, pid2: %ld, type: EPOLL_TFD, idx1: 1, idx2: { efd: 90, tfd: 91, toff: 2 }) = %s",
	       self, pid, result());

	CALL(ptrace, PTRACE_SEIZE, pid, 0, PTRACE_O_TRACESYSGOOD | PTRACE_O_EXITKILL);
	expect("ptrace(request: SEIZE, pid: %ld, addr: 0, data: TRACESYSGOOD|EXITKILL) = 0", pid);
	CALL(ptrace, PTRACE_INTERRUPT, pid, 1, 2);
	expect("ptrace(request: INTERRUPT, pid: %ld) = 0", pid);
	CALL(wait4, pid, &status, 0, NULL);
	expect("wait4(upid: %ld, stat_addr: { stopped: TRAP, event: STOP }, options: 0, ru: NULL) = %ld",
	       pid, pid);
	inspect(pid);
	CALL(ptrace, PTRACE_SYSCALL, pid, 0, 0);
	expect("ptrace(request: SYSCALL, pid: %ld, data: 0) = 0", pid);
	CALL(wait4, pid, &status, 0, NULL);
	expect("wait4(upid: %ld, stat_addr: { stopped: TRAP, event: SYSCALL }, options: 0, ru: NULL) = %ld",
	       pid, pid);
	CALL(ptrace, PTRACE_GET_SYSCALL_INFO, pid, sizeof(info), info);
	expect("ptrace(request: GET_SYSCALL_INFO, pid: %ld, addr: 88, data: { op: ENTRY, <*>nr: %d, args: [<*>] }) = 80",
	       pid, (int)info[3]);
	CALL(ptrace, 0x7777, pid, 1, 2);
	expect("ptrace(request: 0x7777, pid: %ld, addr: 0x1, data: 0x2) = %s", pid, result());
	kill(pid, SIGKILL);
	REQUIRE(wait(NULL) == pid);
}

int main(void)
{
	settings();
	architecture();
	tracing();
	return 0;
}
