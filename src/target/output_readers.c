#include "target/output_readers.h"

#include <dirent.h>
#include <fcntl.h>
#include <linux/major.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <linux/unix_diag.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "base/kernel_files.h"
#include "base/memory.h"
#include "base/shortage.h"
#include "target/proc.h"

#define PTMX_MINOR 2

/* The end at which what was written comes out. */
struct channel {
	enum { CHANNEL_NONE, CHANNEL_PIPE, CHANNEL_SOCKET, CHANNEL_TERMINAL } kind;
	/* An inode, or a pseudo-terminal's index. */
	u64 number;
};

struct hunt {
	struct channel *channels;
	size_t count;
	struct id_list *readers;
};

/* 0 if it is no connected UNIX socket. */
static u64 unix_peer(u64 inode)
{
	struct {
		struct nlmsghdr header;
		struct unix_diag_req body;
	} request = {
		{ .nlmsg_len = sizeof(request),
		  .nlmsg_type = SOCK_DIAG_BY_FAMILY,
		  .nlmsg_flags = NLM_F_REQUEST },
		{ .sdiag_family = AF_UNIX,
		  .udiag_states = ~0u,
		  .udiag_ino = inode,
		  .udiag_show = UDIAG_SHOW_PEER,
		  .udiag_cookie = { ~0u, ~0u } },
	};
	struct {
		struct nlmsghdr header;
		struct unix_diag_msg body;
		struct nlattr attribute;
		u32 peer;
	} reply = { 0 };
	int diagnostics = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG);

	if (diagnostics < 0)
		return 0;
	if (send(diagnostics, &request, sizeof(request), 0) > 0)
		recv(diagnostics, &reply, sizeof(reply), 0);
	close(diagnostics);
	return reply.header.nlmsg_type == SOCK_DIAG_BY_FAMILY &&
			       reply.attribute.nla_type == UNIX_DIAG_PEER ?
		       reply.peer :
		       0;
}

/* Where a write to this file comes out. */
static struct channel channel_of(const struct stat *file)
{
	if (S_ISFIFO(file->st_mode))
		return (struct channel){ CHANNEL_PIPE, file->st_ino };
	if (S_ISSOCK(file->st_mode))
		return (struct channel){ CHANNEL_SOCKET, unix_peer(file->st_ino) };
	if (S_ISCHR(file->st_mode) && major(file->st_rdev) == UNIX98_PTY_SLAVE_MAJOR)
		return (struct channel){ CHANNEL_TERMINAL, minor(file->st_rdev) };
	return (struct channel){ CHANNEL_NONE, 0 };
}

/* Which channel a process's fd is. */
static struct channel as_channel(int fds, const char *fd, const struct stat *file)
{
	struct channel channel = { CHANNEL_NONE, 0 };
	struct stat link;
	char *info;

	if (S_ISSOCK(file->st_mode))
		return (struct channel){ CHANNEL_SOCKET, file->st_ino };
	if (S_ISFIFO(file->st_mode) && !fstatat(fds, fd, &link, AT_SYMLINK_NOFOLLOW) &&
	    link.st_mode & S_IRUSR)
		return (struct channel){ CHANNEL_PIPE, file->st_ino };
	if (!S_ISCHR(file->st_mode) || file->st_rdev != makedev(TTYAUX_MAJOR, PTMX_MINOR))
		return channel;
	info = read_text_at(fds, "../fdinfo/%s", fd);
	if (info)
		channel =
			(struct channel){ CHANNEL_TERMINAL, proc_status_number(info, "tty-index") };
	free(info);
	return channel;
}

static bool is_sought(const struct hunt *hunt, struct channel channel)
{
	for (size_t i = 0; i < hunt->count; i++)
		if (hunt->channels[i].kind == channel.kind &&
		    hunt->channels[i].number == channel.number)
			return true;
	return false;
}

static void seek(struct hunt *hunt, struct channel channel)
{
	if (channel.kind == CHANNEL_NONE || is_sought(hunt, channel))
		return;
	hunt->channels = must_reallocarray(hunt->channels, hunt->count + 1, sizeof(channel));
	hunt->channels[hunt->count++] = channel;
}

/* Returns the name of the next fd, or NULL. It never waits for a network filesystem. */
static const char *next_fd(DIR *fds, struct stat *file)
{
	for (const struct dirent *entry; (entry = readdir(fds));) {
		struct statx status;

		if (entry->d_name[0] == '.' || statx(dirfd(fds), entry->d_name, AT_STATX_DONT_SYNC,
						     STATX_TYPE | STATX_INO, &status))
			continue;
		*file = (struct stat){ .st_mode = status.stx_mode,
				       .st_ino = status.stx_ino,
				       .st_rdev = makedev(status.stx_rdev_major,
							  status.stx_rdev_minor) };
		return entry->d_name;
	}
	return NULL;
}

/* A filter writes on to its standard output; sudo, tmux and the like to another terminal. */
static void seek_onward(struct hunt *hunt, DIR *fds, struct channel held)
{
	struct stat file;

	rewinddir(fds);
	for (const char *fd; (fd = next_fd(fds, &file));) {
		bool is_output = strtol(fd, NULL, 10) == STDOUT_FILENO;

		if (held.kind == CHANNEL_TERMINAL ?
			    S_ISCHR(file.st_mode) || (is_output && S_ISFIFO(file.st_mode)) :
			    is_output)
			seek(hunt, channel_of(&file));
	}
}

static DIR *open_fds(int directory)
{
	int folder = open_at(directory, "fd", O_RDONLY | O_DIRECTORY);

	return folder < 0 ? NULL : must_exist(fdopendir(folder));
}

static void examine(void *context, int directory, pid_t pid, UNUSED pid_t tid)
{
	struct hunt *hunt = context;
	struct stat file;
	DIR *fds;

	if (pid == getpid() || id_list_has(hunt->readers, pid) || !(fds = open_fds(directory)))
		return;
	for (const char *fd; (fd = next_fd(fds, &file));) {
		struct channel held = as_channel(dirfd(fds), fd, &file);

		if (is_sought(hunt, held)) {
			id_list_add(hunt->readers, pid);
			seek_onward(hunt, fds, held);
			break;
		}
	}
	closedir(fds);
}

static void follow(struct hunt *hunt, int proc, const struct id_list *among)
{
	for (size_t searched = 0; searched < hunt->count;) {
		searched = hunt->count;
		proc_visit_among(proc, among, examine, hunt);
	}
	free(hunt->channels);
}

void output_readers_find(int proc, int fd, const struct id_list *among, struct id_list *readers)
{
	struct hunt hunt = { .readers = readers };
	struct stat output;

	if (!fstat(fd, &output))
		seek(&hunt, channel_of(&output));
	follow(&hunt, proc, among);
}

/* An augtrace keeps no inherited fd but standard error, and writes its trace to a later one. */
static void seek_output_of_tracer(void *hunt, int directory, UNUSED pid_t pid, UNUSED pid_t tid)
{
	DIR *fds = open_fds(directory);
	struct stat file;

	if (!fds)
		return;
	for (const char *fd; (fd = next_fd(fds, &file));)
		if (strtol(fd, NULL, 10) > STDERR_FILENO)
			seek(hunt, channel_of(&file));
	closedir(fds);
}

void output_readers_find_of_tracers(int proc, const struct id_list *tracers,
				    struct id_list *readers)
{
	struct hunt hunt = { .readers = readers };

	proc_visit_among(proc, tracers, seek_output_of_tracer, &hunt);
	follow(&hunt, proc, NULL);
}
