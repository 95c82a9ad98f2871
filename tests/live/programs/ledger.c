/* Does things whose totals are known: ledger NAME [NUMBER]. The table at the end has the names. */
#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/un.h>
#include <sys/wait.h>

#include "expect.h"

#define THREADS 4

static long number;
static char data[4096];

static void nap(long milliseconds)
{
	poll(NULL, 0, (int)milliseconds);
}

static int create(const char *path)
{
	int fd = open(path, O_RDWR | O_CREAT | O_TRUNC, 0644);

	REQUIRE(fd >= 0);
	return fd;
}

/* `number` successes, twice as many EBADFs, and three times as many EINVALs. */
static void *seek(void *fd)
{
	for (long i = 0; i < 6 * number; i++)
		CALL(lseek, i % 6 == 1 || i % 6 == 2 ? -1 : *(int *)fd, 0,
		     i % 6 < 3 ? SEEK_SET : 99);
	return NULL;
}

/* Four threads seek, and so does one child. */
static void count(void)
{
	pthread_t threads[THREADS];
	int fd = create("seeks");

	if (!fork()) {
		seek(&fd);
		_exit(0);
	}
	for (int i = 0; i < THREADS; i++)
		REQUIRE(!pthread_create(&threads[i], NULL, seek, &fd));
	for (int i = 0; i < THREADS; i++)
		pthread_join(threads[i], NULL);
	wait(NULL);
}

static void crowd(void)
{
	for (long i = 0; i < number; i++) {
		if (!fork())
			_exit(CALL(lseek, -1, 0, SEEK_SET) < 0);
		wait(NULL);
	}
}

static void ignore(__attribute__((unused)) int signal)
{
}

/* A read that ends in EINTR, after `number` milliseconds. */
static void interrupt(void)
{
	struct timeval delay = { number / 1000, number % 1000 * 1000 };
	int ends[2];

	REQUIRE(!pipe(ends));
	sigaction(SIGALRM, &(struct sigaction){ .sa_handler = ignore }, NULL);
	setitimer(ITIMER_REAL, &(struct itimerval){ delay, delay }, NULL);
	REQUIRE(read(ends[0], data, 1) < 0 && errno == EINTR);
}

static void files(void)
{
	int in = create("in"), out, directory;

	REQUIRE(write(in, data, 1000) == 1000 && !close(in) && !mkdir("sub", 0755));
	in = open("in", O_RDONLY);
	directory = open("sub", O_RDONLY);
	out = openat(directory, "./out.tmp", O_WRONLY | O_CREAT, 0644);
	REQUIRE(read(in, data, 300) == 300 && pread(in, data, 20, 0) == 20);
	REQUIRE(write(out, data, 5) == 5 && sendfile(out, in, NULL, 4096) == 700);
	REQUIRE(!renameat(directory, "out.tmp", directory, "out"));
	REQUIRE(mmap(NULL, 1, PROT_WRITE, MAP_SHARED, create("mapped"), 0) != MAP_FAILED);
	REQUIRE(poll(&(struct pollfd){ in, POLLIN, 0 }, 1, 0) == 1);
	for (int i = 0; i < 2; i++)
		REQUIRE(faccessat(directory, "absent", R_OK, 0) < 0);
	REQUIRE(open("/ledger//absent", O_RDONLY) < 0 && symlink("nowhere", "no/link") < 0);
}

static int bound(int type, struct sockaddr_in *address)
{
	int fd = socket(AF_INET, type, 0);

	*address = (struct sockaddr_in){ AF_INET, .sin_addr = { htonl(INADDR_LOOPBACK) } };
	REQUIRE(!bind(fd, (void *)address, sizeof(*address)));
	REQUIRE(!getsockname(fd, (void *)address, &(socklen_t){ sizeof(*address) }));
	printf("%d ", ntohs(address->sin_port));
	return fd;
}

static void converse(int listener, int family, const void *address, socklen_t size)
{
	int client = socket(family, SOCK_STREAM, 0), server;

	REQUIRE(!connect(client, address, size) && write(client, data, 100) == 100);
	server = accept(listener, NULL, NULL);
	REQUIRE(recv(server, data, 1, MSG_PEEK) == 1 &&
		recv(server, data, 100, MSG_WAITALL) == 100);
	REQUIRE(send(server, data, 7, 0) == 7 && !close(server));
	REQUIRE(read(client, data, 100) == 7 && !close(client));
}

static void be_refused(int flags, const struct sockaddr_in *address)
{
	int fd = socket(AF_INET, SOCK_STREAM | flags, 0), error;

	REQUIRE(connect(fd, (const void *)address, sizeof(*address)) < 0);
	poll(&(struct pollfd){ fd, POLLOUT, 0 }, 1, -1);
	getsockopt(fd, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){ sizeof(error) });
	close(fd);
}

