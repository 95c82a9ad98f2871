/* Calls whose registers or memory hold more than the kernel looks at. */
#include <fcntl.h>

#include "expect.h"

static void short_read(void)
{
	char buffer[64];
	int ends[2];

	memset(buffer, 'Z', sizeof(buffer));
	REQUIRE(!pipe2(ends, O_NONBLOCK) && write(ends[1], "abc", 3) == 3);
	CALL(read, ends[0], buffer, sizeof(buffer));
	expect("read(fd: %d<pipe:<*>>, buf: \"abc\", count: 64) = 3", ends[0]);
	CALL(read, ends[0], buffer, sizeof(buffer));
	expect("read(fd: %d<pipe:<*>>, buf: %p, count: 64) = -1 EAGAIN (Resource temporarily unavailable)",
	       ends[0], buffer);
	close(ends[1]);
	CALL(read, ends[0], buffer, sizeof(buffer));
	expect("read(fd: %d<pipe:<*>>, buf: \"\", count: 64) = 0", ends[0]);
}

int main(void)
{
	long fd = CALL(openat, 0x12345678ffffff9cULL, "/dev/null", 0x1234567800000001ULL);

	expect("openat(dfd: CWD, filename: \"/dev/null\", flags: WRONLY) = %ld</dev/null>", fd);
	CALL(close, 0x1234567800000000ULL | fd);
	expect("close(fd: %ld</dev/null>) = 0", fd);
	CALL_NUMBER(1000, 1, 2, 3, 4, 5, 0xff);
	expect("syscall_1000(arg0: 0x1, arg1: 0x2, arg2: 0x3, arg3: 0x4, arg4: 0x5, arg5: 0xff) = -1 ENOSYS (Function not implemented)");
	CALL_NUMBER(100000, 7);
	expect("syscall_100000(arg0: 0x7, arg1: 0, arg2: 0, arg3: 0, arg4: 0, arg5: 0) = -1 ENOSYS (Function not implemented)");
#ifdef __x86_64__
	/* Older kernels compare the whole register, and find no such call. */
	CALL_NUMBER(0x1234567800000000 | __NR_close, -1);
	expect("close(fd: -1) = %s", result());
	CALL_NUMBER(-1, 7);
	expect("syscall_-1(arg0: 0x7, <*>) = -1 ENOSYS (Function not implemented)");
#endif
	short_read();
	return 0;
}
