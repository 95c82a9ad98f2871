/*
 * Describes an fd as it is at this moment. Nothing is cached: no cheap test would show that a
 * parent directory was renamed or a mount moved.
 */
#ifndef AUGTRACE_BPF_FD_H
#define AUGTRACE_BPF_FD_H

#include "fd_socket.h"
#include "interpreter.h"
#include "lanes.h"
#include "task.h"

#define SOCKFS_MAGIC 0x534f434b
#define NSFS_MAGIC 0x6e736673
#define NAME_MAX 255
#define PATH_MAX 4096
#define ROUNDS_PER_STEP 16

/* What the functions here return, besides FD_UNFINISHED and a socket's family. */
#define FD_DONE 0

struct fd_chunk {
	struct chunk head;
	struct fd_info info;
	u8 rest[];
};

/* The lane's end does not move until the description is whole. */
INLINE int fd_keep(struct lane *lane, struct fd_chunk *chunk, u32 rest)
{
	chunk->head.size = sizeof(chunk->info) + rest;
	lane->end += sizeof(chunk->head) + RECORD_ALIGN(chunk->head.size);
	return FD_DONE;
}

INLINE u64 task_file(const struct task_struct *task, u32 fd)
{
	const struct fdtable *table = KGET(KGET(task, files), fdt);

	if (fd >= KGET(table, max_fds))
		return 0;
	return kernel_word((u64)KGET(table, fd), fd);
}

#ifdef DIRECT_LOADS

/* How far a walk goes with its state in registers, which the call of a helper would take away. */
#define QUICK_ROUNDS 12

/* A short name is kept in the dentry, with its NUL. Returns false for any other. */
INLINE bool name_copy_quickly(u64 *to, const struct dentry *dentry, u64 length)
{
	const u8 *kept = KHAS(dentry, d_iname) ? dentry->d_iname : dentry->d_shortname.string;
	const u8 *name = KGET(dentry, d_name.name);

	/* Or clang would load through `name`, whose type the verifier does not know. */
	barrier_var(name);
	if (unlikely(name != kept || length >= sizeof(dentry->d_iname)))
		return false;
	barrier_var(kept);
	KGET_WORDS(words, kept, 4);

	to[0] = words[0];
	if (length < sizeof(u64))
		return true;
	to[1] = words[1];
	if (length < 2 * sizeof(u64))
		return true;
	to[2] = words[2];
	to[3] = words[3];
	return true;
}

#else

#define QUICK_ROUNDS 0
#define name_copy_quickly(to, dentry, length) false

#endif

INLINE int path_keep(struct lane *lane, u64 end, u16 flags)
{
	struct fd_chunk *chunk = lane_end(lane);

	chunk->info.flags |= flags;
	return fd_keep(lane, chunk, end - lane->end - sizeof(*chunk));
}

/*
 * Each round goes out of a mount, or up by one directory. A quick climb leaves to a slow one
 * whatever is unusual.
 */
INLINE int path_climb(struct lane *lane, const struct dentry *dentry, const struct mount *mount,
		      u64 at, bool is_quick)
{
	const struct dentry *mount_root = KGET(mount, mnt.mnt_root);
	struct path_walk *walk = &lane->walk;

#pragma nounroll
	for (int round = 0; round < (is_quick ? QUICK_ROUNDS : 1); round++) {
		const struct dentry *parent;
		u64 sequence, length;

		/* It changes nothing, but lets the verifier merge the paths of a round. */
		at &= LANE_SIZE - 1;
		if ((u64)dentry == walk->root_dentry && (u64)mount == walk->root_mount)
			return path_keep(lane, at, 0);
		if (dentry == mount_root) {
			const struct mount *outer = KGET(mount, mnt_parent);

			if (outer == mount)
				return path_keep(lane, at, 0);
			dentry = KGET(mount, mnt_mountpoint);
			mount = outer;
			mount_root = KGET(mount, mnt.mnt_root);
			continue;
		}
		sequence = KGET(dentry, d_seq.seqcount.sequence);
		parent = KGET(dentry, d_parent);
		length = KGET(dentry, d_name.len);
		/* A directory that was moved out of its bind mount has no way to the root either.
		 */
		if (!is_quick && (at > lane->end + sizeof(struct fd_chunk) + PATH_MAX ||
				  length > NAME_MAX || parent == dentry))
			return path_keep(lane, at, FD_CUT);
		if (parent == dentry ||
		    !name_copy_quickly((void *)(lane->data + at), dentry, length)) {
			if (is_quick)
				break;
			length = AT_MOST(length, NAME_MAX);
			if (bpf_probe_read_kernel(lane->data + at, length,
						  KGET(dentry, d_name.name)))
				return FD_DONE;
			lane->data[at + length] = '\0';
		}
		barrier();
		/* A rename is under way: read this component again. */
		if (unlikely((sequence & ~1ULL) != KGET(dentry, d_seq.seqcount.sequence)))
			break;
		at += length + 1;
		dentry = parent;
	}
	walk->dentry = (u64)dentry;
	walk->mount = (u64)mount;
	walk->at = at;
	return FD_UNFINISHED;
}

