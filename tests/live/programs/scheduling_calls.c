/* Futexes, and the scheduling of CPU time and I/O. */
#include <linux/futex.h>
#include <sched.h>
#include <stdint.h>
#include <sys/resource.h>

#include "expect.h"

#define INVALID "-1 EINVAL (Invalid argument)"
#define AGAIN "-1 EAGAIN (Resource temporarily unavailable)"
#define NR_FUTEX_WAITV 449
#define NR_FUTEX_WAKE 454
#define NR_FUTEX_WAIT 455
#define NR_FUTEX_REQUEUE 456

static uint32_t word, other;

static void futexes(void)
{
	long timeout[2] = { 1, 2 };

	CALL(futex, &word, FUTEX_WAIT_PRIVATE, 2, NULL, 5, 6);
	expect("futex(uaddr: %p, op: WAIT|PRIVATE_FLAG, val: 2, utime: NULL) = " AGAIN, &word);
	CALL(futex, &word, FUTEX_WAKE, 1, timeout, 5, 6);
	expect("futex(uaddr: %p, op: WAKE, val: 1) = 0", &word);
	CALL(futex, &word, FUTEX_WAIT_BITSET | FUTEX_CLOCK_REALTIME, 2, timeout, 5, -1);
	expect("futex(uaddr: %p, op: WAIT_BITSET|CLOCK_REALTIME, val: 2, utime: { tv_sec: 1, tv_nsec: 2 }, val3: MATCH_ANY) = " AGAIN,
	       &word);
	CALL(futex, &word, FUTEX_CMP_REQUEUE, 1, 4, &other, 0);
	expect("futex(uaddr: %p, op: CMP_REQUEUE, val: 1, utime: { val2: 4 }, uaddr2: %p, val3: 0) = 0",
	       &word, &other);
	CALL(futex, &word, FUTEX_WAKE_OP, 1, 2, &other, 0x94003fff);
	expect("futex(uaddr: %p, op: WAKE_OP, val: 1, utime: { val2: 2 }, uaddr2: %p, val3: { op: ADD|OPARG_SHIFT, oparg: 3, cmp: GT, cmparg: -1 }) = 0",
	       &word, &other);
	CALL(futex, &word, FUTEX_UNLOCK_PI, 1, 2, 3, 4);
	expect("futex(uaddr: %p, op: UNLOCK_PI) = %s", &word, result());
	CALL(futex, &word, 0xff, 1, 2, 3, 4);
	expect("futex(uaddr: %p, op: PRIVATE_FLAG|0x7f, val: 1, utime: 0x2, uaddr2: 0x3, val3: 0x4) = %s",
	       &word, result());
#ifdef __NR_futex_time64
	CALL(futex_time64, &word, FUTEX_WAIT, 2, ((int64_t[]){ 1LL << 32, 3 }));
	expect("futex_time64(uaddr: %p, op: WAIT, val: 2, utime: { tv_sec: 4294967296, tv_nsec: 3 }) = " AGAIN,
	       &word);
#endif
}

static void newer_futexes(void)
{
	uint64_t waiters[6] = { 7, (uintptr_t)&word, 0x82, 8, 0, 0x1001 };
	int64_t timeout[2] = { 1, 2 };

	CALL_NUMBER(NR_FUTEX_WAKE, &word, 3, 1, 0x82);
	expect("futex_wake(uaddr: %p, mask: 0x3, nr: 1, flags: SIZE_U32|PRIVATE) = %s", &word,
	       result());
	CALL_NUMBER(NR_FUTEX_WAIT, &word, 9, UINT32_MAX, 2, timeout, 1);
	expect("futex_wait(uaddr: %p, val: 9, mask: MATCH_ANY, flags: SIZE_U32, timeout: { tv_sec: 1, tv_nsec: 2 }, clockid: MONOTONIC) = %s",
	       &word, result());
	CALL_NUMBER(NR_FUTEX_WAITV, waiters, 1, 0, NULL, 0);
	expect("futex_waitv(waiters: [{ val: 7, uaddr: %p, flags: SIZE_U32|PRIVATE }], nr_futexes: 1, flags: 0, timeout: NULL, clockid: REALTIME) = %s",
	       &word, result());
	CALL_NUMBER(NR_FUTEX_REQUEUE, waiters, 0, 1, 2);
	expect("futex_requeue(waiters: [<*>, { val: 8, uaddr: NULL, flags: SIZE_U16|0x1000 }], flags: 0, nr_wake: 1, nr_requeue: 2) = %s",
	       result());
}

