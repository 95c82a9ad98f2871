/* Names and data that would drive a terminal, forge a line, or break JSON. */
#include <fcntl.h>
#include <sys/prctl.h>

#include "expect.h"

int main(void)
{
	unsigned char every_byte[256];
	long fd;

	REQUIRE(!prctl(PR_SET_NAME, "\033[2J\n\"\\\377"));
	fd = CALL(openat, AT_FDCWD, "a>\033]0;\a\n\"<\303\251\302\233\342\200\250", O_CREAT, 0600);
	expect("openat(dfd: CWD<<*>>, filename: \"%s\", flags: RDONLY|CREAT, mode: 0600) = %ld<<*>/%s>",
	       "a>\\33]0;\\7\\n\\\"<\303\251\\302\\233\\342\\200\\250", fd,
	       "a\\76\\33]0;\\7\\n\\\"\\74\303\251\\302\\233\\342\\200\\250");
	fd = CALL(openat, AT_FDCWD, "\377\300\200", O_CREAT, 0600);
	expect("openat(dfd: CWD<<*>>, filename: \"\\377\\300\\200\", <*>) = %ld<<*>/\\377\\300\\200>",
	       fd);
	CALL(write, -1,
	     "\0"
	     "1\r\177",
	     4);
	expect("write(fd: -1, buf: \"\\0001\\r\\177\", count: 4) = %s", result());
	for (int i = 0; i < 256; i++)
		every_byte[i] = i;
	for (int i = 0; i < 256; i += 64)
		CALL(write, -1, every_byte + i, 64);
	return 0;
}
