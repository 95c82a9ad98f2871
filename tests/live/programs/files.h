/* For the programs that test calls on files. */
#ifndef AUGTRACE_TESTS_FILES_H
#define AUGTRACE_TESTS_FILES_H

#include <fcntl.h>
#include <sched.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/mount.h>
#include <sys/stat.h>

#include "expect.h"

#define ABSENT "-1 ENOENT (No such file or directory)"
#define INVALID "-1 EINVAL (Invalid argument)"
#define BAD_ADDRESS "-1 EFAULT (Bad address)"

/* A 64-bit argument; and one that falls on an odd register, which ARM skips. */
#if __SIZEOF_LONG__ == 8
#define WIDE(number) (number)
#define UPPER_GARBAGE 0x5a5a5a5a00000000L
#else
#define WIDE(number) (uint32_t)(number), (uint64_t)(number) >> 32
#define UPPER_GARBAGE 0
#endif
#ifdef __arm__
#define WIDE_ALIGNED(number) 0, WIDE(number)
#else
#define WIDE_ALIGNED(number) WIDE(number)
#endif

/* What enter_own_root() opens: 100</file>, which holds "0123456789", and 101</dir>. */
enum { FILE_FD = 100, DIR_FD };

static inline void move_fd(int fd, int to)
{
	REQUIRE(dup2(fd, to) == to && !close(fd));
}

/* Moves into a tmpfs that only this process sees, so that paths are known and nothing lasts. */
static inline void enter_own_root(void)
{
	umask(0);
	REQUIRE(!unshare(CLONE_NEWNS) && !mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL));
	REQUIRE(!mkdir("root", 0755) &&
		!mount("scratch", "root", "tmpfs", 0, "size=1m,nr_inodes=1000"));
	/* On top of the old root, its paths are the same for strace, which looks from outside. */
	REQUIRE(!chdir("root") && !mount(".", "/", NULL, MS_MOVE, NULL));
	REQUIRE(!chroot(".") && !chdir("/") && !mkdir("dir", 0750));
	move_fd(open("file", O_RDWR | O_CREAT, 0640), FILE_FD);
	move_fd(open("dir", O_RDONLY), DIR_FD);
	REQUIRE(write(FILE_FD, "0123456789", 10) == 10);
}

/* Whether the last CALL() failed because the kernel does not have it. */
static inline bool kernel_lacks_call(void)
{
	return last_errno == ENOSYS;
}

#endif
