/* Clocks, sleeps and timers. Each call that sets a clock has an argument that makes it fail. */
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <sys/time.h>
#include <time.h>

#include "expect.h"

#define INVALID "-1 EINVAL (Invalid argument)"
#define ZERO "{ tv_sec: 0, tv_nsec: 0 }"
#define NO_CLOCK 99

static void clocks(void)
{
	unsigned int fd = open("/dev/null", O_RDONLY);
	long time[2], bad[2] = { -1, -2 };
	int zone[2];

	CALL(clock_gettime, CLOCK_MONOTONIC, time);
	expect("clock_gettime(which_clock: MONOTONIC, tp: { tv_sec: %ld, tv_nsec: %ld }) = 0",
	       time[0], time[1]);
	CALL(clock_gettime, (int)(~fd << 3 | 3), time);
	expect("clock_gettime(which_clock: { fd: %u</dev/null> }, tp: %p) = " INVALID, fd, time);
	CALL(clock_getres, (int)(~(unsigned int)getpid() << 3 | 6), NULL);
	expect("clock_getres(which_clock: { tid: <*>, clock: SCHED }, tp: NULL) = 0");
	CALL(clock_getres, -8, NULL);
	expect("clock_getres(which_clock: { pid: 0, clock: PROF }, tp: NULL) = 0");
	CALL(clock_settime, NO_CLOCK, bad);
	expect("clock_settime(which_clock: 0x63, tp: { tv_sec: -1, tv_nsec: -2 }) = " INVALID);
	CALL(gettimeofday, time, zone);
	expect("gettimeofday(tv: { tv_sec: %ld, tv_usec: %ld }, tz: { tz_minuteswest: %d, tz_dsttime: %d }) = 0",
	       time[0], time[1], zone[0], zone[1]);
	CALL(settimeofday, bad, NULL);
	expect("settimeofday(tv: { tv_sec: -1, tv_usec: -2 }, tz: NULL) = " INVALID);
#ifdef __NR_time
	CALL(time, time);
	expect("time(tloc: %ld) = %ld", time[0], time[0]);
#endif
#ifdef __NR_stime
	CALL(stime, 1);
	expect("stime(tptr: 0x1) = -1 EFAULT (Bad address)");
#endif
}

static void tuning(void)
{
	long timex[64] = { 0 };

	CALL(adjtimex, timex);
	expect("adjtimex(txc_p: { modes: 0, offset: %ld, freq: %ld, <*>time: { tv_sec: %ld, tv_usec: %ld }, tick: %ld, <*>tai: %d }) = %ld (<*>)",
	       timex[1], timex[2], timex[9], timex[10], timex[11], (int)timex[20], last_result);
	timex[0] = 0x4010;
	timex[5] = 0x41;
	timex[11] = 7;
	CALL(clock_adjtime, NO_CLOCK, timex);
	expect("clock_adjtime(which_clock: 0x63, utx: { modes: STATUS|TICK, status: PLL|UNSYNC, tick: 7 }) = " INVALID);
}

static void handle(int signal)
{
	(void)signal;
}

static void sleeps(void)
{
	long brief[2] = { 0, 1 }, hour[2] = { 3600, 0 }, often[4] = { 0, 20000, 0, 20000 }, left[2];
	sigset_t alarms;

	CALL(nanosleep, brief, left);
	expect("nanosleep(rqtp: { tv_sec: 0, tv_nsec: 1 }, rmtp: %p) = 0", left);
	CALL(clock_nanosleep, CLOCK_BOOTTIME, TIMER_ABSTIME, brief, left);
	expect("clock_nanosleep(which_clock: BOOTTIME, flags: ABSTIME, rqtp: { tv_sec: 0, tv_nsec: 1 }) = 0");

	/* The handler's return is a call too, so this sleep is checked in the JSON instead. */
	signal(SIGALRM, handle);
	CALL(setitimer, ITIMER_REAL, often, NULL);
	CALL(nanosleep, hour, left);
	sigfillset(&alarms);
	sigprocmask(SIG_BLOCK, &alarms, NULL);
	CALL(setitimer, ITIMER_REAL, ((long[4]){ 0 }), often);
	expect("setitimer(which: REAL, value: { it_interval: { tv_sec: 0, tv_usec: 0 }, it_value: { tv_sec: 0, tv_usec: 0 } }, ovalue: { it_interval: { tv_sec: 0, tv_usec: 20000 }, it_value: <*> }) = 0");
	CALL(getitimer, ITIMER_PROF, often);
	expect("getitimer(which: PROF, value: { it_interval: { tv_sec: 0, tv_usec: 0 }, it_value: { tv_sec: 0, tv_usec: 0 } }) = 0");
#ifdef __NR_alarm
	CALL(alarm, 0);
	expect("alarm(seconds: 0) = 0");
#endif
}

