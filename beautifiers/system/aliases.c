/* The calls whose tracepoints have another name. */
#include "catalog.h"

const struct syscall_alias syscall_aliases[] = {
	{ "umount", "umount2" },
	{ "newstat", "stat" },
	{ "newlstat", "lstat" },
	{ "newfstat", "fstat" },
	{ "newuname", "uname" },
	{ "sendfile64", "sendfile" },
	{ "fadvise64_64", "fadvise64" },
	{ "arm64_personality", "personality" },
	{ NULL, NULL },
};
