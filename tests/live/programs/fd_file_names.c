/* Every name is checked against what /proc/self/fd says at that moment. */
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/timerfd.h>
#include <sys/wait.h>

#include "fd_names.h"

static int own_fds;

static int check(int fd)
{
	char number[16], name[PATH_MAX] = "", *deleted;

	snprintf(number, sizeof(number), "%d", fd);
	REQUIRE(readlinkat(own_fds, number, name, sizeof(name) - 1) > 0);
	deleted = strstr(name, " (deleted)");
	if (deleted)
		*deleted = '\0';
	expect_name(fd, "<%s>%s", name, deleted ? "(deleted)" : "");
	return fd;
}

static int create(const char *path)
{
	return check(open(path, O_RDWR | O_CREAT, 0600));
}

static void renamed_and_deleted(void)
{
	int fd, folder;

	REQUIRE(!mkdir("parent", 0700) && !mkdir("parent/child", 0700));
	fd = create("parent/child/file");
	REQUIRE(!rename("parent/child/file",
			"parent/child/a name too long to be kept inside a dentry"));
	check(fd);
	REQUIRE(!rename("parent", "moved"));
	check(fd);
	REQUIRE(!rename("moved/child/a name too long to be kept inside a dentry", "top"));
	check(fd);
	REQUIRE(!unlink("top"));
	check(fd);
	folder = check(open("moved/child", O_PATH));
	REQUIRE(!rmdir("moved/child"));
	check(folder);
	fd = create("replaced");
	create("replacement");
	REQUIRE(!rename("replacement", "replaced") && !symlink("replaced", "link"));
	check(fd);
	check(open("link", O_RDONLY));
	check(open("link", O_PATH | O_NOFOLLOW));
}

static void duplicated_and_reused(void)
{
	int first = create("first"), second = create("second");

	check(dup(first));
	check(fcntl(first, F_DUPFD, 700));
	check(dup2(second, first));
	close(second);
	REQUIRE(create("third") == second);
}

static void passed_and_inherited(void)
{
	_Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))] = "";
	struct msghdr message = { .msg_control = control, .msg_controllen = sizeof(control) };
	struct cmsghdr *rights = CMSG_FIRSTHDR(&message);
	int ends[2], fd = create("passed"), status;

	*rights = (struct cmsghdr){ .cmsg_len = CMSG_LEN(sizeof(fd)),
				    .cmsg_level = SOL_SOCKET,
				    .cmsg_type = SCM_RIGHTS };
	memcpy(CMSG_DATA(rights), &fd, sizeof(fd));
	REQUIRE(!socketpair(AF_UNIX, SOCK_DGRAM, 0, ends) && !sendmsg(ends[0], &message, 0));
	close(fd);
	create("in its place");
	REQUIRE(!recvmsg(ends[1], &message, 0));
	memcpy(&fd, CMSG_DATA(rights), sizeof(fd));
	if (!fork()) {
		check(fd);
		exit(EXIT_SUCCESS);
	}
	REQUIRE(wait(&status) > 0 && !status);
	check(fd);
}

static void without_a_directory(void)
{
	sigset_t none = { 0 };
	int ends[2];

	REQUIRE(!pipe(ends) && !mkfifo("fifo", 0600));
	check(ends[0]);
	check(ends[1]);
	check(open("fifo", O_RDWR));
	check(memfd_create("a name", 0));
	check(eventfd(0, 0));
	check(epoll_create1(0));
	check(timerfd_create(CLOCK_MONOTONIC, 0));
	check(signalfd(-1, &none, 0));
	check(inotify_init1(0));
	check((int)CALL(pidfd_open, getpid(), 0));
	check(open("/proc/self/ns/mnt", O_RDONLY));
	check(open("/proc/self/ns/net", O_RDONLY));
	check(open("/proc/self/status", O_RDONLY));
	check(open("/", O_RDONLY));
}

static int descend(const char *name, int levels)
{
	int fd = open(".", O_RDONLY);

	for (; levels; levels--) {
		int parent = fd;

		REQUIRE(!mkdirat(parent, name, 0700));
		fd = openat(parent, name, O_RDONLY);
		close(parent);
	}
	return fd;
}

static void deep(void)
{
	char longest[NAME_MAX + 1] = "";

	check(descend("d", 1500));
	memset(longest, 'n', NAME_MAX);
	check(descend(longest, 14));
	/* Longer than /proc can show. */
	longest[0] = 'm';
	expect_name(descend(longest, 20), "<.../%s/<*>/%s>", longest, longest);
}

/* Short names are copied by the word, and short paths by a walk of their own. */
static void of_every_small_size(void)
{
	char name[64] = "";

	for (size_t length = 0; length < sizeof(name) - 1; length++) {
		name[length] = (char)('a' + length % 26);
		close(check(descend(name, 2)));
	}
	for (int levels = 1; levels <= 40; levels++) {
		snprintf(name, sizeof(name), "%d", levels);
		close(check(descend(name, levels)));
	}
}

/* A rename leaves the end of the longer name behind in the dentry. */
static void renamed_to_less(void)
{
	char name[] = "A name of thirty-one characters", shorter[sizeof(name)];
	int fd = create(name);

	for (int length = sizeof(name) - 2; length > 0; name[length--] = '\0') {
		snprintf(shorter, sizeof(shorter), "%.*s", length, name);
		REQUIRE(!rename(name, shorter));
		check(fd);
	}
}

static void across_mounts(void)
{
	int before = create("before"), fd, outside;

	REQUIRE(!unshare(CLONE_NEWNS) && !mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL));
	check(before);
	REQUIRE(!mkdir("mounted", 0700) && !mount("none", "mounted", "tmpfs", 0, NULL));
	REQUIRE(!chdir("mounted"));
	check(open(".", O_RDONLY));
	check(open(".", O_TMPFILE | O_RDWR, 0600));
	deep();
	of_every_small_size();
	renamed_to_less();
	REQUIRE(!mkdir("source", 0700) && !mkdir("bound", 0700) && !mkdir("elsewhere", 0700));
	REQUIRE(!mount("source", "bound", NULL, MS_BIND, NULL));
	fd = create("bound/file");
	create("source/file");
	REQUIRE(!mount("bound", "elsewhere", NULL, MS_MOVE, NULL));
	check(fd);
	create("single");
	REQUIRE(!mount("source/file", "single", NULL, MS_BIND, NULL));
	create("single");
	REQUIRE(!umount2("elsewhere", MNT_DETACH));
	check(fd);

	fd = create("source/inside");
	outside = create("outside");
	REQUIRE(!chroot("source"));
	check(fd);
	check(outside);
	check(open("/", O_RDONLY));
	check(before);
}

int main(void)
{
	own_fds = open("/proc/self/fd", O_RDONLY);
	check(STDOUT_FILENO);
	renamed_and_deleted();
	duplicated_and_reused();
	passed_and_inherited();
	without_a_directory();
	across_mounts();
	return 0;
}
