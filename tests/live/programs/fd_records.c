/* What is read from the fds that give records. */
#include <fcntl.h>
#include <linux/userfaultfd.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <sys/eventfd.h>
#include <sys/fanotify.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/signalfd.h>
#include <sys/timerfd.h>
#include <sys/uio.h>
#include <sys/wait.h>

#include "expect.h"

#define LONG_NAME "a name that ends well past the sixty-four bytes of the string limit"

static _Alignas(8) char buffer[65536];

static void counters(void)
{
	int fd = eventfd(0, 0), ends[2];
	uint64_t value = 0x100000002;
	struct iovec halves[] = { { buffer, 4 }, { buffer + 4, 8 } };

	CALL(write, fd, &value, 8);
	expect("write(fd: <*>, buf: { value: 4294967298 }, count: 8) = 8");
	CALL(read, fd, buffer, 100);
	expect("read(fd: <*>, buf: { value: 4294967298 }, count: 100) = 8");
	CALL(write, fd, &value, 7);
	expect("write(fd: <*>, buf: \"\\2\\0\\0\\0\\1\\0\\0\", count: 7) = -1 EINVAL <*>");
	CALL(write, fd, &value, 8);
	CALL(readv, fd, halves, 2);
	expect("readv(<*>iov_base: \"\\2\\0\\0\\0\", <*>iov_base: \"\\1\\0\\0\\0\", <*>) = <*>");
	REQUIRE(!pipe(ends) && dup2(ends[1], fd) == fd);
	CALL(write, fd, &value, 8);
	expect("write(fd: <*>, buf: \"\\2\\0\\0\\0\\1\\0\\0\\0\", count: 8) = 8");

	fd = timerfd_create(CLOCK_MONOTONIC, 0);
	REQUIRE(!timerfd_settime(fd, 0, &(struct itimerspec){ .it_value.tv_nsec = 1 }, NULL));
	CALL(read, fd, buffer, 8);
	expect("read(fd: <*>, buf: { expirations: 1 }, count: 8) = 8");
}

static void signals(void)
{
	sigset_t set;
	pid_t child;
	int fd;

	sigemptyset(&set);
	sigaddset(&set, SIGUSR1);
	sigaddset(&set, SIGUSR2);
	sigaddset(&set, SIGCHLD);
	sigprocmask(SIG_BLOCK, &set, NULL);
	fd = signalfd(-1, &set, 0);
	kill(getpid(), SIGUSR1);
	sigqueue(getpid(), SIGUSR2, (union sigval){ .sival_ptr = (void *)7 });
	CALL(read, fd, buffer, 1024);
	expect("read(fd: <*>, buf: [{ ssi_signo: USR1, ssi_code: USER, ssi_pid: <*>, ssi_uid: <*> }, { ssi_signo: USR2, ssi_code: QUEUE, <*>, ssi_int: 7, ssi_ptr: 0x7 }], count: 1024) = 256");
	child = fork();
	if (!child)
		_exit(3);
	CALL(readv, fd, (&(struct iovec){ buffer, 128 }), 1);
	expect("readv(<*>iov_base: [{ ssi_signo: CHLD, ssi_code: EXITED, ssi_pid: %d, ssi_uid: <*>, ssi_status: 3<*> }], iov_len: 128 }], vlen: 1) = 128",
	       child);
	waitpid(child, NULL, 0);
}

static void inotify(void)
{
	int fd = inotify_init();

	REQUIRE(inotify_add_watch(fd, ".", IN_CREATE | IN_DELETE | IN_ATTRIB) == 1);
	close(creat(LONG_NAME, 0600));
	REQUIRE(!unlink(LONG_NAME) && !inotify_rm_watch(fd, 1));
	CALL(read, fd, buffer, 4096);
	expect("read(fd: <*>, buf: [{ wd: 1, mask: CREATE, cookie: 0, len: 80, name: \"" LONG_NAME
	       "\" }, { wd: 1, mask: DELETE, cookie: 0, len: 80, name: \"" LONG_NAME
	       "\" }, { wd: 1, mask: IGNORED, cookie: 0, len: 0 }], count: 4096) = 208");

	REQUIRE(inotify_add_watch(fd, ".", IN_CREATE | IN_DELETE) > 0);
	for (int i = 0; i < 61; i++) {
		char name[256];

		snprintf(name, sizeof(name), "%0255d", i);
		REQUIRE(!symlink("x", name) && !unlink(name));
	}
	CALL(read, fd, buffer, sizeof(buffer));
	expect("read(<*>059\" }, ...], count: 65536) = 33184");
}

/* Only a file of this program's own is marked. A kernel or a file system may lack these. */
static void fanotify(void)
{
	int fd = fanotify_init(FAN_REPORT_DFID_NAME, O_RDONLY);

	if (fd < 0 || fanotify_mark(fd, FAN_MARK_ADD, FAN_CREATE, AT_FDCWD, "."))
		return;
	close(creat("new", 0600));
	CALL(read, fd, buffer, 4096);
	expect("read(fd: <*>, buf: [{ event_len: %ld, vers: 3, metadata_len: 24, mask: CREATE, fd: NOFD, pid: <*>, info: [{ info_type: DFID_NAME, len: <*>, fsid: [<*>], handle_bytes: <*>, f_handle: \"<*>\", name: \"new\" }] }], count: 4096) = %s",
	       last_result, result());
	CALL(write, fd, (&(struct fanotify_response){ 99, FAN_DENY }), 8);
	expect("write(fd: <*>, buf: { fd: 99, response: DENY }, count: 8) = %s", result());
}

static void *touch(void *page)
{
	*(volatile char *)page = 1;
	return NULL;
}

static void page_faults(void)
{
	int fd = CALL(userfaultfd, UFFD_USER_MODE_ONLY);
	size_t size = getpagesize();
	char *page = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	struct uffdio_register area = { .range = { (uintptr_t)page, size },
					.mode = UFFDIO_REGISTER_MODE_MISSING };
	pthread_t thread;

	if (fd < 0)
		return;
	REQUIRE(!ioctl(fd, UFFDIO_API, &(struct uffdio_api){ .api = UFFD_API }));
	REQUIRE(!ioctl(fd, UFFDIO_REGISTER, &area));
	REQUIRE(!pthread_create(&thread, NULL, touch, page));
	CALL(read, fd, buffer, 32);
	expect("read(fd: <*>, buf: [{ event: PAGEFAULT, arg: { flags: WRITE, address: %p, ptid: 0 } }], count: 32) = 32",
	       page);
	close(fd);
	pthread_join(thread, NULL);
}

int main(void)
{
	counters();
	signals();
	inotify();
	fanotify();
	page_faults();
	return 0;
}
