#include <sys/sysmacros.h>

#include "files.h"

enum { NR_FCHMODAT2 = 452, NR_FCHROOT = 472 };

static char text[64];

static void check_names(void)
{
	CALL(mkdirat, DIR_FD, "sub", 01777);
	expect("mkdirat(dfd: 101</dir>, pathname: \"sub\", mode: 01777) = 0");
	CALL(mknodat, DIR_FD, "disk", S_IFBLK | 0600, makedev(259, 257));
	expect("mknodat(dfd: 101</dir>, filename: \"disk\", mode: BLK|0600, dev: 259:257) = 0");
	CALL(mknodat, DIR_FD, "odd", 0170644, 5);
	expect("mknodat(dfd: 101</dir>, filename: \"odd\", mode: 0xf000|0644) = " INVALID);
	CALL(linkat, AT_FDCWD, "file", DIR_FD, "hard", AT_SYMLINK_FOLLOW);
	expect("linkat(olddfd: CWD<<*>>, oldname: \"file\", newdfd: 101</dir>, newname: \"hard\", flags: SYMLINK_FOLLOW) = 0");
	CALL(symlinkat, "target", DIR_FD, "soft");
	expect("symlinkat(oldname: \"target\", newdfd: 101</dir>, newname: \"soft\") = 0");
	memset(text, 'x', sizeof(text));
	CALL(readlinkat, DIR_FD, "soft", text, 64);
	expect("readlinkat(dfd: 101</dir>, pathname: \"soft\", buf: \"target\", bufsiz: 64) = 6");
	CALL(readlinkat, DIR_FD, "hard", text, 64);
	expect("readlinkat(dfd: 101</dir>, pathname: \"hard\", buf: %p, bufsiz: 64) = " INVALID,
	       text);
	CALL(renameat, DIR_FD, "hard", AT_FDCWD, "moved");
	expect("renameat(olddfd: 101</dir>, oldname: \"hard\", newdfd: CWD<<*>>, newname: \"moved\") = 0");
	CALL(renameat2, DIR_FD, "soft", DIR_FD, "disk", 2);
	expect("renameat2(olddfd: 101</dir>, oldname: \"soft\", newdfd: 101</dir>, newname: \"disk\", flags: EXCHANGE) = 0");
	CALL(unlinkat, DIR_FD, "sub", AT_REMOVEDIR);
	expect("unlinkat(dfd: 101</dir>, pathname: \"sub\", flag: REMOVEDIR) = 0");
}

static void check_permissions(void)
{
	CALL(umask, 027);
	expect("umask(mask: 027) = 0");
	CALL(umask, 0);
	expect("umask(mask: 0) = 027");
	CALL(faccessat, AT_FDCWD, "file", F_OK);
	expect("faccessat(dfd: CWD<<*>>, filename: \"file\", mode: F) = 0");
	CALL(faccessat2, DIR_FD, ".", 0xf, AT_EACCESS);
	expect("faccessat2(dfd: 101</dir>, filename: \".\", mode: R|W|X|0x8, flags: EACCESS) = " INVALID);
	CALL(fchmod, FILE_FD, 02755);
	expect("fchmod(fd: 100</file>, mode: 02755) = 0");
	CALL(fchmodat, AT_FDCWD, "file", 0);
	expect("fchmodat(dfd: CWD<<*>>, filename: \"file\", mode: 0) = 0");
	CALL_NUMBER(NR_FCHMODAT2, FILE_FD, "", 0600, AT_EMPTY_PATH);
	expect("fchmodat2(dfd: 100</file>, filename: \"\", mode: 0600, flags: EMPTY_PATH) = %s",
	       result());
	CALL(fchown, FILE_FD, 0x10005, -1);
	expect("fchown(fd: 100</file>, user: %d, group: -1) = 0", sizeof(long) == 8 ? 65541 : 5);
	CALL(fchownat, AT_FDCWD, "file", -1, 70000, AT_SYMLINK_NOFOLLOW);
	expect("fchownat(dfd: CWD<<*>>, filename: \"file\", user: -1, group: 70000, flag: SYMLINK_NOFOLLOW) = 0");
#ifdef __NR_chown32
	CALL(chown32, "file", 70000, -1);
	expect("chown32(filename: \"file\", user: 70000, group: -1) = 0");
	CALL(lchown32, "file", 1, 65535);
	expect("lchown32(filename: \"file\", user: 1, group: 65535) = 0");
	CALL(fchown32, FILE_FD, 70000, 0);
	expect("fchown32(fd: 100</file>, user: 70000, group: 0) = 0");
#endif
}

