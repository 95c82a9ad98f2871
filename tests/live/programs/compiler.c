/* Calls write() from code in no file, as a JIT compiler does. It mounts its own /tmp. */
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/mount.h>

#include "expect.h"

/* Keeps a frame pointer, and calls its fourth argument. */
#ifdef __aarch64__
static const unsigned int code[] = { 0xa9bf7bfd, 0x910003fd, 0xd63f0060, 0xa8c17bfd, 0xd65f03c0 };
#else
static const unsigned char code[] = { 0x55, 0x48, 0x89, 0xe5, 0xff, 0xd1, 0x5d, 0xc3 };
#endif

int main(int argc, char **argv)
{
	char *page = mmap(NULL, sizeof(code), PROT_READ | PROT_WRITE | PROT_EXEC,
			  MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	int map;

	REQUIRE(getpid() == 1 && !mount("none", "/tmp", "tmpfs", 0, NULL));
	map = open("/tmp/perf-1.map", O_WRONLY | O_CREAT, 0644);
	dprintf(map, "%lx 40 JS:~old\nnonsense\n%p 0x40 JS:*new @x.js:1\r\n%lx 40 unfinished",
		(long)page, page, (long)page);
	REQUIRE(argc == 1 || !fchown(map, 1, 1));
	memcpy(page, code, sizeof(code));
	__builtin___clear_cache(page, page + sizeof(code));
	((void (*)(int, const char *, size_t, void *))page)(-1, *argv, 0, write);
	return read(STDIN_FILENO, page, 1) < 0;
}
