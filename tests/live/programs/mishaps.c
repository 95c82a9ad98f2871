/*
 * Makes calls fail for real, and says which cause each must get. "@" stands for the working
 * directory, and "none" is a near miss. It is the child of a tracer that writes to `trace`.
 */
#include <arpa/inet.h>
#include <fcntl.h>
#include <grp.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/posix_acl.h>
#include <linux/rtnetlink.h>
#include <linux/seccomp.h>
#include <net/if.h>
#include <sched.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <sys/xattr.h>

#include "expect.h"

#define USER 54321
#define SET_ATTRIBUTES _IOW('f', 2, long)
#define IMMUTABLE 0x10
#define OPEN(path, flags) CALL(openat, AT_FDCWD, path, flags, 0644)
#define RUN(path) CALL(execve, path, ((char *[]){ "x", NULL }), NULL)
#define ON(call, ...) (call, expect(__VA_ARGS__))

static pid_t tracer, self_pid;
static int trace;

static void put(const char *path, mode_t mode, const void *bytes, size_t size)
{
	int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);

	REQUIRE(write(fd, bytes, size) == (ssize_t)size && !fchmod(fd, mode) && !close(fd));
}

static void put_text(const char *path, mode_t mode, const char *text)
{
	put(path, mode, text, strlen(text));
}

static void make_directory(const char *path, mode_t mode)
{
	REQUIRE(!mkdir(path, mode) && !chmod(path, mode));
}

static void mount_at(const char *path, unsigned long flags, const char *options)
{
	make_directory(path, 0755);
	REQUIRE(!mount("none", path, "tmpfs", flags, options));
}

/* Returns once the tracer has written everything up to here. */
static void settle(void)
{
	static char text[1 << 20];
	static int count;
	off_t from = lseek(trace, 0, SEEK_END);
	char word[32];

	CALL(write, -1, word, snprintf(word, sizeof(word), "settled %d.%d.", self_pid, ++count));
	while (!memmem(text, pread(trace, text, sizeof(text), from), word, strlen(word)))
		usleep(20000);
}

/* Between these two, the tracer cannot look at anything. */
static void hold_tracer(void)
{
	char path[32], text[256] = "";

	settle();
	snprintf(path, sizeof(path), "/proc/%d/stat", tracer);
	REQUIRE(!kill(tracer, SIGSTOP));
	while (!strstr(text, ") T ")) {
		int fd = open(path, O_RDONLY);

		REQUIRE(read(fd, text, sizeof(text) - 1) > 0 && !close(fd) && !usleep(20000));
	}
}

static void release_tracer(void)
{
	REQUIRE(!kill(tracer, SIGCONT));
}

static void become(uid_t user)
{
	REQUIRE(!setresuid(user, user, 0));
}

static void missing(void)
{
	make_directory("d", 0755);
	put_text("d/file", 0644, "");
	REQUIRE(!symlink("gone/far", "d/link") && !symlink("d", "short") &&
		!symlink("loop", "loop"));
	ON(OPEN("d/no/where", O_RDONLY), "missing: @/d/no does not exist");
	ON(OPEN("short/../short/no", O_RDONLY), "missing: @/d/no does not exist");
	ON(OPEN("d/no/new", O_WRONLY | O_CREAT), "missing: @/d/no does not exist");
	ON(CALL(openat, open("d", O_PATH), "no", 0), "missing: @/d/no does not exist");
	ON(CALL(renameat2, AT_FDCWD, "d/file", AT_FDCWD, "no/new"), "missing: @/no does not exist");
	ON(OPEN("d/link", O_RDONLY),
	   "dangling_link: @/d/link is a dangling link: @/d/gone does not exist");
	ON(OPEN("d/file/x", O_RDONLY),
	   "not_directory: @/d/file is a regular file, and not a directory");
	ON(CALL(chdir, "d/file"), "not_directory: @/d/file is a regular file, and not a directory");
	ON(OPEN("loop", O_RDONLY),
	   "link_loop: @/loop is in a loop of symbolic links, or a chain of more than 40");
	ON(OPEN("short", O_NOFOLLOW),
	   "link_not_followed: @/short is a symbolic link, which the call may not follow");
	ON(OPEN("", O_RDONLY), "empty_path: the path is empty");
	ON(OPEN("/proc/self/no", O_RDONLY), "none");

	hold_tracer();
	ON(OPEN("late", O_RDONLY), "none");
	put_text("late", 0644, "");
	ON(OPEN("later/x", O_RDONLY), "none");
	usleep(30000);
	make_directory("later", 0755);
	release_tracer();

	make_directory("doomed", 0755);
	REQUIRE(!chdir("doomed") && !rmdir("../doomed"));
	ON(OPEN("x", O_WRONLY | O_CREAT),
	   "deleted_directory: the working directory @/doomed was removed");
}

