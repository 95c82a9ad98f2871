#include <limits.h>
#include <sys/uio.h>

#include "untouched.h"

#define NO_FILE "-1 ENOENT (No such file or directory)"

static void path_that_runs_into_an_untouched_page(void)
{
	size_t page = getpagesize();
	char *pages =
		mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	char *path = pages + page - 4;

	REQUIRE(mremap(untouched("second"), page, page, MREMAP_MAYMOVE | MREMAP_FIXED,
		       pages + page) == pages + page);
	memset(path, 'a', 4);
	REQUIRE(!is_present(pages + page));
	CALL(openat, AT_FDCWD, path, O_RDONLY);
	expect("openat(dfd: CWD<<*>>, filename: \"aaaasecond\", flags: RDONLY) = " NO_FILE);

	munmap(pages + page, page);
	CALL(openat, AT_FDCWD, path, O_RDONLY);
	expect("openat(dfd: CWD<<*>>, filename: \"aaaa\"... /* unreadable at %p */, flags: RDONLY) = -1 EFAULT (Bad address)",
	       pages + page);
	path[3] = '\0';
	CALL(openat, AT_FDCWD, path, O_RDONLY);
	expect("openat(dfd: CWD<<*>>, filename: \"aaa\", flags: RDONLY) = " NO_FILE);
}

static void buffer_that_runs_into_no_page(int fd)
{
	long page = sysconf(_SC_PAGESIZE);
	char *pages =
		mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	REQUIRE(pages != MAP_FAILED && !munmap(pages + page, page));
	memset(pages, 'x', page);
	CALL(write, fd, pages + page - 3, 10);
	expect("write(fd: %d<*>, buf: \"xxx\"... /* unreadable at %p */, count: 10) = %s", fd,
	       pages + page, result());
}

int main(void)
{
	struct iovec parts[] = { { untouched("one"), 3 }, { "two", 3 } };
	int fd = memfd_create("sink", 0);
	char *never_read = untouched("never read");

	CALL(openat, AT_FDCWD, untouched("no/such/file"), O_RDONLY);
	expect("openat(dfd: CWD<<*>>, filename: \"no/such/file\", flags: RDONLY) = " NO_FILE);
	CALL(write, fd, untouched("data"), 4);
	expect("write(fd: %d<*>, buf: \"data\", count: 4) = 4", fd);
	CALL(writev, fd, untouched_copy(parts, sizeof(parts)), 2);
	expect("writev(fd: %d<*>, vec: [{ iov_base: \"one\", iov_len: 3 }, { iov_base: \"two\", iov_len: 3 }], vlen: 2) = 6",
	       fd);
	CALL(write, -1, never_read, 5);
	expect("write(fd: -1, buf: %p, count: 5) = -1 EBADF (Bad file descriptor)", never_read);
	path_that_runs_into_an_untouched_page();
	buffer_that_runs_into_no_page(fd);
	return 0;
}
