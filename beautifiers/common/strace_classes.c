#include "strace_classes.h"

#include <stddef.h>

#define CALLS(...) ((const char *const[]){ __VA_ARGS__, NULL })

const struct class_difference strace_class_differences[] = {
	{ "%desc", CALLS("accept", "accept4", "bind", "close_range", "connect", "getpeername",
			 "getsockname", "getsockopt", "listen", "recv", "recvfrom", "recvmmsg",
			 "recvmmsg_time64", "recvmsg", "send", "sendmmsg", "sendmsg", "sendto",
			 "setsockopt", "shutdown", "socket", "socketcall") },
	{ "%clock", CALLS("stime") },
	{ "%%statfs", CALLS("ustat") },
	{ NULL, NULL },
};
