/* Calls whose rows tests/live/described.bats hides. */
#include <fcntl.h>
#include <stdint.h>

#include "expect.h"

#define FILE_FD 100

static void check_numbers_and_text(const char *here)
{
	CALL(mkdirat, AT_FDCWD, "made", 0750);
	expect("mkdirat(dfd: CWD<<*>>, pathname: \"made\", mode: 0750) = 0");
	CALL(mkdirat, -5, 1, 0);
	expect("mkdirat(dfd: -5, pathname: 0x1, mode: 0) = -1 EFAULT (Bad address)");
	CALL(write, FILE_FD, "a\0b and more", 3);
	expect("write(fd: 100<%s/file>, buf: \"a\\0b\", count: 3) = 3", here);
	CALL(truncate, "file", -2);
	expect("truncate(path: \"file\", length: -2) = -1 EINVAL (Invalid argument)");
	CALL(fsetxattr, -1, "user.key", "value", 4, -1);
	expect("fsetxattr(fd: -1, name: \"user.key\", value: \"valu\", size: 4, flags: -1) = %s",
	       result());
	CALL(getcwd, 0x1000, 0);
	expect("getcwd(buf: 0x1000, size: 0) = %s", result());
}

static void check_structs(void)
{
	uint64_t first[2] = { 200, 300 }, limit[2] = { 11, 22 }, old[2] = { 3, 4 },
		 how[3] = { O_WRONLY, 0, 0 };
	uintptr_t vector[2] = { 0x1234, 5 };

	REQUIRE(!CALL(prlimit64, 0, 7, first, NULL));
	CALL(prlimit64, 0, 7, limit, old);
	expect("prlimit64(pid: 0, resource: 7, new_rlim: { rlim_cur: 11, rlim_max: 22 }, old_rlim: { rlim_cur: 3, rlim_max: 4 } => { rlim_cur: 200, rlim_max: 300 }) = 0");
	CALL(openat2, AT_FDCWD, "absent", how, 16);
	expect("openat2(dfd: CWD<<*>>, filename: \"absent\", how: { flags: 1, mode: 0, ... }, usize: 16) = %s",
	       result());
	CALL(writev, -1, vector, 1);
	expect("writev(fd: -1, vec: { iov_base: 0x1234, iov_len: 5 }, vlen: 1) = %s", result());
}

int main(void)
{
	char *here = getcwd(NULL, 0);

	REQUIRE(dup2(open("file", O_RDWR | O_CREAT, 0600), FILE_FD) == FILE_FD);
	check_numbers_and_text(here);
	if (!access("/sys/kernel/btf/vmlinux", R_OK))
		check_structs();
	free(here);
	return 0;
}