/* Prints its ports: one that listens, one that does not, and one for datagrams. */
static void peers(void)
{
	struct sockaddr_un named = { AF_UNIX, "ledger.sock" };
	struct sockaddr_in open_port, closed_port, datagram_port;
	int listener = bound(SOCK_STREAM, &open_port), sender = socket(AF_INET, SOCK_DGRAM, 0);
	struct iovec part = { data, 11 };
	struct mmsghdr one = { .msg_hdr = { .msg_name = &datagram_port,
					    .msg_namelen = sizeof(datagram_port),
					    .msg_iov = &part,
					    .msg_iovlen = 1 } };

	REQUIRE(!listen(listener, 1));
	for (int i = 0; i < 3; i++)
		converse(listener, AF_INET, &open_port, sizeof(open_port));
	bound(SOCK_STREAM, &closed_port);
	be_refused(0, &closed_port);
	be_refused(SOCK_NONBLOCK, &closed_port);
	bound(SOCK_DGRAM, &datagram_port);
	REQUIRE(sendto(sender, data, 5, 0, (void *)&datagram_port, sizeof(datagram_port)) == 5);
	REQUIRE(sendmmsg(sender, (struct mmsghdr[]){ one, one }, 2, 0) == 2);
	listener = socket(AF_UNIX, SOCK_STREAM, 0);
	REQUIRE(!bind(listener, (void *)&named, sizeof(named)) && !listen(listener, 1));
	converse(listener, AF_UNIX, &named, sizeof(named));
	puts("");
}

__attribute__((noinline)) static void leak_five(void)
{
	for (volatile int i = 0; i < 5; i++)
		create("leaked");
}

__attribute__((noinline)) static void leak_two(void)
{
	for (volatile int i = 0; i < 2; i++)
		create("leaked");
}

static void *close_it(void *fd)
{
	close(*(int *)fd);
	return NULL;
}

/* Seven fds leak. The rest are closed, each in another way. */
static void leak(void)
{
	int fd = create("closed");
	pthread_t thread;

	REQUIRE(!pthread_create(&thread, NULL, close_it, &fd) && !pthread_join(thread, NULL));
	leak_five();
	if (!fork())
		_exit(0);
	wait(NULL);
	leak_two();
	fd = create("closed");
	REQUIRE(dup2(fd, 50) == 50 && dup2(fd, 50) == 50 && fcntl(fd, F_DUPFD, 51) == 51);
	REQUIRE(dup2(fd, STDERR_FILENO) == STDERR_FILENO && !close(fd));
	REQUIRE(!CALL(close_range, 50, ~0U, 0));
}

static void pass_fd(const int *pair, int fd, int flags)
{
	union {
		struct cmsghdr head;
		char bytes[CMSG_SPACE(sizeof(fd))];
	} rights = { { CMSG_LEN(sizeof(fd)), SOL_SOCKET, SCM_RIGHTS } };
	struct msghdr message = { .msg_iov = &(struct iovec){ data, 1 },
				  .msg_iovlen = 1,
				  .msg_control = &rights,
				  .msg_controllen = sizeof(rights) };

	memcpy(CMSG_DATA(&rights.head), &fd, sizeof(fd));
	REQUIRE(sendmsg(pair[0], &message, 0) == 1 && recvmsg(pair[1], &message, flags) == 1);
}

/* An execve leaves only "kept" open, three times, and the two ends of a pipe. */
static void leak_through_exec(void)
{
	int kept = open("kept", O_CREAT | O_CLOEXEC, 0644), fd = create("dropped"), pair[2];

	REQUIRE(!fcntl(kept, F_SETFD, 0) && !fcntl(fd, F_SETFD, FD_CLOEXEC));
	REQUIRE(fcntl(fd, F_DUPFD_CLOEXEC, 0) > 0 && !ioctl(dup(fd), FIOCLEX));
	REQUIRE(!ioctl(dup3(kept, 40, O_CLOEXEC), FIONCLEX) && CALL(pidfd_open, getpid(), 0) > 0);
	REQUIRE(!pipe(pair) && !socketpair(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0, pair));
	pass_fd(pair, kept, 0);
	pass_fd(pair, fd, MSG_CMSG_CLOEXEC);
	execl("/proc/self/exe", "ledger", "nothing", NULL);
}

static void *outlive(void *leader)
{
	pthread_join(*(pthread_t *)leader, NULL);
	nap(50);
	exit(6);
}

static void family(void)
{
	static pthread_t leader, thread;

	/* This child calls execve before its parent's clone returns. */
	REQUIRE(!posix_spawn(NULL, "/proc/self/exe", NULL, NULL,
			     (char *[]){ "first", "nothing", "a b\033", NULL }, environ));
	wait(NULL);
	if (!fork()) {
		if (!fork())
			raise(SIGKILL);
		wait(NULL);
		execl("/proc/self/exe", "second", "nothing", NULL);
	}
	wait(NULL);
	leader = pthread_self();
	pthread_create(&thread, NULL, outlive, &leader);
	pthread_exit(NULL);
}

static void nothing(void)
{
}

static const struct {
	const char *name;
	void (*run)(void);
} acts[] = {
	{ "count", count },
	{ "crowd", crowd },
	{ "interrupt", interrupt },
	{ "files", files },
	{ "peers", peers },
	{ "leak", leak },
	{ "exec", leak_through_exec },
	{ "family", family },
	{ "nothing", nothing },
};

int main(int argc, char **argv)
{
	number = argc > 2 ? strtol(argv[2], NULL, 10) : 0;
	for (size_t i = 0; argc > 1 && i < sizeof(acts) / sizeof(*acts); i++) {
		if (strcmp(argv[1], acts[i].name) != 0)
			continue;
		acts[i].run();
		return 0;
	}
	return 2;
}
