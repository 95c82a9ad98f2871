/*
 * Describes an fd as it is at this moment. Nothing is cached: no cheap test would show that a
 * parent directory was renamed or a mount moved.
 */
#ifndef AUGTRACE_BPF_FD_H
#define AUGTRACE_BPF_FD_H

#include "fd_socket.h"
#include "interpreter.h"
#include "maps.h"

#define SOCKFS_MAGIC 0x534f434b
#define NSFS_MAGIC 0x6e736673
#define NAME_MAX 255
#define PATH_MAX 4096
#define COMPONENTS_PER_STEP 16

enum fd_progress { FD_DONE, FD_WALKING };

struct fd_chunk {
	struct chunk head;
	struct fd_info info;
	u8 rest[];
};

/* The caller's chunk: the lane's end does not move until the description is whole. */
INLINE struct fd_chunk *fd_chunk_of(struct lane *lane)
{
	u64 end = lane->end;

	barrier_var(end);
	return end <= LANE_FULL ? (void *)(lane->data + end) : NULL;
}

INLINE int fd_keep(struct lane *lane, struct fd_chunk *chunk, u32 rest)
{
	chunk->head.size = sizeof(chunk->info) + rest;
	lane->end += sizeof(chunk->head) + RECORD_ALIGN(chunk->head.size);
	return FD_DONE;
}

INLINE u64 task_file(u64 task, u32 fd)
{
	u64 table = KREAD(files_struct, KREAD(task_struct, task, files), fdt);

	if (fd >= KREAD(fdtable, table, max_fds))
		return 0;
	/* Any structure that is a single pointer will do to load an entry of the table. */
	return KREAD(hlist_head, kernel_address(KREAD(fdtable, table, fd)) + fd * sizeof(u64),
		     first);
}

/* Goes up by one directory, or out of one mount. */
GLOBAL int path_climb(u32 lane_index)
{
	struct lane *lane = array_at(&lanes, lane_index);
	struct fd_chunk *chunk = lane ? fd_chunk_of(lane) : NULL;
	struct path_walk *walk;
	u64 dentry, parent, sequence, length, at;

	if (!chunk)
		return FD_DONE;
	walk = &lane->walk;
	dentry = walk->dentry;
	at = walk->length;
	if (dentry == walk->root_dentry && walk->mount == walk->root_mount)
		return fd_keep(lane, chunk, at);
	if (dentry == KREAD(mount, walk->mount, mnt.mnt_root)) {
		parent = KREAD(mount, walk->mount, mnt_parent);
		if (parent == walk->mount)
			return fd_keep(lane, chunk, at);
		walk->dentry = KREAD(mount, walk->mount, mnt_mountpoint);
		walk->mount = parent;
		return FD_WALKING;
	}

	sequence = KREAD(dentry, dentry, d_seq.seqcount.sequence);
	barrier();
	parent = KREAD(dentry, dentry, d_parent);
	length = KREAD(dentry, dentry, d_name.len);
	barrier_var(at);
	barrier_var(length);
	/* A directory that was moved out of its bind mount has no way to the root either. */
	if (at > PATH_MAX || length > NAME_MAX || parent == dentry) {
		chunk->info.flags |= FD_CUT;
		return fd_keep(lane, chunk, at);
	}
	if (bpf_probe_read_kernel(chunk->rest + at, length,
				  (void *)KREAD(dentry, dentry, d_name.name)))
		return FD_DONE;
	/* A rename is under way: read this component again. */
	if (sequence & 1 || sequence != KREAD(dentry, dentry, d_seq.seqcount.sequence))
		return FD_WALKING;
	chunk->rest[at + length] = '\0';
	walk->length = at + length + 1;
	walk->dentry = parent;
	return FD_WALKING;
}

/* Pipes, sockets, anonymous inodes and the like: files that are their own parent. */
GLOBAL int describe_pseudo_file(u32 lane_index, u64 file)
{
	struct lane *lane = array_at(&lanes, lane_index);
	struct fd_chunk *chunk = lane ? fd_chunk_of(lane) : NULL;
	u64 dentry = KREAD(file, file, f_path.dentry), inode = KREAD(file, file, f_inode);
	u64 name = KREAD(dentry, dentry, d_name.name), sock;
	long length;

	if (!chunk)
		return FD_DONE;
	chunk->info.magic = KREAD(super_block, KREAD(inode, inode, i_sb), s_magic);
	chunk->info.inode = KREAD(inode, inode, i_ino);
	if (chunk->info.magic == SOCKFS_MAGIC) {
		sock = KREAD(socket, KREAD(file, file, private_data), sk);
		if (sock) {
			chunk->info.kind = FD_SOCKET;
			return fd_keep(lane, chunk, describe_socket(sock, (void *)chunk->rest));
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

GLOBAL int fd_begin(u32 lane_index, u32 fd)
{
	struct lane *lane = array_at(&lanes, lane_index);
	struct fd_chunk *chunk = lane ? fd_chunk_of(lane) : NULL;
	u64 file, dentry, mount, fs;
	struct path_walk *walk;

	if (!chunk)
		return FD_DONE;
	file = task_file(lane->task, fd);
	if (!file)
		return FD_DONE;
	chunk_label(&chunk->head, CHUNK_FD, lane->machine.phase, fd, 0);
	chunk->info = (struct fd_info){ .kind = FD_PATH };

	walk = &lane->walk;
	fs = KREAD(task_struct, lane->task, fs);
	walk->dentry = dentry = KREAD(file, file, f_path.dentry);
	walk->mount = mount = KOWNER(mount, KREAD(file, file, f_path.mnt), mnt);
	walk->root_dentry = KREAD(fs_struct, fs, root.dentry);
	walk->root_mount = KOWNER(mount, KREAD(fs_struct, fs, root.mnt), mnt);
	walk->length = 0;

	if (dentry != KREAD(dentry, dentry, d_parent)) {
		if (!KREAD(dentry, dentry, d_hash.pprev))
			chunk->info.flags = FD_DELETED;
	} else if (dentry != KREAD(mount, mount, mnt.mnt_root)) {
		return describe_pseudo_file(lane_index, kernel_address(file));
	}
	return FD_WALKING;
}

/* Takes the description of an fd a stretch further; the machine's progress says if it has begun. */
GLOBAL int fd_describe(u32 lane_index, u32 fd)
{
	struct lane *lane = array_at(&lanes, lane_index);

	if (!lane || (!lane->machine.progress++ && fd_begin(lane_index, fd) == FD_DONE))
		return FD_DONE;
#pragma nounroll
	for (int i = 0; i < COMPONENTS_PER_STEP; i++)
		if (path_climb(lane_index) == FD_DONE)
			return FD_DONE;
	return FD_WALKING;
}

#endif
