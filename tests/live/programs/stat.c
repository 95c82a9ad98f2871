#include <sys/statfs.h>
#include <sys/sysmacros.h>

#include "files.h"

static uint64_t buffer[64];
static char status[512], file_system[512];

/* Describes /node, a device, as struct stat or struct stat64 orders it. */
static const char *node_status(bool is_stat64)
{
	char inode[32], *at = status;
	struct statx node;

	REQUIRE(!statx(AT_FDCWD, "node", 0, STATX_BASIC_STATS, &node));
	sprintf(inode, ", st_ino: %llu", (unsigned long long)node.stx_ino);
	at += sprintf(at, "{ st_dev: %u:%u%s, ", node.stx_dev_major, node.stx_dev_minor,
		      is_stat64 ? "" : inode);
#ifdef __x86_64__
	at = stpcpy(at, "st_nlink: 1, st_mode: CHR|04640, ");
#else
	at = stpcpy(at, "st_mode: CHR|04640, st_nlink: 1, ");
#endif
	sprintf(at,
		"st_uid: 12, st_gid: 34, st_rdev: 300:70000, st_size: 0, st_blksize: %u, st_blocks: 0, st_atime: 1, st_atime_nsec: 2, st_mtime: 3, st_mtime_nsec: 4, st_ctime: %lld, st_ctime_nsec: %u%s }",
		node.stx_blksize, (long long)node.stx_ctime.tv_sec, node.stx_ctime.tv_nsec,
		is_stat64 ? inode : "");
	return status;
}

static void check_stat(void)
{
	const char *node = node_status(false);

#ifdef __NR_stat
	CALL(stat, "link", buffer);
	expect("stat(filename: \"link\", statbuf: %s) = 0", node);
	CALL(lstat, "link", buffer);
	expect("lstat(filename: \"link\", statbuf: { <*>LNK|0777<*>st_size: 4, <*> }) = 0");
#endif
#ifdef __NR_newfstatat
	CALL(newfstatat, DIR_FD, "../node", buffer, AT_SYMLINK_NOFOLLOW);
	expect("newfstatat(dfd: 101</dir>, filename: \"../node\", statbuf: %s, flag: SYMLINK_NOFOLLOW) = 0",
	       node);
#endif
	CALL(fstat, FILE_FD, buffer);
	expect("fstat(fd: 100</file>, statbuf: { <*>REG|0640<*>st_size: 10, <*> }) = 0");
	CALL(fstat, -1, buffer);
	expect("fstat(fd: -1, statbuf: %p) = %s", buffer, result());
}

static void check_32_bit_stat(void)
{
#ifdef __NR_stat64
	const char *node = node_status(true);

	CALL(stat64, "link", buffer);
	expect("stat64(filename: \"link\", statbuf: %s) = 0", node);
	CALL(lstat64, "node", buffer);
	expect("lstat64(filename: \"node\", statbuf: %s) = 0", node);
	CALL(fstatat64, AT_FDCWD, "node", buffer, 0);
	expect("fstatat64(dfd: CWD<<*>>, filename: \"node\", statbuf: %s, flag: 0) = 0", node);
	CALL(fstat64, FILE_FD, buffer);
	expect("fstat64(fd: 100</file>, statbuf: { <*>st_size: 10, <*> }) = 0");
#endif
#ifdef __NR_oldstat
	CALL(oldstat, "link", buffer);
	expect("oldstat(filename: \"link\", statbuf: { <*>, st_mode: CHR|04640, st_nlink: 1, st_uid: 12, st_gid: 34, st_rdev: <*>, st_size: 0, st_atime: 1, st_mtime: 3, st_ctime: <*> }) = 0");
	CALL(oldlstat, "link", buffer);
	expect("oldlstat(filename: \"link\", statbuf: { <*>LNK|0777<*>st_size: 4, <*> }) = 0");
	CALL(oldfstat, FILE_FD, buffer);
	expect("oldfstat(fd: 100</file>, statbuf: { <*>st_rdev: 0:0, st_size: 10, <*> }) = 0");
#endif
}

static void check_statx(void)
{
	const struct statx *node = (const struct statx *)buffer;

	CALL(statx, AT_FDCWD, "node", AT_STATX_DONT_SYNC, STATX_BASIC_STATS, buffer);
	expect("statx(dfd: CWD<<*>>, filename: \"node\", flags: STATX_DONT_SYNC, mask: BASIC_STATS, buffer: { stx_mask: BASIC_STATS|<*>, stx_nlink: 1, stx_uid: 12, stx_gid: 34, stx_mode: CHR|04640, <*>stx_atime: { tv_sec: 1, tv_nsec: 2 }, stx_ctime: <*>, stx_mtime: { tv_sec: 3, tv_nsec: 4 }, stx_rdev_major: 300, stx_rdev_minor: 70000, stx_dev_major: 0, stx_dev_minor: %u, stx_mnt_id: %llu }) = 0",
	       node->stx_dev_minor, (unsigned long long)buffer[18]);
	CALL(statx, FILE_FD, "", AT_EMPTY_PATH, 0x80000001, buffer);
	expect("statx(dfd: 100</file>, filename: \"\", flags: EMPTY_PATH, mask: TYPE|0x80000000, buffer: %p) = " INVALID,
	       buffer);
}

static void check_statfs(void)
{
	long page = sysconf(_SC_PAGESIZE), blocks = (1 << 20) / page;
	struct statx root;

	/* The one page in use is that of /file. */
	sprintf(file_system,
		"{ f_type: TMPFS, f_bsize: %ld, f_blocks: %ld, f_bfree: %ld, f_bavail: %ld, f_files: 1000, f_ffree: <*>, f_fsid: [<*>, <*>], f_namelen: 255, f_frsize: %ld, f_flags: VALID|RELATIME }",
		page, blocks, blocks - 1, blocks - 1, page);
	CALL(statfs, "dir", buffer);
	expect("statfs(pathname: \"dir\", buf: %s) = 0", file_system);
	CALL(fstatfs, FILE_FD, buffer);
	expect("fstatfs(fd: 100</file>, buf: %s) = 0", file_system);
#ifdef __NR_statfs64
	CALL(statfs64, "dir", 84, buffer);
	expect("statfs64(pathname: \"dir\", sz: 84, buf: %s) = 0", file_system);
	CALL(fstatfs64, FILE_FD, 84, buffer);
	expect("fstatfs64(fd: 100</file>, sz: 84, buf: %s) = 0", file_system);
#endif
	REQUIRE(!statx(AT_FDCWD, "/", 0, 0, &root));
#ifdef __NR_ustat
	CALL(ustat, makedev(0, root.stx_dev_minor), buffer);
	expect("ustat(dev: 0:%u, ubuf: { f_tfree: %ld, f_tinode: 99<*>, f_fname: \"\", f_fpack: \"\" }) = 0",
	       root.stx_dev_minor, blocks - 1);
#endif
}

int main(void)
{
	const struct timespec times[] = { { .tv_sec = 1, .tv_nsec = 2 },
					  { .tv_sec = 3, .tv_nsec = 4 } };

	enter_own_root();
	REQUIRE(!mknod("node", S_IFCHR, makedev(300, 70000)) && !chown("node", 12, 34));
	REQUIRE(!chmod("node", 04640) && !utimensat(AT_FDCWD, "node", times, 0));
	REQUIRE(!symlink("node", "link"));
	check_stat();
	check_32_bit_stat();
	check_statx();
	check_statfs();
	return 0;
}