static void timers(void)
{
	struct sigevent event = { .sigev_notify = SIGEV_THREAD_ID,
				  .sigev_signo = SIGUSR1,
				  .sigev_value.sival_ptr = (void *)3 };
	long setting[4] = { 1, 2, 3600, 4 }, old[4], fd;
	int id, tid = gettid();

	event._sigev_un._tid = tid;
	CALL(timer_create, CLOCK_REALTIME, &event, &id);
	expect("timer_create(which_clock: REALTIME, timer_event_spec: { sigev_value: { sival_int: 3, sival_ptr: 0x3 }, sigev_signo: USR1, sigev_notify: THREAD_ID, sigev_notify_thread_id: %d }, created_timer_id: %d) = 0",
	       tid, id);
	CALL(timer_settime, id, 0, setting, old);
	expect("timer_settime(timer_id: %d, flags: 0, new_setting: { it_interval: { tv_sec: 1, tv_nsec: 2 }, it_value: { tv_sec: 3600, tv_nsec: 4 } }, old_setting: { it_interval: " ZERO
	       ", it_value: " ZERO " }) = 0",
	       id);
	CALL(timer_gettime, id, old);
	expect("timer_gettime(timer_id: %d, setting: { it_interval: { tv_sec: 1, tv_nsec: 2 }, it_value: { tv_sec: %ld, tv_nsec: %ld } }) = 0",
	       id, old[2], old[3]);
	CALL(timer_getoverrun, id);
	expect("timer_getoverrun(timer_id: %d) = 0", id);
	CALL(timer_delete, id);
	expect("timer_delete(timer_id: %d) = 0", id);

	fd = CALL(timerfd_create, CLOCK_MONOTONIC, O_NONBLOCK);
	expect("timerfd_create(clockid: MONOTONIC, flags: NONBLOCK) = %ld<anon_inode:[timerfd]>",
	       fd);
	CALL(timerfd_settime, fd, 7, setting, old);
	expect("timerfd_settime(ufd: %ld<anon_inode:[timerfd]>, flags: ABSTIME|CANCEL_ON_SET|0x4, utmr: { it_interval: { tv_sec: 1, tv_nsec: 2 }, it_value: <*> }, otmr: %p) = " INVALID,
	       fd, old);
	CALL(timerfd_gettime, fd, old);
	expect("timerfd_gettime(ufd: %ld<anon_inode:[timerfd]>, otmr: { it_interval: " ZERO
	       ", it_value: " ZERO " }) = 0",
	       fd);
}

static void wide_times(void)
{
#ifdef __NR_clock_gettime64
	int64_t far[4] = { 1LL << 40, 0x7700000005, 6, 7 }, timex[26] = { 1, -(1LL << 40) };

	CALL(clock_settime64, NO_CLOCK, far);
	expect("clock_settime64(which_clock: 0x63, tp: { tv_sec: 1099511627776, tv_nsec: 5 }) = " INVALID);
	CALL(timer_settime64, -1, 0, far, NULL);
	expect("timer_settime64(timer_id: -1, flags: 0, new_setting: { it_interval: { tv_sec: 1099511627776, tv_nsec: 5 }, it_value: { tv_sec: 6, tv_nsec: 7 } }, old_setting: NULL) = " INVALID);
	CALL(clock_nanosleep_time64, NO_CLOCK, 0, far, NULL);
	expect("clock_nanosleep_time64(which_clock: 0x63, flags: 0, rqtp: { tv_sec: 1099511627776, tv_nsec: 5 }, rmtp: NULL) = " INVALID);
	CALL(clock_gettime64, CLOCK_TAI, far);
	expect("clock_gettime64(which_clock: TAI, tp: { tv_sec: %lld, tv_nsec: %lld }) = 0", far[0],
	       far[1]);
	CALL(clock_adjtime64, NO_CLOCK, timex);
	expect("clock_adjtime64(which_clock: 0x63, utx: { modes: OFFSET, offset: -1099511627776 }) = " INVALID);
#endif
}

int main(void)
{
	clocks();
	tuning();
	sleeps();
	timers();
	wide_times();
	return 0;
}
