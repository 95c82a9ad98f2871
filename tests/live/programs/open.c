#include <fcntl.h>

#include "expect.h"

int main(void)
{
	char *here = getcwd(NULL, 0);
	long fd;

	fd = CALL(openat, AT_FDCWD, "new", O_RDWR | O_CREAT | O_CLOEXEC, 0640);
	expect("openat(dfd: CWD, filename: \"new\", flags: RDWR|CREAT|CLOEXEC, mode: 0640) = %ld<%s/new>",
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
	return 0;
}