static void modes(void)
{
	const struct {
		__u32 version;
		struct {
			__u16 tag, permissions;
			__u32 id;
		} entries[5];
	} acl = { 2,
		  { { ACL_USER_OBJ, 6, -1 },
		    { ACL_USER, 0, USER },
		    { ACL_GROUP_OBJ, 4, -1 },
		    { ACL_MASK, 4, -1 },
		    { ACL_OTHER, 4, -1 } } };

	make_directory("closed", 0700);
	make_directory("shared", 01777);
	make_directory("grouped", 0750);
	put_text("secret", 0640, "");
	put_text("listed", 0644, "");
	put_text("opened", 0600, "");
	put_text("shared/theirs", 0644, "");
	put_text("grouped/file", 0600, "");
	REQUIRE(!setxattr("listed", "system.posix_acl_access", &acl, sizeof(acl), 0));
	REQUIRE(!chown("grouped", 0, USER + 1) && !setgroups(1, &(gid_t){ USER + 1 }) &&
		!setgid(USER));
	become(USER);
	ON(OPEN("closed/x", O_RDONLY),
	   "permission: @/closed is drwx------ root:root, and uid 54321 may not search it");
	ON(CALL(chdir, "closed"),
	   "permission: @/closed is drwx------ root:root, and uid 54321 may not search it");
	ON(OPEN("secret", O_RDONLY),
	   "permission: @/secret is -rw-r----- root:root, and uid 54321 may not read it");
	ON(OPEN("shared/theirs", O_RDWR),
	   "permission: @/shared/theirs is -rw-r--r-- root:root, and uid 54321 may not write to it");
	ON(OPEN("grouped/file", O_RDONLY),
	   "permission: @/grouped/file is -rw------- root:root, and uid 54321 may not read it");
	ON(CALL(mkdirat, AT_FDCWD, "grouped/new"),
	   "permission: @/grouped is drwxr-x--- root:54322, and uid 54321 may not write to it");
	ON(OPEN("listed", O_RDONLY),
	   "acl: @/listed is -rw-r--r--+ root:root, and its ACL does not let uid 54321 read it");
	ON(CALL(unlinkat, AT_FDCWD, "shared/theirs"),
	   "sticky: @/shared is sticky, and @/shared/theirs belongs to uid 0 and not to uid 54321");
	become(0);
	hold_tracer();
	become(USER);
	ON(OPEN("opened", O_RDONLY), "none");
	become(0);
	REQUIRE(!chmod("opened", 0644));
	release_tracer();
}

