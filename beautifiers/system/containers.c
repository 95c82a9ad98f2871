#include "catalog.h"

const char *const calls_around_a_program[] = {
	/* The kernel has a program make these after a signal. */
	"restart_syscall",
	"rt_sigreturn",
	"sigreturn",
	/* runc makes these between installing the filter and starting the program. */
	"close",
	"fstatfs",
	"futex",
	"getdents64",
	"openat",
	"write",
	NULL,
};
