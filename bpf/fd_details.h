/* What few traces need to know of an fd: its device and file system, or the state behind it. */
#ifndef AUGTRACE_BPF_FD_DETAILS_H
#define AUGTRACE_BPF_FD_DETAILS_H

#include "task.h"

#define S_IFMT 0170000
#define S_IFCHR 0020000
#define S_IFBLK 0060000
#define PID_FS_MAGIC 0x50494446
#define EFD_SEMAPHORE 1

/* The first eight bytes of an anonymous inode's name. */
#define NAME_WORD(a, b, c, d, e, f, g, h) \
	((a) | (b) << 8 | (c) << 16 | (u64)(d) << 24 | (u64)(e) << 32 | (u64)(f) << 40 | \
	 (u64)(g) << 48 | (u64)(h) << 56)
#define EVENTFD_NAME NAME_WORD('[', 'e', 'v', 'e', 'n', 't', 'f', 'd')
#define SIGNALFD_NAME NAME_WORD('[', 's', 'i', 'g', 'n', 'a', 'l', 'f')
#define PIDFD_NAME NAME_WORD('[', 'p', 'i', 'd', 'f', 'd', ']', '\0')

INLINE void describe_device(struct fd_info *info, u64 file)
{
	u64 inode = KREAD(file, file, f_inode), type = KREAD(inode, inode, i_mode) & S_IFMT;

	info->magic = KREAD(super_block, KREAD(inode, inode, i_sb), s_magic);
	if (type != S_IFCHR && type != S_IFBLK)
		return;
	info->flags |= type == S_IFCHR ? FD_CHARACTER_DEVICE : FD_BLOCK_DEVICE;
	info->inode = KREAD(inode, inode, i_rdev);
}

/* A process that has been reaped keeps its numbers, but they may be another's by now. */
INLINE s64 pidfd_target(u64 pid)
{
	return KREAD(pid, pid, tasks[0].first) ? (s64)pid_visible_id(pid) : -1;
}

/* Returns false for a file that has none. */
INLINE bool describe_state(struct fd_state *state, u64 file, u32 magic, u64 name)
{
	u64 context = KREAD(file, file, private_data), word = kernel_word(name, 0);

	*state = (struct fd_state){ 0 };
	if (magic == PID_FS_MAGIC || word == PIDFD_NAME) {
		if (magic == PID_FS_MAGIC)
			context = KREAD(inode, KREAD(file, file, f_inode), i_private);
		state->kind = STATE_PIDFD;
		state->number = pidfd_target(context);
	} else if (word == EVENTFD_NAME && KHAS(eventfd_ctx, id)) {
		state->kind = STATE_EVENTFD;
		state->number = KREAD(eventfd_ctx, context, count);
		state->id = KREAD(eventfd_ctx, context, id);
		state->is_semaphore = KREAD(eventfd_ctx, context, flags) & EFD_SEMAPHORE;
	} else if (word == SIGNALFD_NAME) {
		/* Its context is nothing but the set of signals that it does not take. */
		state->kind = STATE_SIGNALFD;
		state->number = ~kernel_word(context, 0);
	}
	return state->kind;
}

#endif