static void mounts(void)
{
	static const char page[4096];
	int fd;

	mount_at("frozen", MS_RDONLY, NULL);
	mount_at("a b", MS_NOEXEC, NULL);
	mount_at("small", 0, "size=8k,nr_inodes=2");
	put_text("a b/script", 0755, "#!/bin/sh\n");
	ON(OPEN("frozen/x", O_WRONLY | O_CREAT),
	   "read_only: @/frozen/x is on @/frozen, which is mounted read-only");
	ON(RUN("a b/script"), "noexec: @/a b/script is on @/a b, which is mounted noexec");
	ON(CALL(renameat2, AT_FDCWD, "a b/script", AT_FDCWD, "small/x"),
	   "two_mounts: the source is on the mount @/a b (tmpfs), and the target on @/small (tmpfs)");
	fd = open("small/full", O_WRONLY | O_CREAT, 0644);
	while (CALL(write, fd, page, sizeof(page)) > 0)
		;
	expect("no_blocks: @/small has too few free blocks: 0 of 8 kB are available");
	ON(OPEN("small/more", O_WRONLY | O_CREAT),
	   "no_inodes: @/small has no free inodes: all 2 are in use");
	ON(CALL(write, open("/dev/full", O_WRONLY), page, 1), "none");
	hold_tracer();
	ON(CALL(write, fd, page, sizeof(page)), "none");
	REQUIRE(!ftruncate(fd, 0));
	release_tracer();

	/* tmpfs has attributes from Linux 6.0. */
	if (!ioctl(open("a b/script", O_RDONLY), SET_ATTRIBUTES, &(long){ IMMUTABLE })) {
		ON(OPEN("a b/script", O_WRONLY),
		   "immutable: @/a b/script is immutable (chattr +i)");
		ON(CALL(unlinkat, AT_FDCWD, "a b/script"),
		   "immutable: @/a b/script is immutable (chattr +i)");
	}
	settle();
	REQUIRE(!chroot("a b"));
	ON(OPEN("/script/x", O_RDONLY),
	   "not_directory: /script is a regular file, and not a directory");
}

static void programs(void)
{
	struct {
		ElfW(Ehdr) header;
		ElfW(Phdr) segment;
		char loader[16];
	} elf = { .loader = "/no/ld.so" };
	int self = open("/proc/self/exe", O_RDONLY);

	REQUIRE(read(self, &elf.header, sizeof(elf.header)) > 0);
	elf.header.e_phoff = sizeof(elf.header);
	elf.header.e_phnum = 1;
	elf.header.e_shoff = elf.header.e_shnum = elf.header.e_shstrndx = 0;
	elf.segment = (ElfW(Phdr)){ .p_type = PT_INTERP,
				    .p_filesz = sizeof(elf.loader),
				    .p_offset = sizeof(elf.header) + sizeof(elf.segment) };
	put("unloaded", 0755, &elf, sizeof(elf));
	elf.header.e_machine = EM_S390;
	put("foreign", 0755, &elf, sizeof(elf));
	put_text("script", 0755, "#! /no/shell -e\n");
	put_text("windows", 0755, "#!/bin/sh\r\n");
	put_text("nested", 0755, "#!unloaded\n");
	put_text("plain", 0644, "#!/bin/sh\n");
	put_text("words", 0755, "echo\n");
	ON(RUN("script"),
	   "missing_interpreter: the interpreter of @/script, /no/shell, does not exist");
	ON(RUN("windows"),
	   "missing_interpreter: the interpreter of @/windows, /bin/sh\r, does not exist; the script has Windows line endings");
	ON(RUN("nested"), "missing_loader: the loader of @/unloaded, /no/ld.so, does not exist");
	ON(RUN("foreign"),
	   "architecture: @/foreign is built for s390, and this machine is MACHINE");
	ON(RUN("plain"),
	   "permission: @/plain is -rw-r--r-- root:root, and uid 0 may not execute it");
	ON(RUN("words"), "not_a_program: @/words begins with neither #! nor an ELF header");
	ON(RUN("."), "not_a_program: @ is a directory, and not a program");
	put_text("written", 0755, "#!/bin/sh\n");
	REQUIRE(open("written", O_WRONLY) >= 0);
	ON(RUN("written"), "text_busy: mishaps/%d has @/written open for writing", self_pid);
	hold_tracer();
	put_text("finished", 0755, "#!/bin/sh\n");
	self = open("finished", O_WRONLY);
	ON(RUN("finished"), "none");
	close(self);
	release_tracer();
}

