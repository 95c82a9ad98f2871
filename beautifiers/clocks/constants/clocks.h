/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_CLOCK_AUX 0x10
#define K_CLOCK_BOOTTIME 0x7
#define K_CLOCK_BOOTTIME_ALARM 0x9
#define K_CLOCK_MONOTONIC 0x1
#define K_CLOCK_MONOTONIC_COARSE 0x6
#define K_CLOCK_MONOTONIC_RAW 0x4
#define K_CLOCK_PROCESS_CPUTIME_ID 0x2
#define K_CLOCK_REALTIME 0
#define K_CLOCK_REALTIME_ALARM 0x8
#define K_CLOCK_REALTIME_COARSE 0x5
#define K_CLOCK_SGI_CYCLE 0xa
#define K_CLOCK_TAI 0xb
#define K_CLOCK_THREAD_CPUTIME_ID 0x3
#define K_EFAULT 0xe
#define K_ITIMER_PROF 0x2
#define K_ITIMER_REAL 0
#define K_ITIMER_VIRTUAL 0x1
#define K_TFD_CLOEXEC 0x80000
#define K_TFD_NONBLOCK 0x800
#define K_TFD_TIMER_ABSTIME 0x1
#define K_TFD_TIMER_CANCEL_ON_SET 0x2
#define K_TIMER_ABSTIME 0x1
/* clang-format on */
