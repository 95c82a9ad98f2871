/* Moves data and waits on fds with awkward values, for the comparison with strace's text. */
#include <fcntl.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/select.h>
#include <sys/uio.h>

#include "sockets.h"

#define MANY 40
#define BAD 1

#ifdef __NR__newselect
#define __NR_select_sets __NR__newselect
#elif defined(__NR_select)
#define __NR_select_sets __NR_select
#else
#define __NR_select_sets __NR_pselect6
#endif

static int ends[2];

static void move_vectors(void)
{
	char first[4] = "", second[64] = "";
	struct iovec out[] = { { "abc", 3 }, { NULL, 0 }, { "defgh", 5 } }, many[MANY];
	struct iovec in[] = { { first, sizeof(first) }, { second, sizeof(second) }, { first, 1 } };
	int file = memfd_create("data", 0);

	for (int i = 0; i < MANY; i++)
		many[i] = (struct iovec){ second + i, 1 };
	CALL(writev, ends[1], out, 3);
	CALL(readv, ends[0], in, 3);
	CALL(readv, ends[0], in, 3);
	CALL(writev, ends[1], many, MANY);
	CALL(readv, ends[0], many, MANY);
	CALL(writev, -1, out, 0);
	CALL(writev, -1, BAD, 2);
	CALL(writev, -1, NULL, -1);
	CALL(writev, -1, &((struct iovec){ (void *)BAD, 2 }), 1);
	CALL(readv, file, in, 0);
	CALL(readv, file, in, 2);
	CALL(pwritev, file, out, 3, 2, 0);
	CALL(preadv, file, in, 2, 1, 0);
	CALL(pwritev2, -1, out, 1, -1, -1, -1);
	CALL(preadv2, -1, in, 1, -1, -1, 0x10000);
	CALL(preadv2, file, in, 1, 0, 0, 0);
	CALL(vmsplice, ends[1], out, 3, SPLICE_F_NONBLOCK);
	CALL(vmsplice, -1, out, 1, 0x100);
	CALL(read, ends[0], second, sizeof(second));
	CALL(read, -1, second, -1);
	CALL(write, -1, NULL, 0);
	CALL(write, -1, second, 0);
	CALL(pread64, file, second, 3, 0, 0, 0);
	CALL(pwrite64, -1, "abc", 3, -1, -1, -1);
}

static void move_between_files(void)
{
	int from = memfd_create("from", 0), to = memfd_create("to", 0);
	long long in = 1, out = 2;
	long offset = 1;

	CALL(write, from, "abcdefgh", 8);
	CALL(sendfile, to, from, &offset, 2);
	CALL(sendfile, to, from, &offset, 0);
	CALL(sendfile, -1, from, &offset, -1);
	CALL(sendfile, to, from, BAD, 1);
	offset = -1;
	CALL(sendfile, to, from, &offset, 1);
#ifdef __NR_sendfile64
	CALL(sendfile64, to, from, &in, 2);
#endif
#ifdef __NR__llseek
	CALL(_llseek, to, 1, 2, &(long long){ 0 }, SEEK_SET);
	CALL(_llseek, from, -1, -2, &(long long){ 0 }, 9);
#endif
	CALL(copy_file_range, from, &in, to, &out, 2, 0);
	CALL(copy_file_range, -1, BAD, to, NULL, -1, 3);
	CALL(splice, from, &in, ends[1], NULL, 2, SPLICE_F_MOVE | SPLICE_F_MORE);
	CALL(splice, ends[0], NULL, to, &out, 2, 0);
	in = -1;
	CALL(splice, -1, &in, -1, BAD, -1, -1);
	CALL(tee, -1, -1, -1, 0x100);
	for (int whence = -1; whence < 6; whence++)
		CALL(lseek, from, -1, whence);
}

static void poll_fds(const sigset_t *mask)
{
	struct pollfd few[] = { { ends[0], POLLIN | POLLPRI, -1 },
				{ -1, POLLIN, -1 },
				{ ends[1], -1, 0 },
				{ 999, 0x4000, 0 } };
	struct pollfd many[MANY];

	for (int i = 0; i < MANY; i++)
		many[i] = (struct pollfd){ .fd = ends[1], .events = POLLOUT };
#ifdef __NR_poll
	CALL(poll, few, 4, -1);
	CALL(poll, few, 1, 0);
	CALL(poll, many, MANY, 0);
	CALL(poll, few, 0, 0);
	CALL(poll, NULL, 0, 0);
	CALL(poll, BAD, 1, 0);
#endif
	CALL(ppoll, few, 4, &((struct timespec){ 5, 0 }), mask, 8);
	CALL(ppoll, few, 4, &((struct timespec){ 0, 0 }), NULL, 8);
	CALL(ppoll, few, 2, &((struct timespec){ 0, 1 }), NULL, 8);
	CALL(ppoll, few, 3, NULL, NULL, 0);
	CALL(ppoll, few, 3, &((struct timespec){ -1, 0 }), mask, 3);
	CALL(ppoll, NULL, 0, BAD, BAD, 8);
}

