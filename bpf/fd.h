/*
 * Describes an fd as it is at this moment. Nothing is cached: no cheap test would show that a
 * parent directory was renamed or a mount moved.
 */
#ifndef AUGTRACE_BPF_FD_H
#define AUGTRACE_BPF_FD_H

#include "fd_socket.h"
#include "interpreter.h"
#include "lanes.h"

#define SOCKFS_MAGIC 0x534f434b
#define NSFS_MAGIC 0x6e736673
#define NAME_MAX 255
#define PATH_MAX 4096
#define COMPONENTS_PER_STEP 16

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

INLINE u64 task_file(u64 task, u32 fd)
{
	u64 table = KREAD(files_struct, KREAD(task_struct, task, files), fdt);

	if (fd >= KREAD(fdtable, table, max_fds))
		return 0;
	return kernel_word(KREAD(fdtable, table, fd), fd);
}

/* Names are aligned to a word and usually short, and a helper call would cost more than the copy.
 */
INLINE bool name_copy(u8 *to, u64 name, u64 length)
{
#ifdef DIRECT_LOADS
	if (length <= 2 * sizeof(u64)) {
		KERNEL_WORDS(words, name, 2);

		((u64 *)to)[0] = words[0];
		((u64 *)to)[1] = words[1];
		return true;
	}
#endif
	return !bpf_probe_read_kernel(to, length, (void *)name);
}

INLINE bool walk_is_at_root(const struct path_walk *walk)
{
	return walk->dentry == walk->root_dentry && walk->mount == walk->root_mount;
}

/* Goes out of a mount if the walk is at its root, and then up by one directory. */
GLOBAL int path_climb(u32 lane_index)
{
	struct lane *lane = array_at(&lanes, lane_index);
	struct fd_chunk *chunk;
	u64 dentry, parent, sequence, length, at;
	struct path_walk *walk;

	if (!lane)
		return FD_DONE;
	chunk = lane_end(lane);
	walk = &lane->walk;
	at = walk->length;
	if (walk_is_at_root(walk))
		return fd_keep(lane, chunk, at);
	if (walk->dentry == KREAD(mount, walk->mount, mnt.mnt_root)) {
		parent = KREAD(mount, walk->mount, mnt_parent);
		if (parent == walk->mount)
			return fd_keep(lane, chunk, at);
		walk->dentry = KREAD(mount, walk->mount, mnt_mountpoint);
		walk->mount = parent;
		if (walk_is_at_root(walk) || walk->dentry == KREAD(mount, parent, mnt.mnt_root))
			return FD_UNFINISHED;
	}

	dentry = walk->dentry;
	sequence = KREAD(dentry, dentry, d_seq.seqcount.sequence);
	barrier();
	parent = KREAD(dentry, dentry, d_parent);
	length = KREAD(dentry, dentry, d_name.len);
	/* A directory that was moved out of its bind mount has no way to the root either. */
	if (at > PATH_MAX || length > NAME_MAX || parent == dentry) {
		chunk->info.flags |= FD_CUT;
		return fd_keep(lane, chunk, at);
	}
	at = AT_MOST(at, PATH_MAX);
	length = AT_MOST(length, NAME_MAX);
	if (!name_copy(chunk->rest + at, KREAD(dentry, dentry, d_name.name), length))
		return FD_DONE;
	barrier();
	/* A rename is under way: read this component again. */
	if (sequence & 1 || sequence != KREAD(dentry, dentry, d_seq.seqcount.sequence))
		return FD_UNFINISHED;
	chunk->rest[at + length] = '\0';
	walk->length = at + length + 1;
	walk->dentry = parent;
	return walk_is_at_root(walk) ? fd_keep(lane, chunk, walk->length) : FD_UNFINISHED;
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

INLINE int fd_begin(struct lane *lane, u32 lane_index, u32 fd)
{
	struct fd_chunk *chunk = lane_end(lane);
	u64 file, dentry, mount, fs;
	struct path_walk *walk;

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
		return describe_pseudo_file(lane_index, file);
	}
	return FD_UNFINISHED;
}

/* Takes the description of an fd a stretch further; the machine's progress says if it has begun. */
GLOBAL int fd_describe(u32 lane_index, u32 fd)
{
	struct lane *lane = array_at(&lanes, lane_index);
	int status = FD_UNFINISHED;

	if (!lane)
		return FD_DONE;
	if (!lane->machine.progress++)
		status = fd_begin(lane, lane_index, fd);
#pragma nounroll
	for (int i = 0; i < COMPONENTS_PER_STEP && status == FD_UNFINISHED; i++)
		status = path_climb(lane_index);
	return status;
}

#endif
