#include "target/roots.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "base/among.h"
#include "base/clock.h"
#include "base/kernel_files.h"
#include "base/memory.h"
#include "base/shortage.h"

#define GENTLY (AT_SYMLINK_NOFOLLOW | AT_NO_AUTOMOUNT | AT_STATX_DONT_SYNC | AT_EMPTY_PATH)
/* Of Linux 6.1, whose two members older headers lack. */
#define STATX_ALIGNMENTS 0x2000
#define ALIGNMENTS_OFFSET 0x98

static void release_node(void *node)
{
	free(((struct node *)node)->target);
}

void root_close(void *value)
{
	struct file_root *root = value;

	if (root->fd >= 0)
		close(root->fd);
	table_clear(&root->mounts);
	table_clear(&root->remote_points);
	table_clear(&root->nodes);
	free(root->mountinfo);
}

struct table roots_new(void)
{
	return (struct table){ sizeof(struct file_root), .release = root_close };
}

/* Any other may have to ask a server, which may also have rules of its own. */
static bool is_local(const char *type)
{
	return IS_AMONG(type, "ext4", "ext3", "ext2", "xfs", "btrfs", "tmpfs", "overlay", "proc",
			"sysfs", "devtmpfs", "devpts", "rootfs", "ramfs", "squashfs", "erofs",
			"f2fs", "zfs", "bcachefs", "vfat", "exfat", "iso9660", "ubifs", "jffs2",
			"cgroup", "cgroup2", "mqueue", "hugetlbfs", "bpf", "securityfs");
}

/* A space in a mount's point is written as \040. */
static char *unescape(char *text)
{
	char *to = text;

	for (const char *from = text; *from; to++) {
		bool is_escape = *from == '\\' && strspn(from + 1, "01234567") >= 3;

		*to = (char)(is_escape ? (from[1] & 7) << 6 | (from[2] & 7) << 3 | (from[3] & 7) :
					 *from);
		from += is_escape ? 4 : 1;
	}
	*to = '\0';
	return text;
}

/* ID PARENT DEVICE ROOT POINT OPTIONS [TAG...] - TYPE SOURCE OPTIONS */
static void add_mount(struct file_root *root, char *line, bool has_point)
{
	char *tail = strstr(line, " - "), *fields[6];
	struct mount_entry *mount;
	u32 id;

	if (!tail)
		return;
	*tail = '\0';
	tail += strlen(" - ");
	for (int i = 0; i < 6; i++)
		fields[i] = strsep(&line, " ") ?: "";
	id = strtoul(fields[0], NULL, 10);
	mount = table_get(&root->mounts, KEY_OF(id));
	if (mount->point)
		return;
	mount->point = has_point ? unescape(fields[4]) : "/";
	mount->type = strsep(&tail, " ");
	mount->is_local = is_local(mount->type);
	mount->is_read_only =
		!strncmp(fields[5], "ro", 2) || (tail && !strncmp(strchrnul(tail, ' '), " ro", 3));
	mount->is_noexec = strstr(fields[5], ",noexec");
	mount->is_nodev = strstr(fields[5], ",nodev");
	if (!mount->is_local && has_point)
		table_get(&root->remote_points, text_view(mount->point));
}

/* After a chroot, only a process outside it lists the mount that the root lies within. */
static void read_mounts(struct file_root *root, int proc, const char *folder)
{
	char *own = read_text_at(proc, "%s/mountinfo", folder);
	char *outer = root->is_ours ? NULL : read_text_at(proc, "self/mountinfo");
	char *rest = root->mountinfo = must_format("%s%s", own ?: "", outer ?: "");
	const char *own_end = rest + strlen(own ?: "");

	for (char *line; (line = strsep(&rest, "\n"));)
		add_mount(root, line, line < own_end);
	free(own);
	free(outer);
}