static void busy_program(void)
{
	static char bytes[8 << 20];
	int ready[2];
	pid_t child;

	put("copy", 0755, bytes, read(open("/proc/self/exe", O_RDONLY), bytes, sizeof(bytes)));
	REQUIRE(!pipe2(ready, O_CLOEXEC));
	if (!(child = fork()))
		_exit(execl("copy", "copy", "pause", NULL));
	REQUIRE(!close(ready[1]) && !read(*ready, bytes, 1));
	ON(OPEN("copy", O_WRONLY), "text_busy: copy/%d is running @/copy", child);
	settle();
	kill(child, SIGKILL);
}

static void limit(int resource, rlim_t most)
{
	struct rlimit limits;

	REQUIRE(!getrlimit(resource, &limits));
	limits.rlim_cur = most;
	REQUIRE(!setrlimit(resource, &limits));
}

static void *map(size_t size, int protection)
{
	return mmap(NULL, size, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

static void limits(void)
{
	int fd = open("large", O_WRONLY | O_CREAT, 0644);

	signal(SIGXFSZ, SIG_IGN);
	limit(RLIMIT_FSIZE, 1 << 20);
	REQUIRE(pwrite(fd, "x", 1, 2 << 20) < 0);
	expect("limit: the limit is 1048576 bytes in a file (RLIMIT_FSIZE, ulimit -f)");
	limit(RLIMIT_DATA, 1 << 28);
	ON(map(1 << 29, PROT_WRITE),
	   "limit: the limit is 268435456 bytes of data (RLIMIT_DATA, ulimit -d)");
	limit(RLIMIT_AS, 1 << 29);
	ON(map(1 << 30, PROT_NONE),
	   "limit: the limit is 536870912 bytes of address space (RLIMIT_AS, ulimit -v)");
	ON(CALL(mprotect, 1 << 16, 1 << 30, PROT_WRITE), "none");
	limit(RLIMIT_NPROC, 1);
	become(USER);
	ON(CALL(clone, SIGCHLD),
	   "limit: the limit is 1 processes and threads for the user (RLIMIT_NPROC, ulimit -u)");
	limit(RLIMIT_NOFILE, 20);
	while (CALL(dup, fd) >= 0)
		;
	expect("limit: the limit is 20 open files (RLIMIT_NOFILE, ulimit -n)");
}

/* This changes a sysctl, so it is only for guests. */
static void watches(void)
{
	int fd = inotify_init(), setting = open("/proc/sys/fs/inotify/max_user_watches", O_RDWR);
	char old[32] = "";

	REQUIRE(read(setting, old, sizeof(old) - 1) > 0 && pwrite(setting, "1", 1, 0) == 1);
	inotify_add_watch(fd, "/", IN_CREATE);
	ON(inotify_add_watch(fd, ".", IN_CREATE),
	   "limit: the limit is 1 inotify watches for the user (fs.inotify.max_user_watches)");
	REQUIRE(pwrite(setting, old, strlen(old), 0) > 0);
}

static struct sockaddr_in at_port(int port)
{
	return (struct sockaddr_in){ AF_INET, htons(port),
				     .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
}

#define AT(call, fd, address) CALL(call, fd, &(address), sizeof(address))

static int listen_at(int port)
{
	struct sockaddr_in address = at_port(port);
	int fd = socket(AF_INET, SOCK_STREAM, 0);

	address.sin_addr.s_addr = INADDR_ANY;
	REQUIRE(!AT(bind, fd, address) && !listen(fd, 1));
	return fd;
}

static void sockets(void)
{
	struct sockaddr_in taken = at_port(8080), vacant = at_port(8081), late = at_port(8082);
	struct sockaddr_un named = { AF_UNIX, "socket" };
	int server = listen_at(8080), client = socket(AF_INET, SOCK_STREAM, 0), ends[2], fd;
	char byte;

	ON(AT(bind, client, taken), "address_in_use: mishaps/%d listens on 127.0.0.1:8080",
	   self_pid);
	ON(AT(connect, client, vacant), "no_listener: nothing listens on 127.0.0.1:8081");
	REQUIRE(!AT(connect, client, taken));
	REQUIRE((fd = accept(server, NULL, NULL)) >= 0);
	REQUIRE(!setsockopt(fd, SOL_SOCKET, SO_LINGER, &(struct linger){ 1, 0 }, 8) && !close(fd));
	ON(CALL(read, client, &byte, 1), "reset: the peer 127.0.0.1:8080 reset the connection");
	REQUIRE(!AT(bind, fd = socket(AF_UNIX, SOCK_STREAM, 0), named) && !close(fd));
	fd = socket(AF_UNIX, SOCK_STREAM, 0);
	ON(AT(bind, fd, named), "address_in_use: the file @/socket already exists");
	ON(AT(connect, fd, named), "no_listener: nothing listens on @/socket");
	signal(SIGPIPE, SIG_IGN);
	REQUIRE(!pipe(ends) && !close(*ends));
	ON(CALL(write, ends[1], "x", 1), "no_reader: no process has the pipe open for reading");

	hold_tracer();
	fd = socket(AF_INET, SOCK_STREAM, 0);
	ON(AT(bind, fd, taken), "none");
	ON(AT(connect, fd, late), "none");
	close(server);
	listen_at(8082);
	release_tracer();
}

static void netlink(void)
{
	struct {
		struct nlmsghdr header;
		struct rtmsg route;
	} request = { { sizeof(request), RTM_NEWROUTE, .nlmsg_flags = NLM_F_REQUEST },
		      { AF_INET, .rtm_dst_len = 33 } };
	int fd = socket(AF_NETLINK, SOCK_RAW, NETLINK_ROUTE);

	ON(CALL(write, fd, &request, sizeof(request)),
	   "netlink: the kernel says: Invalid prefix length");
	request.header.nlmsg_type = NLMSG_NOOP;
	ON(CALL(write, fd, &request, sizeof(request)), "none");
}

static void capabilities(void)
{
	struct sockaddr_in web = at_port(80);

	put_text("owned", 0644, "");
	become(USER);
	ON(AT(bind, socket(AF_INET, SOCK_STREAM, 0), web),
	   "capability: it takes CAP_NET_BIND_SERVICE, which uid 54321 lacks");
	ON(CALL(socket, AF_INET, SOCK_RAW, 1),
	   "capability: it takes CAP_NET_RAW, which uid 54321 lacks");
	ON(CALL(fchownat, AT_FDCWD, "owned", USER, -1),
	   "capability: it takes CAP_CHOWN, which uid 54321 lacks");
	setsid();
	ON(CALL(setsid), "none");
}

static void seccomp(void)
{
	struct sock_filter program[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
		BPF_JUMP(BPF_JMP | BPF_JEQ, __NR_mkdirat, 0, 1),
		BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | ENOENT),
		BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW),
	};

	REQUIRE(!prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){ 4, program }));
	ON(CALL(mkdirat, AT_FDCWD, "no/x"), "seccomp: a seccomp filter refused it");
	ON(OPEN("no/x", O_RDONLY), "missing: @/no does not exist");
}