static void thread_memory(void)
{
	size_t length;
	void *head;

	CALL(get_robust_list, 0, &head, &length);
	expect("get_robust_list(pid: 0, head_ptr: %p, len_ptr: %zu) = 0", head, length);
	CALL(set_robust_list, 16, 1);
	expect("set_robust_list(head: 0x10, len: 1) = " INVALID);
	CALL(set_tid_address, &word);
	expect("set_tid_address(tidptr: %p) = %s", &word, result());
	CALL(rseq, 16, 32, 1, 0x53053053);
	expect("rseq(rseq: 0x10, rseq_len: 32, flags: UNREGISTER, sig: 0x53053053) = %s", result());
}

static void cpus(void)
{
	static unsigned char set[2048];
	unsigned int cpu, node;

	CALL(getcpu, &cpu, &node, 1);
	expect("getcpu(cpup: %u, nodep: %u) = 0", cpu, node);
	set[cpu / 8] = 1 << cpu % 8;
	CALL(sched_setaffinity, 0, sizeof(set), set);
	expect("sched_setaffinity(pid: 0, len: 2048, user_mask_ptr: [%u, ...]) = 0", cpu);
	memset(set, 0xff, sizeof(set));
	CALL(sched_getaffinity, 0, sizeof(set), set);
	expect("sched_getaffinity(pid: 0, len: 2048, user_mask_ptr: [%u]) = %s", cpu, result());
	CALL(sched_setaffinity, -1, 9, "\x05\0\0\0\0\0\0\0\x80\xff");
	expect("sched_setaffinity(pid: -1, len: 9, user_mask_ptr: [0, 2, 71]) = %s", result());
	CALL(sched_yield);
	expect("sched_yield() = 0");
}

static void policies(void)
{
	uint32_t attributes[14] = { 48, SCHED_BATCH, 1, 0, 19, [12] = 5, 6 };
	int priority = 0;
	long slice[2];

	CALL(sched_setscheduler, 0, SCHED_BATCH | SCHED_RESET_ON_FORK, &priority);
	expect("sched_setscheduler(pid: 0, policy: BATCH|RESET_ON_FORK, param: { sched_priority: 0 }) = 0");
	CALL(sched_getscheduler, 0);
	expect("sched_getscheduler(pid: 0) = 0x40000003 (BATCH|RESET_ON_FORK)");
	CALL(sched_getparam, 0, &priority);
	expect("sched_getparam(pid: 0, param: { sched_priority: 0 }) = 0");
	CALL(sched_setparam, 0, &(int){ -4 });
	expect("sched_setparam(pid: 0, param: { sched_priority: -4 }) = " INVALID);
	CALL(sched_get_priority_max, SCHED_FIFO);
	expect("sched_get_priority_max(policy: FIFO) = 99");
	CALL(sched_get_priority_min, 77);
	expect("sched_get_priority_min(policy: 0x4d) = " INVALID);
	CALL(sched_rr_get_interval, 0, slice);
	expect("sched_rr_get_interval(pid: 0, interval: { tv_sec: %ld, tv_nsec: %ld }) = 0",
	       slice[0], slice[1]);
	CALL(sched_setattr, 0, attributes, 0);
	expect("sched_setattr(pid: 0, uattr: { size: 48, sched_policy: BATCH, sched_flags: RESET_ON_FORK, sched_nice: 19, sched_priority: 0, sched_runtime: 0, sched_deadline: 0, sched_period: 0 }, flags: 0) = 0");
	attributes[0] = 56;
	CALL(sched_setattr, 0, attributes, 1);
	expect("sched_setattr(pid: 0, uattr: { size: 56, <*>sched_util_min: 5, sched_util_max: 6 }, flags: 0x1) = " INVALID);
	CALL(sched_setattr, 0, ((unsigned int[32]){ 128, [31] = 1 }), 0);
	expect("sched_setattr(pid: 0, uattr: { size: 128, <*>sched_util_max: 0, ... }, flags: 0) = %s",
	       result());
	CALL(sched_getattr, 0, attributes, 48, 0);
	expect("sched_getattr(pid: 0, uattr: { size: 48, sched_policy: BATCH, <*>sched_period: 0 }, usize: 48, flags: 0) = 0");
}

static void priorities(void)
{
	CALL(setpriority, PRIO_PROCESS, 0, 19);
	expect("setpriority(which: PROCESS, who: 0, niceval: 19) = 0");
	CALL(getpriority, PRIO_PROCESS, 0);
	expect("getpriority(which: PROCESS, who: 0) = 1");
#ifdef __NR_nice
	CALL(nice, 1);
	expect("nice(increment: 1) = 0");
#endif
	CALL(ioprio_set, 1, 0, 2 << 13 | 5);
	expect("ioprio_set(which: PROCESS, who: 0, ioprio: { class: BE, hint: NONE, level: 5 }) = 0");
	CALL(ioprio_get, 1, 0);
	expect("ioprio_get(which: PROCESS, who: 0) = 16389 ({ class: BE, hint: NONE, level: 5 })");
}

int main(void)
{
	futexes();
	newer_futexes();
	thread_memory();
	cpus();
	policies();
	priorities();
	return 0;
}