GLOBAL int path_climb_slowly(u32 lane_index)
{
	struct lane *lane = array_at(&lanes, lane_index);

	if (!lane)
		return FD_DONE;
	return path_climb(lane, KCAST(dentry, lane->walk.dentry), KCAST(mount, lane->walk.mount),
			  lane->walk.at, false);
}

/* Pipes, sockets, anonymous inodes and the like: files that are their own parent. */
GLOBAL int describe_pseudo_file(u32 lane_index, u64 file)
{
	struct lane *lane = array_at(&lanes, lane_index);
	struct fd_chunk *chunk;
	u64 dentry = KREAD(file, file, f_path.dentry), inode = KREAD(file, file, f_inode);
	u64 name = KREAD(dentry, dentry, d_name.name), sock;
	long length;

	if (!lane)
		return FD_DONE;
	chunk = lane_end(lane);
	chunk->info.magic = KREAD(super_block, KREAD(inode, inode, i_sb), s_magic);
	chunk->info.inode = KREAD(inode, inode, i_ino);
	if (chunk->info.magic == SOCKFS_MAGIC) {
		sock = KREAD(socket, KREAD(file, file, private_data), sk);
		if (sock) {
			chunk->info.kind = FD_SOCKET;
			fd_keep(lane, chunk, describe_socket(sock, (void *)chunk->rest));
			return ((struct fd_socket *)chunk->rest)->family;
		}
	}
	/* A file opened by handle may not know its directory. It has no name to show. */
	if (!KREAD(dentry_operations, KREAD(dentry, dentry, d_op), d_dname))
		return FD_DONE;
	if (chunk->info.magic == NSFS_MAGIC)
		name = KREAD(proc_ns_operations,
			     KREAD(ns_common, KREAD(inode, inode, i_private), ops), name);
	chunk->info.kind = FD_PSEUDO;
	length = bpf_probe_read_kernel_str(chunk->rest, NAME_MAX + 1, (void *)name);
	return fd_keep(lane, chunk, length > 0 ? length - 1 : 0);
}

#define mount_of(vfsmount) ((const u8 *)(vfsmount)-KOFFSET(mount, mnt))

GLOBAL int fd_begin(u32 lane_index, u32 fd, u64 task_address, u32 phase)
{
	const struct task_struct *task = task_at(task_address);
	const struct fs_struct *fs = KGET(task, fs);
	u64 address = task_file(task, fd);
	struct lane *lane = array_at(&lanes, lane_index);
	const struct dentry *dentry;
	const struct mount *mount;
	const struct file *file;
	struct fd_chunk *chunk;

	if (!lane || !address)
		return FD_DONE;
	lane->walk.root_dentry = (u64)KGET(fs, root.dentry);
	lane->walk.root_mount = (u64)mount_of(KGET(fs, root.mnt));
	chunk = lane_end(lane);
	chunk_label(&chunk->head, CHUNK_FD, phase, fd, 0);
	chunk->info = (struct fd_info){ .kind = FD_PATH };

	file = KCAST(file, address);
	dentry = KGET(file, f_path.dentry);
	mount = KCAST(mount, mount_of(KGET(file, f_path.mnt)));
	if (dentry != KGET(dentry, d_parent)) {
		if (!KGET(dentry, d_hash.pprev))
			chunk->info.flags = FD_DELETED;
	} else if (dentry != KGET(mount, mnt.mnt_root)) {
		return describe_pseudo_file(lane_index, address);
	}
	return path_climb(lane, dentry, mount, lane->end + sizeof(*chunk), true);
}

GLOBAL int fd_continue(u32 lane_index)
{
	int status = FD_UNFINISHED;

#pragma nounroll
	for (int i = 0; i < ROUNDS_PER_STEP && status == FD_UNFINISHED; i++)
		status = path_climb_slowly(lane_index);
	return status;
}

/* Takes the description of an fd a stretch further; the machine's progress says if it has begun. */
INLINE int fd_describe(struct lane *lane, u32 lane_index, u32 fd)
{
	if (lane->machine.progress++)
		return fd_continue(lane_index);
	return fd_begin(lane_index, fd, lane->task, lane->machine.phase);
}

#endif
