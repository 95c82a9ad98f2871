#include <sys/mman.h>

#include "files.h"

static void check_opening(void)
{
	uint64_t how[3] = { O_WRONLY | O_CREAT, 0600, 0x0c };
	long fd;

#ifdef __NR_open
	fd = CALL(open, "dir", O_RDWR | O_TMPFILE, 0600);
	expect("open(filename: \"dir\", flags: RDWR|TMPFILE, mode: 0600) = %ld</dir/#<*>>(deleted)",
	       fd);
	fd = CALL(creat, "made", 0x10000 | 0644);
	expect("creat(pathname: \"made\", mode: 0644) = %ld</made>", fd);
#endif
	fd = CALL(openat2, DIR_FD, "inner", how, sizeof(how));
	expect("openat2(dfd: 101</dir>, filename: \"inner\", how: { flags: WRONLY|CREAT, mode: 0600, resolve: NO_SYMLINKS|BENEATH }, usize: 24) = %ld</dir/inner>",
	       fd);
	how[0] = 1ULL << 32 | 1ULL << 60;
	CALL(openat2, DIR_FD, "inner", how, 8);
	expect("openat2(dfd: 101</dir>, filename: \"inner\", how: { flags: RDONLY|REGULAR|0x1000000000000000 }, usize: 8) = " INVALID);
}

/* What a later kernel adds to the struct is marked, unless it is all zero. */
static void check_unknown_members(void)
{
	size_t page = getpagesize();
	char *pages =
		mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	char *last = pages + page - 24;

	REQUIRE(pages != MAP_FAILED && !munmap(pages + page, page));
	memset(pages, 0, page);
	CALL(openat2, DIR_FD, "absent", pages, 4096);
	expect("openat2(<*>how: { flags: RDONLY, mode: 0, resolve: 0 }, usize: 4096) = %s",
	       result());
	CALL(openat2, DIR_FD, "absent", pages, 1 << 20);
	expect("openat2(<*>resolve: 0, ... }, usize: 1048576) = %s", result());
	CALL(openat2, DIR_FD, "absent", last, 32);
	expect("openat2(<*>resolve: 0, ... /* unreadable at <*> */ }, usize: 32) = %s", result());
	CALL(openat2, DIR_FD, "absent", last + 8, 32);
	expect("openat2(<*>mode: 0, ... /* unreadable at <*> */ }, usize: 32) = %s", result());
	pages[4095] = 1;
	CALL(openat2, DIR_FD, "absent", pages, 4096);
	expect("openat2(<*>resolve: 0, ... }, usize: 4096) = -1 E2BIG (Argument list too long)");
}

static void check_duplicating(void)
{
	long fd = CALL(dup, FILE_FD | UPPER_GARBAGE);

	expect("dup(fildes: 100</file>) = %ld</file>", fd);
	CALL(dup3, FILE_FD, 110, O_CLOEXEC);
	expect("dup3(oldfd: 100</file>, newfd: 110, flags: CLOEXEC) = 110</file>");
	CALL(dup3, DIR_FD, 110, 0);
	expect("dup3(oldfd: 101</dir>, newfd: 110</file>, flags: 0) = 110</dir>");
#ifdef __NR_dup2
	CALL(dup2, DIR_FD, fd);
	expect("dup2(oldfd: 101</dir>, newfd: %ld</file>) = %ld</dir>", fd, fd);
#endif
	CALL(close_range, 110, ~0U, 2);
	expect("close_range(fd: 110</dir>, max_fd: 4294967295, flags: UNSHARE) = 0");
}

static void check_pipes(void)
{
	int ends[2];

	CALL(pipe2, ends, O_CLOEXEC | O_NONBLOCK);
	expect("pipe2(fildes: [%d<pipe:[<*>]>, %d<pipe:[<*>]>], flags: NONBLOCK|CLOEXEC) = 0",
	       ends[0], ends[1]);
	CALL(pipe2, ends, O_EXCL | 1);
	expect("pipe2(fildes: %p, flags: NOTIFICATION_PIPE|0x1) = " INVALID, ends);
#ifdef __NR_pipe
	CALL(pipe, ends);
	expect("pipe(fildes: [%d<pipe:[<*>]>, %d<pipe:[<*>]>]) = 0", ends[0], ends[1]);
#endif
}

int main(void)
{
	char *here = getcwd(NULL, 0);
	long fd;

	fd = CALL(openat, AT_FDCWD, "new", O_RDWR | O_CREAT | O_CLOEXEC, 0640);
	expect("openat(dfd: CWD<<*>>, filename: \"new\", flags: RDWR|CREAT|CLOEXEC, mode: 0640) = %ld<%s/new>",
	       fd, here);
	CALL(close, fd);
	expect("close(fd: %ld<%s/new>) = 0", fd, here);
	CALL(close, fd);
	expect("close(fd: %ld) = -1 EBADF (Bad file descriptor)", fd);
	CALL(openat, -1, "absent", O_SYNC | 0x40000000, 0777);
	expect("openat(dfd: -1, filename: \"absent\", flags: RDONLY|SYNC|0x40000000) = %s",
	       result());
	CALL(openat, AT_FDCWD, 1, O_WRONLY);
	expect("openat(dfd: CWD, filename: 0x1, flags: WRONLY) = -1 EFAULT (Bad address)");
	free(here);

	enter_own_root();
	check_opening();
	check_unknown_members();
	check_duplicating();
	check_pipes();
	return 0;
}
