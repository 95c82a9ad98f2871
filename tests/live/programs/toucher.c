/* Touches pages of a file that is not cached, and of no file. It prints the faults that took. */
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "expect.h"

#define PAGES 100

__attribute__((noinline)) static void touch(volatile char *pages, int count, int writes)
{
	for (int i = 0; i < count; i++)
		if (writes)
			pages[i * sysconf(_SC_PAGESIZE)] = 1;
		else
			(void)pages[i * sysconf(_SC_PAGESIZE)];
}

int main(void)
{
	long page = sysconf(_SC_PAGESIZE);
	char *memory = mmap(NULL, (PAGES + 1) * page, PROT_READ | PROT_WRITE,
			    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0),
	     *file;
	int fd = open("data", O_RDWR | O_CREAT, 0644);
	struct rusage before, after;

	REQUIRE(pwrite(fd, "x", 1, 3 * page) == 1 && !fsync(fd) &&
		!posix_fadvise(fd, 0, 0, POSIX_FADV_DONTNEED));
	file = mmap(NULL, 3 * page, PROT_READ, MAP_SHARED, fd, page);
	getrusage(RUSAGE_SELF, &before);
	CALL(close, EXPECT_MARK);
	getrusage(RUSAGE_SELF, &before);
	CALL(close, EXPECT_MARK - 1);
	touch(memory, PAGES, 1);
	touch(file + 2 * page + 5, 1, 0);
	CALL(read, fd, memory + PAGES * page, 1);
	CALL(close, EXPECT_MARK - 2);
	getrusage(RUSAGE_SELF, &after);
	printf("%ld %ld\n", after.ru_minflt - before.ru_minflt, after.ru_majflt - before.ru_majflt);
	return 0;
}