static void forbid_writing(const char *cause)
{
	struct landlock_ruleset_attr rules = { .handled_access_fs = LANDLOCK_ACCESS_FS_WRITE_FILE };
	long ruleset;

	put_text("file", 0644, "");
	usleep(100000);
	ruleset = CALL(landlock_create_ruleset, &rules, 8);
	REQUIRE(!CALL(landlock_restrict_self, ruleset));
	ON(OPEN("file", O_WRONLY), "%s", cause);
	ON(OPEN("no", O_WRONLY), "missing: @/no does not exist");
}

static void landlock(void)
{
	forbid_writing("landlock: a Landlock rule refused it");
}

/* For a kernel that has no tracepoint for Landlock. */
static void module(void)
{
	forbid_writing(
		"security_module: a security module refused it: the modes on the way to @/file allow it");
}

/* On the filesystem that it was started in, which must be on a disk. */
static void alignment(void)
{
	static _Alignas(4096) char block[8192];
	int fd = open("../direct", O_RDWR | O_CREAT | O_DIRECT, 0644);

	ON(CALL(write, fd, block, 100),
	   "misaligned: O_DIRECT needs the length to be a multiple of UNIT, and it is 100 more than one");
	REQUIRE(lseek(fd, 7, SEEK_SET) == 7);
	ON(CALL(write, fd, block, 4096),
	   "misaligned: O_DIRECT needs the offset to be a multiple of UNIT, and it is 7 more than one");
	ON(CALL(read, open("../direct", O_RDONLY), block, -1L), "none");
}

