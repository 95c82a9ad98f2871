/* Adds to a call's record what the kernel checked, and after a failure who the caller was. */
#ifndef AUGTRACE_BPF_CALLER_H
#define AUGTRACE_BPF_CALLER_H

#include "capture.h"
#include "check_notes.h"

#ifdef WITHOUT_BTF

#define caller_take(lane, thread, plan) ((void)0)

#else

#include "caller_limits.h"

#pragma clang attribute push(__attribute__((preserve_access_index)), apply_to = record)

/* A struct of two words before Linux 6.3, and of one since. The bytes are the same. */
struct cred___capable {
	struct {
		u64 val;
	} cap_effective;
};

struct mount___numbered {
	int mnt_id;
};

struct pid_namespace___reaper {
	struct task_struct *child_reaper;
};

struct nsproxy___network {
	struct net___numbered {
		struct {
			unsigned int inum;
		} ns;
	} * net_ns;
};

struct file___opened {
	unsigned int f_flags;
	s64 f_pos;
};

#pragma clang attribute pop

#define ALL_USERS 0xffffffff

INLINE void caller_note_ids(struct caller *caller, u64 cred)
{
	u64 groups = KREAD(cred, cred, group_info), users = KREAD(cred, cred, user_ns);
	u64 count = KREAD(group_info, groups, ngroups);
	u32 ranges = KREAD(user_namespace, users, uid_map.nr_extents);

	caller->capabilities = kernel_word(cred + KOFFSET(cred___capable, cap_effective), 0);
	caller->uid = KREAD(cred, cred, fsuid.val);
	caller->gid = KREAD(cred, cred, fsgid.val);
	caller->real_uid = KREAD(cred, cred, uid.val);
	caller->group_count = count;
	if (count)
		KCOPY(caller->groups, AT_MOST(count, CALLER_GROUPS_MAX) * sizeof(u32), group_info,
		      groups, gid);
	caller->users[0] = (struct id_range){ 0, ranges > CALLER_RANGES_MAX ? ALL_USERS : 0 };
	caller->users[1] = (struct id_range){ 0 };
	if (ranges - 1 < CALLER_RANGES_MAX)
		caller->users[0] =
			(struct id_range){ KREAD(user_namespace, users,
						 uid_map.extent[0].lower_first),
					   KREAD(user_namespace, users, uid_map.extent[0].count) };
	if (ranges == CALLER_RANGES_MAX)
		caller->users[1] =
			(struct id_range){ KREAD(user_namespace, users,
						 uid_map.extent[1].lower_first),
					   KREAD(user_namespace, users, uid_map.extent[1].count) };
}

INLINE void caller_note_place(struct caller *caller, u64 task)
{
	u64 fs = KREAD(task_struct, task, fs), pid = KREAD(task_struct, task, thread_pid);
	u64 root = KREAD(fs_struct, fs, root.dentry);
	u64 namespace = KREAD(upid, pid_number(pid, KREAD(pid, pid, level)), ns);

	caller->root_inode = KREAD(inode, KREAD(dentry, root, d_inode), i_ino);
	caller->root_mount =
		KREAD(mount___numbered, mount_of(KREAD(fs_struct, fs, root.mnt)), mnt_id);
	caller->network =
		KREAD(net___numbered,
		      KREAD(nsproxy___network, KREAD(task_struct, task, nsproxy), net_ns), ns.inum);
	caller->witnesses[0] = task_visible_id(task_parent(task));
	caller->witnesses[1] =
		task_visible_id(KREAD(pid_namespace___reaper, namespace, child_reaper));
}

INLINE void caller_note_file(struct caller *caller, u64 file)
{
	u64 inode = KREAD(file, file, f_inode);

	caller->position = KREAD(file___opened, file, f_pos);
	caller->file_flags = KREAD(file___opened, file, f_flags);
	caller->inode = KREAD(inode, inode, i_ino);
	caller->device = KREAD(super_block, KREAD(inode, inode, i_sb), s_dev);
}

GLOBAL int caller_describe(u32 lane_index, u32 error, u32 fd, u32 plan_flags)
{
	struct lane *lane = array_at(&lanes, lane_index);
	u64 task = current_task(), file;
	struct caller *caller;
	struct chunk *chunk;

	if (!settings.why || !lane)
		return 0;
	file = task_file(task_at(task), fd);
	/* A busy server gets this error all the time, from sockets and pipes. */
	if (error == EAGAIN && !(plan_flags & (PLAN_FORKS | PLAN_LOCKS)))
		return 0;
	chunk = lane_end(lane);
	chunk_label(chunk, CHUNK_CALLER, PHASE_EXIT, 0, sizeof(*caller));
	caller = (void *)(chunk + 1);
	caller_note_ids(caller, KREAD(task_struct, task, cred));
	caller_note_place(caller, task);
	caller_note_file(caller, file);
	limits_note(caller->limits, task, error, plan_flags);
	host_keep((void *)lane, sizeof(*caller));
	return 0;
}

GLOBAL int checks_take(u32 lane_index, u32 slot, u64 entered)
{
	const struct check_notes *notes = array_at(&check_notes, slot);
	struct lane *lane = array_at(&lanes, lane_index);
	struct chunk *chunk;

	if (!settings.checks || !lane || !notes || notes->entered != entered ||
	    !(notes->checks.granted | notes->checks.lacking | notes->checks.landlock_refused |
	      notes->checks.message[0]))
		return 0;
	chunk = lane_end(lane);
	chunk_label(chunk, CHUNK_CHECKS, PHASE_EXIT, 0, __builtin_offsetof(struct checks, message));
	*(struct checks *)(chunk + 1) = notes->checks;
	/* What follows the message's end may be left from another call. */
	if (notes->checks.message[0])
		chunk->size += bpf_probe_read_kernel_str(((struct checks *)(chunk + 1))->message,
							 sizeof(notes->checks.message),
							 notes->checks.message) &
			       0x7f;
	host_keep((void *)lane, chunk->size);
	return 0;
}

/* At exit, while the record in the lane is still small. */
INLINE void caller_take(struct lane *lane, const struct thread *thread, const struct plan *plan)
{
	const struct record_call *call = &thread->call;

	if (settings.checks && call->entered)
		checks_take(lane->batch.lane, call->slot, call->entered);
	if (settings.why && call_error(call))
		caller_describe(lane->batch.lane, call_error(call), call->args[0], plan->flags);
}

#endif

#endif
