#include "files.h"

enum { NR_MOUNT_SETATTR = 442, NR_STATMOUNT = 457, NR_LISTMOUNT, NR_OPEN_TREE_ATTR = 467 };
enum { CONTEXT_FD = 110, MOUNT_FD };

static uint64_t room[512];

static void check_old_calls(void)
{
	CALL(mount, "none", "dir", "tmpfs", 0xc0ed0000 | MS_NOSUID, "size=64k");
	expect("mount(dev_name: \"none\", dir_name: \"dir\", type: \"tmpfs\", flags: MGC_VAL|NOSUID, data: \"size=64k\") = 0");
	CALL(mount, NULL, "dir", NULL, MS_REC | MS_PRIVATE, NULL);
	expect("mount(dev_name: NULL, dir_name: \"dir\", type: NULL, flags: REC|PRIVATE, data: NULL) = 0");
	CALL(umount2, "dir", MNT_DETACH | UMOUNT_NOFOLLOW);
	expect("umount2(name: \"dir\", flags: DETACH|NOFOLLOW) = 0");
#ifdef __i386__
	CALL(umount, "absent");
	expect("umount(name: \"absent\") = " ABSENT);
#endif
	CALL(pivot_root, "absent", "old");
	expect("pivot_root(new_root: \"absent\", put_old: \"old\") = " ABSENT);
	CALL(swapon, "absent", 0x38005);
	expect("swapon(specialfile: \"absent\", swap_flags: PREFER|DISCARD|DISCARD_ONCE|5) = %s",
	       result());
	CALL(swapoff, "absent");
	expect("swapoff(specialfile: \"absent\") = %s", result());
#ifdef __NR_sysfs
	CALL(sysfs, 1, "tmpfs", 5);
	expect("sysfs(option: 1, arg1: \"tmpfs\") = %s", result());
	if (kernel_lacks_call())
		return;
	CALL(sysfs, 2, last_result, room);
	expect("sysfs(option: 2, arg1: <*>, arg2: \"tmpfs\") = 0");
#endif
}

static void check_contexts(void)
{
	long fd = CALL(fsopen, "tmpfs", 1);

	expect("fsopen(_fs_name: \"tmpfs\", flags: CLOEXEC) = %ld<<*>fscontext<*>>", fd);
	move_fd(fd, CONTEXT_FD);
	CALL(fsconfig, CONTEXT_FD, 1, "size", "64k", 0);
	expect("fsconfig(fd: 110<<*>>, cmd: SET_STRING, _key: \"size\", _value: \"64k\", aux: 0) = 0");
	CALL(fsconfig, -1, 2, "key", "a\0bc", 3);
	expect("fsconfig(fd: -1, cmd: SET_BINARY, _key: \"key\", _value: \"a\\0b\", aux: 3) = %s",
	       result());
	CALL(fsconfig, -1, 3, "key", "file", AT_FDCWD);
	expect("fsconfig(fd: -1, cmd: SET_PATH, _key: \"key\", _value: \"file\", aux: CWD<<*>>) = %s",
	       result());
	CALL(fsconfig, -1, 5, "key", NULL, FILE_FD);
	expect("fsconfig(fd: -1, cmd: SET_FD, _key: \"key\", _value: NULL, aux: 100</file>) = %s",
	       result());
	CALL(fsconfig, CONTEXT_FD, 6, NULL, NULL, 0);
	expect("fsconfig(fd: 110<<*>>, cmd: CMD_CREATE, _key: NULL, _value: NULL, aux: 0) = 0");
	fd = CALL(fsmount, CONTEXT_FD, 1, 0x14);
	expect("fsmount(fs_fd: 110<<*>>, flags: CLOEXEC, attr_flags: NODEV|NOATIME) = %ld<<*>>",
	       fd);
	move_fd(fd, MOUNT_FD);
	CALL(move_mount, MOUNT_FD, "", AT_FDCWD, "dir", 4);
	expect("move_mount(from_dfd: 111<<*>>, from_pathname: \"\", to_dfd: CWD<<*>>, to_pathname: \"dir\", flags: F_EMPTY_PATH) = 0");
	fd = CALL(fspick, AT_FDCWD, "dir", 5);
	expect("fspick(dfd: CWD<<*>>, path: \"dir\", flags: CLOEXEC|NO_AUTOMOUNT) = %ld<<*>fscontext<*>>",
	       fd);
}