static bool try_root(struct file_root *root, int proc, const struct caller *caller, pid_t id)
{
	char folder[sizeof("4294967295")] = "self", link[sizeof(folder) + sizeof("/root")];
	struct statx status;

	if (id)
		snprintf(folder, sizeof(folder), "%u", id);
	snprintf(link, sizeof(link), "%s/root", folder);
	root->fd = open_at(proc, link, O_PATH);
	root->is_ours = !id;
	if (root->fd < 0)
		return false;
	if (!caller ||
	    (!statx(root->fd, "", GENTLY, STATX_INO | STATX_MNT_ID, &status) &&
	     status.stx_mnt_id == caller->root_mount && status.stx_ino == caller->root_inode)) {
		read_mounts(root, proc, folder);
		return true;
	}
	close(root->fd);
	root->fd = -1;
	return false;
}

static const struct file_root empty_root = {
	.fd = -1,
	.mounts = { .value_size = sizeof(struct mount_entry) },
	.nodes = { sizeof(struct node), .release = release_node },
};

bool root_open_of_process(struct file_root *root, int proc, pid_t pid)
{
	*root = empty_root;
	return try_root(root, proc, NULL, pid);
}

struct file_root *root_of(struct table *roots, int proc, const struct caller *caller, pid_t tid)
{
	const u64 key[] = { caller->root_mount, caller->root_inode };
	struct file_root *root = table_get(roots, KEY_OF(key));

	if (!root->nodes.value_size) {
		*root = empty_root;
		try_root(root, proc, caller, 0);
	}
	if (root->fd >= 0 || (tid && try_root(root, proc, caller, tid)))
		return root;
	for (int i = 0; i < CALLER_WITNESSES; i++)
		if (caller->witnesses[i] &&
		    try_root(root, proc, caller, (pid_t)caller->witnesses[i]))
			return root;
	return NULL;
}

static u64 nanoseconds_of(struct statx_timestamp time)
{
	return time.tv_sec * SECOND + time.tv_nsec;
}

static int describe(struct node *node, const struct file_root *root, const char *path)
{
	const u32 wanted = STATX_BASIC_STATS | STATX_BTIME | STATX_MNT_ID | STATX_ALIGNMENTS;
	struct statx status;
	struct view raw = KEY_OF(status);
	char target[PATH_MAX];
	ssize_t size;

	if (table_find(&root->remote_points, text_view(path)))
		return EREMOTE;
	if (statx(root->fd, path + 1, GENTLY, wanted, &status))
		return errno;
	*node = (struct node){
		.mode = status.stx_mode,
		.uid = status.stx_uid,
		.gid = status.stx_gid,
		.inode = status.stx_ino,
		.attributes = status.stx_attributes,
		.device = makedev(status.stx_dev_major, status.stx_dev_minor),
		.born = status.stx_mask & STATX_BTIME ? nanoseconds_of(status.stx_btime) : 0,
		.changed = nanoseconds_of(status.stx_ctime),
		.memory_alignment = view_number(raw, ALIGNMENTS_OFFSET, sizeof(u32)),
		.offset_alignment = view_number(raw, ALIGNMENTS_OFFSET + sizeof(u32), sizeof(u32)),
		.mount = table_find(&root->mounts, KEY_OF((u32){ status.stx_mnt_id })),
	};
	if (!node->mount || !node->mount->is_local || node->attributes & STATX_ATTR_AUTOMOUNT)
		return EREMOTE;
	if (!S_ISLNK(node->mode))
		return 0;
	/* Where such a link leads depends on who follows it. */
	if (!strcmp(node->mount->type, "proc"))
		return EREMOTE;
	size = readlinkat(root->fd, path + 1, target, sizeof(target));
	if (size <= 0)
		return EINVAL;
	node->target = must_format("%.*s", (int)size, target);
	return 0;
}

const struct node *root_look(struct file_root *root, const char *path)
{
	size_t known = root->nodes.count;
	struct node *node = table_get(&root->nodes, text_view(path));

	if (root->nodes.count > known)
		node->error = describe(node, root, path);
	return node;
}

int root_open(const struct file_root *root, const char *path)
{
	return open_at(root->fd, path[1] ? path + 1 : ".", O_PATH | O_NOFOLLOW);
}
