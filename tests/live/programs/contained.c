/*
 * Moves into a root of its own, waits for a line of input, and forks. Parent and child each write
 * to /file the id that they have in the /proc of before. The parent also prints that id first.
 */
#include <sys/wait.h>

#include "files.h"

static void write_id(int proc, int fd)
{
	char id[16];
	ssize_t length = readlinkat(proc, "self", id, sizeof(id));

	REQUIRE(length > 0 && write(fd, id, length) == length);
}

int main(void)
{
	int proc = open("/proc", O_PATH), status;
	char line;

	REQUIRE(getpid() == 1);
	enter_own_root();
	write_id(proc, STDOUT_FILENO);
	REQUIRE(read(STDIN_FILENO, &line, 1) == 1);
	write_id(proc, FILE_FD);
	if (fork())
		REQUIRE(wait(&status) > 0 && !status);
	else
		write_id(proc, FILE_FD);
	return 0;
}
