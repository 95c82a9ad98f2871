/* The calls on mounts, quotas and storage, with arbitrary values. */
#include "files.h"
#include "sweep.h"

enum { NR_MOUNT_SETATTR = 442, NR_QUOTACTL_FD, NR_CACHESTAT = 451 };
enum { NR_STATMOUNT = 457, NR_LISTMOUNT, NR_OPEN_TREE_ATTR = 467 };

static const unsigned int flag_sets[] = { 0, 1, 0x40000000, UINT32_MAX };

static void mounts(void)
{
	static const unsigned int flags[] = { 0,	  MS_REMOUNT,	 MS_BIND,
					      MS_MOVE,	  MS_SHARED,	 MS_PRIVATE,
					      MS_SLAVE,	  MS_UNBINDABLE, 0xc0ed0000,
					      0xc0ed0003, 0xc0ed0200,	 0xc0ed1000,
					      0x200,	  UINT32_MAX,	 MS_BIND | MS_REMOUNT };

	for (size_t i = 0; i < COUNT(flags); i++)
		CALL(mount, LONG_TEXT, "absent", LONG_TEXT, flags[i], LONG_TEXT);
	for (int command = 0; command < 10; command++) {
		CALL(fsconfig, -1, command, LONG_TEXT, LONG_TEXT, 40);
		CALL(fsconfig, -1, command, NULL, "", command == 2 ? 0 : AT_FDCWD);
	}
	for (size_t i = 0; i < COUNT(flag_sets); i++) {
		unsigned int set = flag_sets[i];

		CALL(umount2, "absent", set);
		CALL(fsopen, LONG_TEXT, set);
		CALL(fspick, -1, "absent", set);
		CALL(fsmount, -1, set, set);
		CALL(move_mount, -1, "absent", AT_FDCWD, "other", set);
		CALL(open_tree, -1, "absent", set);
		CALL_NUMBER(NR_MOUNT_SETATTR, -1, "absent", set, NULL, 0);
		CALL(swapon, "absent", set);
	}
	for (enum filling filling = 0; filling < FILLINGS; filling++)
		for (int size = 24; size <= 40; size += 8) {
			CALL_NUMBER(NR_MOUNT_SETATTR, -1, "absent", 0, filled(filling), size);
			CALL_NUMBER(NR_OPEN_TREE_ATTR, -1, "absent", 0, &room, size);
		}
	CALL_NUMBER(NR_MOUNT_SETATTR, -1, "absent", 0, ((uint64_t[]){ 0x10, 1 << 20, MS_SLAVE, 0 }),
		    32);
#ifdef __NR_sysfs
	for (int option = 1; option < 5; option++)
		CALL(sysfs, option, 0, filled(ZEROS));
#endif
}

static void descriptions(void)
{
	struct {
		uint32_t size, fd;
		uint64_t id, param, namespace_id, later;
	} request = { 24, 0, UINT64_MAX, 0, 0, 0 };

	CALL_NUMBER(NR_LISTMOUNT, &request, filled(ZEROS), 3, 1);
	request.id = room.longs[0];
	for (int part = 0; part < 16; part++) {
		request.param = 1 << part;
		CALL_NUMBER(NR_STATMOUNT, &request, &room, sizeof(room), 0);
	}
	request.param = 0xffff;
	CALL_NUMBER(NR_STATMOUNT, &request, &room, sizeof(room), 0);
	request.fd = 1;
	request.namespace_id = 77;
	for (request.size = 24; request.size <= 32; request.size += 8)
		for (size_t i = 0; i < COUNT(flag_sets); i++) {
			CALL_NUMBER(NR_STATMOUNT, &request, &room, 0, flag_sets[i]);
			CALL_NUMBER(NR_LISTMOUNT, &request, &room, 1, flag_sets[i]);
		}
	CALL_NUMBER(NR_STATMOUNT, UNMAPPED, NULL, 0, 0);
}

static void quotas(void)
{
	static const unsigned int families[] = { 0x800000, 'X' << 8 };

	for (size_t i = 0; i < COUNT(families); i++)
		for (unsigned int command = 1; command <= 10; command++)
			for (enum filling filling = 0; filling < FILLINGS; filling++) {
				filled(filling);
				room.bytes[sizeof(room) - 1] = 0;
				CALL(quotactl, (families[i] + command) << 8 | 2 * filling, "absent",
				     filling - 1, &room);
			}
	CALL_NUMBER(NR_QUOTACTL_FD, 0, 0x80000701, 5, UNMAPPED);
}

static void storage(void)
{
	CALL(truncate, "absent", -1);
	CALL(ftruncate, -1, -1);
	CALL(readahead, -1, -1, -1, -1);
#ifdef __NR_truncate64
	CALL(truncate64, "absent", -1, -1, -1);
	CALL(ftruncate64, -1, -1, -1, -1);
#endif
#ifdef __NR_fadvise64_64
	CALL(fadvise64_64, -1, -1, -1, -1, -1, -1);
#endif
#ifdef __NR_fadvise64
	CALL(fadvise64, -1, -1, -1, -1, -1);
#endif
	for (size_t i = 0; i < COUNT(flag_sets); i++) {
		CALL(fallocate, -1, flag_sets[i], -1, -1, -1, -1);
#ifdef __NR_sync_file_range
		CALL(sync_file_range, -1, -1, -1, flag_sets[i], -1, flag_sets[i]);
#endif
		CALL_NUMBER(NR_CACHESTAT, -1, filled(i % FILLINGS), &room, flag_sets[i]);
	}
}

static void file_systems(void)
{
	/* ext4, XFS, Btrfs, ZFS, overlayfs, NFS, cgroup2, EROFS and NTFS. */
	static const uint32_t magics[] = { 0xef53, 0x58465342, 0x9123683e, 0x2fc12fc1, 0x794c7630,
					   0x6969, 0x63677270, 0xe0f5e1e2, 0x5346544e };

	CALL(statfs, "/proc", &room);
	CALL(fstatfs, 0, &room);
	CALL(statfs, "absent", &room);
#ifdef __NR_statfs64
	CALL(statfs64, "/proc", 84, &room);
	CALL(fstatfs64, 0, 84, &room);
#endif
#ifdef __NR_ustat
	CALL(ustat, 0x801, &room);
#endif
	pretend_success(__NR_statfs);
	for (enum filling filling = 0; filling < FILLINGS; filling++)
		CALL(statfs, "", filled(filling));
	filled(ZEROS);
	for (size_t i = 0; i < COUNT(magics); i++) {
		room.words[0] = magics[i];
		CALL(statfs, "", &room);
	}
}

int main(void)
{
	/* A process in a chroot could not give up its power. */
	REQUIRE(!unshare(CLONE_NEWNS) && !mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL));
	REQUIRE(!mkdir("dir", 0700) && !mount(LONG_TEXT, "dir", "tmpfs", 0, "size=1m,mode=700"));
	descriptions();
	give_up_power();
	mounts();
	storage();
	file_systems();
	pretend_success(__NR_quotactl);
	quotas();
	return 0;
}
