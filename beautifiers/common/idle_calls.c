#include "idle_calls.h"

#include <stddef.h>

/* clang-format off */
const char *const idle_calls[] = {
	"_newselect", "accept", "accept4", "clock_nanosleep", "clock_nanosleep_time64", "epoll_pwait",
	"epoll_pwait2", "epoll_wait", "futex", "futex_time64", "futex_wait", "futex_waitv",
	"io_getevents", "io_pgetevents", "io_pgetevents_time64", "io_uring_enter", "link_timeout",
	"mq_timedreceive", "mq_timedreceive_time64", "msgrcv", "nanosleep", "pause", "poll",
	"poll_add", "ppoll", "ppoll_time64", "pselect6", "pselect6_time64", "restart_syscall",
	"rt_sigsuspend", "rt_sigtimedwait", "rt_sigtimedwait_time64", "select", "sigsuspend",
	"timeout", "vfork", "wait4", "waitid", "waitpid", NULL,
};
/* clang-format on */