static void check_times(void)
{
	const long special[] = { 0, UTIME_NOW, 7, UTIME_OMIT }, times[] = { -1, 2, 3, 4 };

	CALL(utimensat, FILE_FD, NULL, special, 0);
	expect("utimensat(dfd: 100</file>, filename: NULL, utimes: [{ tv_sec: 0, tv_nsec: NOW }, { tv_sec: 7, tv_nsec: OMIT }], flags: 0) = 0");
	CALL(utimensat, AT_FDCWD, "file", times, 0);
	expect("utimensat(dfd: CWD<<*>>, filename: \"file\", utimes: [{ tv_sec: -1, tv_nsec: 2 }, { tv_sec: 3, tv_nsec: 4 }], flags: 0) = 0");
#ifdef __NR_utimensat_time64
	const int64_t wide[] = { 1LL << 33, 7LL << 32 | 5, 0, UTIME_OMIT };

	CALL(utimensat_time64, AT_FDCWD, "file", wide, 0);
	expect("utimensat_time64(dfd: CWD<<*>>, filename: \"file\", utimes: [{ tv_sec: 8589934592, tv_nsec: 5 }, { tv_sec: 0, tv_nsec: OMIT }], flags: 0) = 0");
#endif
#ifdef __NR_utime
	CALL(utime, "file", times);
	expect("utime(filename: \"file\", times: { actime: -1, modtime: 2 }) = 0");
#endif
#ifdef __NR_utimes
	CALL(utimes, "file", times);
	expect("utimes(filename: \"file\", utimes: [{ tv_sec: -1, tv_usec: 2 }, { tv_sec: 3, tv_usec: 4 }]) = 0");
	CALL(futimesat, DIR_FD, ".", 1);
	expect("futimesat(dfd: 101</dir>, filename: \".\", utimes: 0x1) = " BAD_ADDRESS);
#endif
}

static void check_calls_without_directory(void)
{
#ifdef __NR_mkdir
	CALL(mkdir, "a", 0700);
	expect("mkdir(pathname: \"a\", mode: 0700) = 0");
	CALL(rmdir, "a");
	expect("rmdir(pathname: \"a\") = 0");
	CALL(mknod, "a", S_IFIFO | 0600, 77);
	expect("mknod(filename: \"a\", mode: FIFO|0600) = 0");
	CALL(link, "a", "b");
	expect("link(oldname: \"a\", newname: \"b\") = 0");
	CALL(rename, "b", "c");
	expect("rename(oldname: \"b\", newname: \"c\") = 0");
	CALL(unlink, "c");
	expect("unlink(pathname: \"c\") = 0");
	CALL(symlink, "target", "c");
	expect("symlink(oldname: \"target\", newname: \"c\") = 0");
	CALL(readlink, "c", text, 3);
	expect("readlink(path: \"c\", buf: \"tar\", bufsiz: 3) = 3");
	CALL(access, "c", R_OK);
	expect("access(filename: \"c\", mode: R) = " ABSENT);
	CALL(chmod, "a", 0444);
	expect("chmod(filename: \"a\", mode: 0444) = 0");
	CALL(chown, "a", 1, 2);
	expect("chown(filename: \"a\", user: 1, group: 2) = 0");
	CALL(lchown, "c", -1, 2);
	expect("lchown(filename: \"c\", user: -1, group: 2) = 0");
	CALL(uselib, "absent");
	expect("uselib(library: \"absent\") = %s", result());
#endif
}

static void check_moving(void)
{
	CALL(fchdir, DIR_FD);
	expect("fchdir(fd: 101</dir>) = 0");
	CALL(getcwd, text, 64);
	expect("getcwd(buf: \"/dir\", size: 64) = 5");
	CALL(getcwd, text, 2);
	expect("getcwd(buf: %p, size: 2) = %s", text, result());
	CALL(chdir, "..");
	expect("chdir(filename: \"..\") = 0");
	CALL(chroot, "absent");
	expect("chroot(filename: \"absent\") = " ABSENT);
	CALL_NUMBER(NR_FCHROOT, -10004, 0x80);
	expect("fchroot(fd: FAILFS_ROOT, flags: 0x80) = %s", result());
	CALL(acct, "absent");
	expect("acct(name: \"absent\") = %s", result());
}

int main(void)
{
	enter_own_root();
	check_names();
	check_permissions();
	check_times();
	check_calls_without_directory();
	check_moving();
	return 0;
}
