#include <fcntl.h>
#include <linux/time_types.h>
#include <poll.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/select.h>

#include "expect.h"

#define IDLE "40<anon_inode:[eventfd]>"
#define READY "70</dev/null>"
#define EPOLL "%d<anon_inode:[eventpoll]>"
#define NO_TIME "{ tv_sec: 0, tv_nsec: 0 }"

enum { IDLE_FD = 40, READY_FD = 70 };

static const unsigned long long mask = 1 << (SIGINT - 1);
static long no_time[2];
static struct __kernel_timespec no_time64;

static void polling(void)
{
	struct pollfd fds[] = { { IDLE_FD, POLLIN | POLLPRI, 0x55 },
				{ READY_FD, POLLOUT | 0x800, 0x55 },
				{ -1, 0, 0x55 },
				{ 99, 0, 0x55 } };

	CALL(ppoll, fds, 4, no_time, &mask, 8);
	expect("ppoll(ufds: [{ fd: " IDLE ", events: IN|PRI, revents: 0 }, { fd: " READY
	       ", events: OUT|0x800, revents: OUT }, { fd: -1, events: 0, revents: 0 }, { fd: 99, events: 0, revents: NVAL }], nfds: 4, tsp: " NO_TIME
	       ", sigmask: [INT], sigsetsize: 8) = 2");
	CALL(ppoll, fds, 1, ((long[]){ 0, 1000 }), NULL, 8);
	expect("ppoll(<*>, tsp: { tv_sec: 0, tv_nsec: 1000 } => " NO_TIME
	       ", sigmask: NULL, sigsetsize: 8) = 0");
	CALL(ppoll, fds, 1, NULL, &mask, 7);
	expect("ppoll(ufds: [{ fd: " IDLE
	       ", events: IN|PRI }], <*>) = -1 EINVAL (Invalid argument)");
#ifdef __NR_ppoll_time64
	CALL(ppoll_time64, NULL, 0, &no_time64, NULL, 8);
	expect("ppoll_time64(ufds: NULL, nfds: 0, tsp: " NO_TIME
	       ", sigmask: NULL, sigsetsize: 8) = 0");
#endif
#ifdef __NR_poll
	CALL(poll, fds + 1, 1, -1);
	expect("poll(ufds: [{ fd: " READY
	       ", events: OUT|0x800, revents: OUT }], nfds: 1, timeout_msecs: -1) = 1");
	CALL(poll, 1, 1, 0);
	expect("poll(ufds: 0x1, nfds: 1, timeout_msecs: 0) = -1 EFAULT (Bad address)");
#endif
}

static fd_set *both(void)
{
	static fd_set set;

	FD_SET(IDLE_FD, &set);
	FD_SET(READY_FD, &set);
	return &set;
}

#define SELECTED "n: 71, inp: [" IDLE ", " READY "] => [" READY "], outp: NULL, exp: NULL"

static void selecting(void)
{
	long signals[] = { (long)&mask, 8 };

	CALL(pselect6, 71, both(), NULL, NULL, no_time, signals);
	expect("pselect6(" SELECTED ", tsp: " NO_TIME ", sig: { p: [INT], size: 8 }) = 1");
	CALL(pselect6, 70, NULL, NULL, both(), no_time, NULL);
	expect("pselect6(n: 70, inp: NULL, outp: NULL, exp: [" IDLE "] => [], tsp: " NO_TIME
	       ", sig: NULL) = 0");
	CALL(pselect6, -1, both(), 1, NULL, NULL, NULL);
	expect("pselect6(n: -1, inp: [], outp: 0x1, exp: NULL, tsp: NULL, sig: NULL) = %s",
	       result());
#ifdef __NR_pselect6_time64
	CALL(pselect6_time64, 71, both(), NULL, NULL, &no_time64, NULL);
	expect("pselect6_time64(" SELECTED ", tsp: " NO_TIME ", sig: NULL) = 1");
	CALL(_newselect, 71, both(), NULL, NULL, no_time);
	expect("_newselect(" SELECTED ", tvp: { tv_sec: 0, tv_usec: 0 }) = 1");
#endif
#if defined(__i386__)
	CALL(select, ((long[]){ 71, (long)both(), 0, 0, 0 }));
	expect("select(arg: { " SELECTED ", tvp: NULL }) = 1");
#elif defined(__x86_64__)
	CALL(select, 0x1234567800000047, both(), NULL, NULL, NULL);
	expect("select(" SELECTED ", tvp: NULL) = 1");
#endif
}

#define EVENTS "[{ events: OUT, data: 0x1122334455667788 }, { events: IN, data: 0x7 }]"

static void epolling(void)
{
	struct epoll_event event = { EPOLLOUT | EPOLLWRNORM, { .u64 = 0x1122334455667788 } },
			   events[4];
	int epoll = CALL(epoll_create1, EPOLL_CLOEXEC), counter;

	expect("epoll_create1(flags: CLOEXEC) = " EPOLL, epoll);
	counter = CALL(eventfd2, 3, EFD_SEMAPHORE | EFD_CLOEXEC);
	expect("eventfd2(count: 3, flags: SEMAPHORE|CLOEXEC) = %d<anon_inode:[eventfd]>", counter);
	CALL(epoll_pwait, epoll, events, 4, 0, NULL, 8);
	expect("epoll_pwait(epfd: " EPOLL
	       ", events: [], maxevents: 4, timeout: 0, sigmask: NULL, sigsetsize: 8) = 0",
	       epoll);
	CALL(epoll_ctl, epoll, EPOLL_CTL_ADD, IDLE_FD, &event);
	expect("epoll_ctl(epfd: " EPOLL ", op: ADD, fd: " IDLE
	       ", event: { events: OUT|WRNORM, data: 0x1122334455667788 }) = 0",
	       epoll);
	REQUIRE(!epoll_ctl(epoll, EPOLL_CTL_ADD, counter,
			   &(struct epoll_event){ EPOLLIN, { .u64 = 7 } }));
	CALL(epoll_pwait, epoll, events, 4, -1, &mask, 8);
	expect("epoll_pwait(epfd: " EPOLL ", events: " EVENTS
	       ", maxevents: 4, timeout: -1, sigmask: [INT], sigsetsize: 8) = 2",
	       epoll);
	if (CALL(epoll_pwait2, epoll, events, 4, &no_time64, NULL, 8) >= 0 || last_errno != ENOSYS)
		expect("epoll_pwait2(<*>events: " EVENTS ", maxevents: 4, timeout: " NO_TIME
		       ", sigmask: NULL, sigsetsize: 8) = 2");
	CALL(epoll_ctl, epoll, EPOLL_CTL_DEL, IDLE_FD, 1);
	expect("epoll_ctl(epfd: " EPOLL ", op: DEL, fd: " IDLE ") = 0", epoll);
#ifdef __NR_epoll_wait
	CALL(epoll_wait, epoll, events, 0, 0);
	expect("epoll_wait(epfd: " EPOLL ", events: %p, maxevents: 0, timeout: 0) = %s", epoll,
	       events, result());
	epoll = CALL(epoll_create, 1);
	expect("epoll_create(size: 1) = " EPOLL, epoll);
	CALL(eventfd, -1);
	expect("eventfd(count: 4294967295) = %s<anon_inode:[eventfd]>", result());
#endif
}

int main(void)
{
	REQUIRE(dup2(eventfd(0, 0), IDLE_FD) == IDLE_FD);
	REQUIRE(dup2(open("/dev/null", O_RDWR), READY_FD) == READY_FD);
	polling();
	selecting();
	epolling();
	return 0;
}
