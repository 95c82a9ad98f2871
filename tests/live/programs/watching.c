#include <sys/fanotify.h>
#include <sys/inotify.h>

#include "files.h"

static void check_inotify(void)
{
	long fd;

#ifdef __NR_inotify_init
	fd = CALL(inotify_init);
	expect("inotify_init() = %ld<<*>inotify<*>>", fd);
#endif
	fd = CALL(inotify_init1, IN_CLOEXEC);
	expect("inotify_init1(flags: CLOEXEC) = %ld<<*>inotify<*>>", fd);
	CALL(inotify_add_watch, fd, "dir", IN_CREATE | IN_ONESHOT);
	expect("inotify_add_watch(fd: %ld<<*>>, pathname: \"dir\", mask: CREATE|ONESHOT) = 1", fd);
	CALL(inotify_rm_watch, fd, 1);
	expect("inotify_rm_watch(fd: %ld<<*>>, wd: 1) = 0", fd);
}

static void check_fanotify(void)
{
	long fd = CALL(fanotify_init, FAN_CLOEXEC, O_RDWR);

	if (!kernel_lacks_call())
		expect("fanotify_init(flags: CLASS_NOTIF|CLOEXEC, event_f_flags: RDWR) = %ld<<*>fanotify<*>>",
		       fd);
	CALL(fanotify_mark, -1, FAN_MARK_ADD | FAN_MARK_MOUNT, WIDE(1ULL << 40 | FAN_OPEN), DIR_FD,
	     ".");
	expect("fanotify_mark(fanotify_fd: -1, flags: ADD|MOUNT, mask: OPEN|0x10000000000, dfd: 101</dir>, pathname: \".\") = %s",
	       result());
}

static void check_handles(void)
{
	uint32_t handle[34] = { 0 };
	int mount_id;
	long fd;

	CALL(name_to_handle_at, AT_FDCWD, "absent", handle, &mount_id, 0);
	expect("name_to_handle_at(dfd: CWD<<*>>, name: \"absent\", handle: { handle_bytes: 0 }, mnt_id: %p, flag: 0) = " ABSENT,
	       &mount_id);
	CALL(name_to_handle_at, AT_FDCWD, "file", handle, &mount_id, 0);
	expect("name_to_handle_at(dfd: CWD<<*>>, name: \"file\", handle: { handle_bytes: 0 => 12 }, <*>) = -1 EOVERFLOW<*>");
	handle[0] = 128;
	CALL(name_to_handle_at, AT_FDCWD, "file", handle, &mount_id, AT_SYMLINK_FOLLOW);
	expect("name_to_handle_at(dfd: CWD<<*>>, name: \"file\", handle: { handle_bytes: 128 => 12, handle_type: 1, f_handle: \"<*>\\0\\0\\0\\0\" }, mnt_id: %d, flag: SYMLINK_FOLLOW) = 0",
	       mount_id);
	fd = CALL(open_by_handle_at, DIR_FD, handle, O_WRONLY);
	expect("open_by_handle_at(mountdirfd: 101</dir>, handle: { handle_bytes: 12, handle_type: 1, f_handle: \"<*>\" }, flags: WRONLY) = %ld</file>",
	       fd);
	handle[0] = 4;
	memcpy(&handle[2], "abcde", 5);
	CALL(open_by_handle_at, -10002, handle, 0);
	expect("open_by_handle_at(mountdirfd: PIDFS_ROOT, handle: { handle_bytes: 4, handle_type: 1, f_handle: \"abcd\" }, flags: RDONLY) = %s",
	       result());
}

int main(void)
{
	enter_own_root();
	check_inotify();
	check_fanotify();
	check_handles();
	return 0;
}