static long try_range(int fd, int command, int type, off_t start)
{
	return fcntl(fd, command, &(struct flock){ .l_type = type, .l_start = start, .l_len = 10 });
}

static void locks(void)
{
	int ready[2], fd;
	pid_t child;

	put_text("lock", 0644, "");
	REQUIRE(!pipe(ready));
	if (!(child = fork())) {
		fd = open("lock", O_RDWR);
		REQUIRE(!flock(fd, LOCK_SH) && !try_range(fd, F_SETLK, F_WRLCK, 0) &&
			!try_range(fd, F_OFD_SETLK, F_WRLCK, 20) && !close(ready[1]));
		pause();
	}
	/* This one has the file open, and a lock on another part. */
	if (!fork()) {
		REQUIRE(!try_range(open("lock", O_RDWR), F_SETLK, F_WRLCK, 40) && !close(ready[1]));
		pause();
	}
	REQUIRE(!close(ready[1]) && !read(*ready, &fd, 1));
	fd = open("lock", O_RDWR);
	ON(flock(fd, LOCK_EX | LOCK_NB), "held by %d", child);
	ON(try_range(fd, F_SETLK, F_RDLCK, 5), "held by %d", child);
	ON(try_range(fd, F_OFD_SETLK, F_WRLCK, 25), "held by %d", child);
	ON(flock(fd, LOCK_SH | LOCK_NB), "none");
	settle();
	if (!fork())
		_exit(usleep(300000) || kill(child, SIGKILL));
	ON(try_range(fd, F_SETLKW, F_WRLCK, 0), "held by %d", child);
}

static const struct {
	const char *name;
	void (*play)(void);
} scenes[] = {
#define SCENE(name) \
	{ \
#name, name \
	}
	SCENE(missing), SCENE(modes),	 SCENE(mounts),	 SCENE(programs),  SCENE(busy_program),
	SCENE(limits),	SCENE(watches),	 SCENE(sockets), SCENE(netlink),   SCENE(capabilities),
	SCENE(seccomp), SCENE(landlock), SCENE(module),	 SCENE(alignment), SCENE(locks),
};

static void play(const char *name, void (*scene)(void))
{
	struct ifreq loopback = { .ifr_name = "lo", .ifr_flags = IFF_UP };

	REQUIRE(!unshare(CLONE_NEWNS | CLONE_NEWNET) && !prctl(PR_SET_NAME, "mishaps"));
	REQUIRE(!mount("none", "/", "none", MS_REC | MS_PRIVATE, NULL));
	REQUIRE(!ioctl(socket(AF_INET, SOCK_DGRAM, 0), SIOCSIFFLAGS, &loopback));
	mount_at(name, 0, "mode=755");
	REQUIRE(!chdir(name));
	self_pid = getpid();
	scene();
	settle();
	exit(EXIT_SUCCESS);
}

int main(int argc, char **argv)
{
	int status;

	if (argc == 2 && !strcmp(argv[1], "pause"))
		pause();
	tracer = getppid();
	REQUIRE((trace = open("trace", O_RDONLY)) >= 0 && !setpgid(0, 0));
	for (int i = 1; i < argc; i++) {
		size_t found = 0;

		while (strcmp(scenes[found].name, argv[i]) != 0)
			REQUIRE(++found < sizeof(scenes) / sizeof(*scenes));
		if (!fork())
			play(argv[i], scenes[found].play);
		REQUIRE(wait(&status) > 0 && !status);
	}
	signal(SIGTERM, SIG_IGN);
	return kill(0, SIGTERM);
}
