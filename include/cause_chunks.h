/* The chunks that say why a call failed, and for whom it waited. All are of PHASE_EXIT and key 0.
 */
#ifndef AUGTRACE_CAUSE_CHUNKS_H
#define AUGTRACE_CAUSE_CHUNKS_H

#include "record.h"

/* A CHUNK_CHECKS: what the kernel checked during the call. It may end before `message`. */
struct checks {
	/* A bit for each capability that the call asked for and had. */
	u64 granted;
	/* One more than the capability that was last refused, or 0 if another was granted since. */
	u32 lacking;
	u32 landlock_refused;
	/* What the kernel has to say of a netlink request. It ends in a NUL. */
	char message[112];
};

/* What the hooks on those checks keep for each thread's slot. */
struct check_notes {
	/* It tells the call. */
	u64 entered;
	struct checks checks;
};

enum limit_kind {
	LIMIT_NONE,
	LIMIT_OPEN_FILES,
	LIMIT_PROCESSES,
	LIMIT_CGROUP_TASKS,
	LIMIT_FILE_SIZE,
	/* For these two, `used` is in pages, and user space says whether the call passed them. */
	LIMIT_ADDRESS_SPACE,
	LIMIT_DATA,
	/* It is noted for any ENOSPC. */
	LIMIT_INOTIFY_WATCHES,
};

struct limit {
	u64 kind, most, used;
};

struct id_range {
	u32 first, count;
};

#define CALLER_GROUPS_MAX 32
#define CALLER_RANGES_MAX 2
#define CALLER_WITNESSES 2

/* A CHUNK_CALLER: the thread as it was when its call failed. It never gets past src/causes. */
struct caller {
	u64 capabilities;
	/* These two tell its root directory from others. */
	u64 root_inode;
	u32 root_mount;
	u32 network;
	/* Processes that may outlive it, with the same root: its parent, and its namespace's first.
	 */
	u32 witnesses[CALLER_WITNESSES];
	/* Those that count for files, and the real user. */
	u32 uid, gid, real_uid;
	/* It may be more than CALLER_GROUPS_MAX. */
	u32 group_count;
	u32 groups[CALLER_GROUPS_MAX];
	/* The users whose files its capabilities cover. */
	struct id_range users[CALLER_RANGES_MAX];
	struct limit limits[2];
	/* Of the file that its first argument would be, as an fd. The device is the kernel's dev_t.
	 */
	u64 position, inode;
	u32 device, file_flags;
};

/* A CHUNK_CAUSE is a list of these, each followed by its bytes and no padding. */
struct cause_item {
	u16 key;
	u16 size;
};

/* The first two are in every cause. Numbers take 8 bytes. */
enum cause_key {
	CAUSE_KIND,
	CAUSE_TEXT,
	CAUSE_PATH,
	CAUSE_OTHER_PATH,
	CAUSE_CAPABILITY,
	CAUSE_LIMIT,
	CAUSE_ADDRESS,
	CAUSE_FIRST_NUMBER = 32,
	CAUSE_MODE = CAUSE_FIRST_NUMBER,
	CAUSE_OWNER,
	CAUSE_GROUP,
	CAUSE_UID,
	CAUSE_GID,
	CAUSE_VALUE,
	CAUSE_PID,
	/* Without bytes. */
	CAUSE_CHECKED_LATER = 64,
};

enum holders_flag {
	HOLDERS_CHECKED_LATER = 1 << 0,
	/* The call's own thread is among threads that wait only for each other. */
	HOLDERS_DEADLOCKED = 1 << 1,
	/* There are more waits than are listed. */
	HOLDERS_CUT = 1 << 2,
};

/* A CHUNK_HOLDERS is a u64 of those flags, and then these. The call's own come first. */
struct wait_for {
	struct record_task waiter, holder;
	/* The waiter's call; empty for the record's own. It need not end in a NUL. */
	char call[24];
};

/* The start of a pthread_mutex_t, which a futex call's record holds under --why. */
#define LOCK_WORDS 5

#endif