static void check_trees(void)
{
	const uint64_t plain[] = { 2, 0, MS_PRIVATE, 0 }, mapped[] = { 0x100000, 0x70, 0, FILE_FD };
	long fd = CALL(open_tree, AT_FDCWD, "dir", O_CLOEXEC | AT_NO_AUTOMOUNT);

	expect("open_tree(dfd: CWD<<*>>, filename: \"dir\", flags: CLOEXEC|NO_AUTOMOUNT) = %ld</dir>",
	       fd);
	CALL_NUMBER(NR_MOUNT_SETATTR, AT_FDCWD, "dir", 0x8000, plain, 32);
	expect("mount_setattr(dfd: CWD<<*>>, path: \"dir\", flags: RECURSIVE, uattr: { attr_set: NOSUID, attr_clr: 0, propagation: PRIVATE, userns_fd: 0 }, usize: 32) = %s",
	       result());
	CALL_NUMBER(NR_OPEN_TREE_ATTR, AT_FDCWD, "dir", 1, mapped, 32);
	expect("open_tree_attr(dfd: CWD<<*>>, filename: \"dir\", flags: CLONE, uattr: { attr_set: IDMAP, attr_clr: _ATIME, propagation: 0, userns_fd: 100</file> }, usize: 32) = %s",
	       result());
}

static void check_descriptions(void)
{
	struct {
		uint32_t size, fd;
		uint64_t id, param, namespace_id;
	} request = { 24, 0, UINT64_MAX, 0, 7 };
	long count = CALL_NUMBER(NR_LISTMOUNT, &request, room, 8, 0);

	if (kernel_lacks_call())
		return;
	REQUIRE(count > 0);
	request.id = room[count - 1];
	expect("listmount(req: { size: 24, mnt_ns_fd: 0, mnt_id: ROOT, param: 0 }, mnt_ids: [<*>%llu], nr_mnt_ids: 8, flags: 0) = %ld",
	       (unsigned long long)request.id, count);
	request.param = 0x31;
	CALL_NUMBER(NR_STATMOUNT, &request, room, sizeof(room), 0);
	expect("statmount(req: { size: 24, mnt_ns_fd: 0, mnt_id: %llu, param: SB_BASIC|MNT_POINT|FS_TYPE }, buf: { size: <*>, mask: SB_BASIC|MNT_POINT|FS_TYPE, sb_dev_major: 0, sb_dev_minor: <*>, sb_magic: TMPFS, sb_flags: 0, fs_type: \"tmpfs\", mnt_point: \"/dir\" }, bufsize: 4096, flags: 0) = 0",
	       (unsigned long long)request.id);
	request.param = 0x402;
	CALL_NUMBER(NR_STATMOUNT, &request, room, sizeof(room), 0);
	expect("statmount(<*>mnt_propagation: PRIVATE, mnt_peer_group: 0, mnt_master: 0%s }, bufsize: 4096, flags: 0) = 0",
	       room[1] & 0x400 ? ", opt_array: [\"size=64k\"<*>]" : "");
	request.size = 32;
	request.fd = FILE_FD;
	CALL_NUMBER(NR_STATMOUNT, &request, room, sizeof(room), 0x81);
	expect("statmount(req: { size: 32, mnt_fd: 100</file>, <*>, mnt_ns_id: 7 }, buf: %p, bufsize: 4096, flags: BY_FD|0x80) = " INVALID,
	       room);
}

int main(void)
{
	enter_own_root();
	check_old_calls();
	check_contexts();
	check_trees();
	check_descriptions();
	return 0;
}