static void select_fds(const sigset_t *mask)
{
	const struct {
		const sigset_t *set;
		size_t size;
	} with_mask = { mask, 8 }, without = { NULL, 8 }, too_short = { mask, 3 };
	fd_set in, out, none;

	FD_ZERO(&none);
	in = out = none;
	FD_SET(ends[0], &in);
	FD_SET(ends[1], &out);
	FD_SET(STDERR_FILENO, &out);
	CALL(select_sets, ends[1] + 1, &in, &out, &none, &((struct timeval){ 5, 0 }));
	FD_SET(ends[0], &in);
	CALL(select_sets, ends[1] + 1, &in, NULL, NULL, &((struct timeval){ 0, 0 }));
	CALL(select_sets, 0, &in, NULL, NULL, &((struct timeval){ 0, 1 }));
	CALL(select_sets, -1, &in, NULL, NULL, BAD);
	CALL(select_sets, 5, BAD, NULL, NULL, NULL);
	CALL(write, ends[1], "a", 1);
	FD_SET(ends[0], &in);
	CALL(select_sets, ends[1] + 1, &in, &out, NULL, NULL);
	CALL(pselect6, ends[1] + 1, &in, &out, NULL, &((struct timespec){ 0, 0 }), &with_mask);
	CALL(pselect6, ends[1] + 1, &in, NULL, NULL, &((struct timespec){ 5, 0 }), &without);
	CALL(pselect6, ends[1] + 1, &in, NULL, NULL, NULL, &too_short);
	CALL(pselect6, 0, NULL, NULL, NULL, BAD, BAD);
	FD_SET(30, &in);
	CALL(pselect6, 31, &in, NULL, NULL, NULL, NULL);
}

static void wait_for_events(const sigset_t *mask)
{
	struct epoll_event event = { EPOLLIN | EPOLLET, { .u64 = 0x100000002 } }, ready[4];
	int epoll = (int)CALL(epoll_create1, EPOLL_CLOEXEC);

	CALL(epoll_create1, -1);
	CALL(epoll_create1, 1);
	CALL(epoll_ctl, epoll, EPOLL_CTL_ADD, ends[0], &event);
	CALL(epoll_ctl, epoll, EPOLL_CTL_ADD, ends[1], &((struct epoll_event){ EPOLLOUT, { 0 } }));
	CALL(epoll_pwait, epoll, ready, 4, -1, mask, 8);
	CALL(epoll_pwait, epoll, ready, 0, 0, mask, 3);
	CALL(epoll_pwait2, epoll, ready, 4, &((long long[]){ 1, 2 }), NULL, 8);
	CALL(epoll_ctl, epoll, EPOLL_CTL_DEL, ends[0], &event);
	CALL(epoll_ctl, epoll, EPOLL_CTL_DEL, ends[1], NULL);
	CALL(epoll_pwait, epoll, ready, 4, 0, NULL, 8);
	CALL(epoll_ctl, -1, EPOLL_CTL_MOD, -1, &((struct epoll_event){ -1, { .u64 = -1 } }));
	CALL(epoll_ctl, -1, 9, -1, &((struct epoll_event){ 0x10000, { .fd = 3 } }));
	CALL(epoll_ctl, -1, 0, -1, BAD);
#ifdef __NR_epoll_wait
	CALL(epoll_create, -1);
	CALL(epoll_wait, epoll, ready, -1, 0);
	CALL(eventfd, -1);
#endif
	CALL(eventfd2, -1, -1);
	CALL(eventfd2, 0, 2);
}

int main(void)
{
	sigset_t mask;

	sigemptyset(&mask);
	sigaddset(&mask, SIGUSR1);
	REQUIRE(!pipe2(ends, O_NONBLOCK));
	move_vectors();
	move_between_files();
	poll_fds(&mask);
	select_fds(&mask);
	wait_for_events(&mask);
}
