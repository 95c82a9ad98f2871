/*
 * Blocks for good near a page that never arrives, after printing its pid.
 *
 *   userfaultfd  opens a path that lies on such a page
 *   beside       opens "fifo", whose name ends just before one; prints "asked" if that page is
 *   literal      writes text that it has never touched to a full pipe
 *   fuse         opens a path on a page of a file whose server has hung
 *   exec         waits for that server to close a file, in an execve, and so locks much of /proc
 */
#include <fcntl.h>
#include <linux/fuse.h>
#include <linux/userfaultfd.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/stat.h>

#include "expect.h"

#define FILE_NODE 2
#define SERVER_SECONDS 120

static size_t page_size;
static char *page;
static int faults;

static void start_thread(void *(*run)(void *))
{
	pthread_t thread;

	REQUIRE(!pthread_create(&thread, NULL, run, NULL));
}

static void *report_fault(void *unused)
{
	struct uffd_msg message;

	if (read(faults, &message, sizeof(message)) > 0)
		dprintf(STDOUT_FILENO, "asked\n");
	return unused;
}

static void map_userfaultfd(void)
{
	char *both = mmap(NULL, 2 * page_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS,
			  -1, 0);
	struct uffdio_api api = { .api = UFFD_API };
	struct uffdio_register second = { .range = { (size_t)both + page_size, page_size },
					  .mode = UFFDIO_REGISTER_MODE_MISSING };

	faults = (int)syscall(SYS_userfaultfd, 0);
	REQUIRE(!ioctl(faults, UFFDIO_API, &api) && !ioctl(faults, UFFDIO_REGISTER, &second));
	page = both + page_size;
}

static void reply(int device, const struct fuse_in_header *request, const void *body, size_t size)
{
	struct {
		struct fuse_out_header head;
		char body[sizeof(struct fuse_entry_out)];
	} answer = { .head = { .len = sizeof(answer.head) + size, .unique = request->unique } };

	memcpy(answer.body, body, size);
	REQUIRE(write(device, &answer, answer.head.len) > 0);
}

/* It takes no request once the file is closed, so whoever waits for it can still be killed. */
static void serve(int device)
{
	static struct fuse_in_header request[FUSE_MIN_READ_BUFFER];
	const struct fuse_init_out version = { .major = FUSE_KERNEL_VERSION,
					       .minor = FUSE_KERNEL_MINOR_VERSION,
					       .flags = FUSE_ASYNC_READ };
	const struct fuse_entry_out file = {
		.nodeid = FILE_NODE,
		.entry_valid = 3600,
		.attr_valid = 3600,
		.attr = { .size = page_size, .mode = S_IFREG | 0444, .nlink = 1 },
	};

	prctl(PR_SET_PDEATHSIG, SIGKILL);
	/* A process that waits to close a file cannot be killed. */
	alarm(SERVER_SECONDS);
	while (request->opcode != FUSE_FLUSH) {
		REQUIRE(read(device, request, sizeof(request)) > 0);
		if (request->opcode == FUSE_INIT)
			reply(device, request, &version, sizeof(version));
		else if (request->opcode == FUSE_LOOKUP)
			reply(device, request, &file, sizeof(file));
		else
			reply(device, request, &(struct fuse_open_out){ 0 },
			      request->opcode == FUSE_OPEN ? sizeof(struct fuse_open_out) : 0);
	}
	pause();
}

/* Returns the file. */
static int map_fuse(void)
{
	int device = open("/dev/fuse", O_RDWR);
	char options[64];
	int file;

	snprintf(options, sizeof(options), "fd=%d,rootmode=40000,user_id=0,group_id=0", device);
	REQUIRE(!unshare(CLONE_NEWNS) && !mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL));
	mkdir("hung", 0700);
	REQUIRE(!mount("hung", "hung", "fuse", 0, options));
	if (!fork())
		serve(device);
	close(device);
	file = open("hung/file", O_RDONLY | O_CLOEXEC);
	page = mmap(NULL, page_size, PROT_READ, MAP_PRIVATE, file, 0);
	/* The last request that the server answers. */
	REQUIRE(page != MAP_FAILED && !close(dup(file)));
	return file;
}

static void write_untouched_literal(void)
{
	static const char text[65536] __attribute__((aligned(65536))) = "never touched";
	int ends[2];

	REQUIRE(!pipe(ends));
	REQUIRE(fcntl(ends[1], F_SETPIPE_SZ, page_size) > 0);
	REQUIRE(write(ends[1], text, page_size) > 0);
	REQUIRE(!madvise((void *)text, page_size, MADV_DONTNEED));
	CALL(write, ends[1], text, sizeof("never touched") - 1);
}

int main(int argc, char **argv)
{
	const char *how = argv[argc - 1];
	char fifo[] = "fifo", *path;

	page_size = getpagesize();
	if (!strcmp(how, "fuse") || !strcmp(how, "exec"))
		map_fuse();
	else
		map_userfaultfd();
	dprintf(STDOUT_FILENO, "%d\n", getpid());
	path = page;
	if (!strcmp(how, "literal")) {
		write_untouched_literal();
	} else if (!strcmp(how, "beside")) {
		path = memcpy(page - 2 * sizeof(long), fifo, sizeof(fifo));
		start_thread(report_fault);
	} else if (!strcmp(how, "exec")) {
		execlp("true", "true", NULL);
	}
	CALL(openat, AT_FDCWD, path, O_RDONLY);
	return 0;
}
