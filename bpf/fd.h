/*
 * Describes an fd as it is at this moment. Nothing is cached: no cheap test would show that a
 * parent directory was renamed or a mount moved.
 */
#ifndef AUGTRACE_BPF_FD_H
#define AUGTRACE_BPF_FD_H

#include "fd_details.h"
#include "fd_quick.h"
#include "fd_socket.h"
#include "interpreter.h"
#include "lanes.h"
#include "own_files.h"
#include "task.h"

#define SOCKFS_MAGIC 0x534f434b
#define ANON_INODE_FS_MAGIC 0x09041934
#define NSFS_MAGIC 0x6e736673
#define NAME_MAX 255
#define PATH_MAX 4096
#define ROUNDS_PER_STEP 16

/* What the functions here return, besides those of interpreter.h and a socket's family. */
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

INLINE bool walk_is_at_root(const struct path_walk *walk)
{
	return walk->dentry == walk->root_dentry && walk->mount == walk->root_mount;
}

/* Goes out of a mount if the walk is at its root, and otherwise up by one directory. */
GLOBAL int path_climb(u32 lane_index)
{
	struct lane *lane = array_at(&lanes, lane_index);
	const struct dentry *dentry, *parent;
	const struct mount *mount;
	u64 sequence, length, at;
	struct fd_chunk *chunk;
	struct path_walk *walk;

	if (!lane)
		return FD_DONE;
	chunk = lane_end(lane);
	walk = &lane->walk;
	if (walk_is_at_root(walk))
		return fd_keep(lane, chunk, walk->length);
	mount = KCAST(mount, walk->mount);
	if (walk->dentry == (u64)KGET(mount, mnt.mnt_root)) {
		walk->dentry = (u64)KGET(mount, mnt_mountpoint);
		walk->mount = (u64)KGET(mount, mnt_parent);
		return walk->mount == (u64)mount ? fd_keep(lane, chunk, walk->length) :
						   FD_UNFINISHED;
	}

	dentry = KCAST(dentry, walk->dentry);
	sequence = KGET(dentry, d_seq.seqcount.sequence);
	parent = KGET(dentry, d_parent);
	length = KGET(dentry, d_name.len);
	/* A directory that was moved out of its bind mount has no way to the root either. */
	if (walk->length > PATH_MAX || length > NAME_MAX || parent == dentry) {
		chunk->info.flags |= FD_CUT;
		return fd_keep(lane, chunk, walk->length);
	}
	at = AT_MOST(walk->length, PATH_MAX);
	length = AT_MOST(length, NAME_MAX);
	if (!(settings.quick_paths &&
	      name_copy_quickly((void *)(chunk->rest + at), dentry, length)) &&
	    bpf_probe_read_kernel(chunk->rest + at, length, KGET(dentry, d_name.name)))
		return FD_DONE;
	/* A rename is under way: read this component again. */
	if ((sequence & ~1ULL) != KGET(dentry, d_seq.seqcount.sequence))
		return FD_UNFINISHED;
	chunk->rest[at + length] = '\0';
	walk->length = at + length + 1;
	walk->dentry = (u64)parent;
	return FD_UNFINISHED;
}

#define NAME_START(a, b, c, d) ((u32)NAME_WORD(a, b, c, d, 0, 0, 0, 0))

/* The anonymous inodes that beautifiers/io/records.c knows. An eventfd is not told from an epoll.
 */
INLINE bool is_file_of_records(u32 name)
{
	return name == NAME_START('i', 'n', 'o', 't') || name == NAME_START('[', 'f', 'a', 'n') ||
	       name == NAME_START('[', 's', 'i', 'g') || name == NAME_START('[', 't', 'i', 'm') ||
	       name == NAME_START('[', 'e', 'v', 'e') || name == NAME_START('[', 'u', 's', 'e');
}

/* Pipes, sockets, anonymous inodes and the like: files that are their own parent. */
GLOBAL int describe_pseudo_file(u32 lane_index, u64 file)
{
	struct lane *lane = array_at(&lanes, lane_index);
	struct fd_chunk *chunk;
	u64 dentry = KREAD(file, file, f_path.dentry), inode = KREAD(file, file, f_inode);
	u64 name = KREAD(dentry, dentry, d_name.name), state_size = 0, sock;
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
	if (settings.fd_details &&
	    describe_state((void *)chunk->rest, file, chunk->info.magic, name)) {
		chunk->info.flags = FD_HAS_STATE;
		state_size = sizeof(struct fd_state);
	}
	length = bpf_probe_read_kernel_str(chunk->rest + state_size, NAME_MAX + 1, (void *)name);
	fd_keep(lane, chunk, state_size + (length > 0 ? length - 1 : 0));
	if (chunk->info.magic == ANON_INODE_FS_MAGIC &&
	    is_file_of_records(*(const u32 *)(chunk->rest + state_size)))
		return FD_OF_RECORDS;
	return FD_DONE;
}

#define mount_of(vfsmount) ((const u8 *)(vfsmount)-KOFFSET(mount, mnt))

/* `fd` may also be an enum own_file. */
GLOBAL int fd_start(u32 lane_index, u32 fd, u64 task_address, enum phase phase, u32 with_device)
{
	const struct task_struct *task = task_at(task_address);
	const struct fs_struct *fs = KGET(task, fs);
	u64 address = unlikely((s32)fd < 0) ? own_file(task_address, fd) : task_file(task, fd), end;
	struct lane *lane = array_at(&lanes, lane_index);
	const struct dentry *dentry;
	const struct mount *mount;
	const struct file *file;
	struct fd_chunk *chunk;

	if (!lane)
		return FD_DONE;
	if (unlikely(fd == (u32)OWN_GIVEN_FILE))
		address = lane->given_file;
	if (!address)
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
	if (unlikely(with_device) && (s32)fd >= 0)
		describe_device(&chunk->info, address);
	lane->walk.dentry = (u64)dentry;
	lane->walk.mount = (u64)mount;
	lane->walk.length = 0;
	if (!settings.quick_paths)
		return FD_UNFINISHED;
	end = path_copy_quickly(lane, dentry, mount, lane->end + sizeof(*chunk));
	return end ? fd_keep(lane, lane_end(lane), end - lane->end - sizeof(*chunk)) :
		     FD_UNFINISHED;
}

/* An ioctl's meaning depends on the device, and its plan is never a short pass. */
#define fd_begin(lane_index, fd, task, phase) fd_start(lane_index, fd, task, phase, true)

GLOBAL int fd_continue(u32 lane_index)
{
	int status = FD_UNFINISHED;

#pragma nounroll
	for (int i = 0; i < ROUNDS_PER_STEP && status == FD_UNFINISHED; i++)
		status = path_climb(lane_index);
	return status;
}

#define FILE_STEPS_MAX 160

/* Keeps the whole name of a struct file, under this key. */
GLOBAL int file_describe(u32 lane_index, u64 file, u32 key)
{
	struct lane *lane = array_at(&lanes, lane_index);
	struct chunk *chunk;
	int status;

	if (!lane)
		return 0;
	chunk = lane_end(lane);
	lane->given_file = file;
	status = fd_start(lane_index, OWN_GIVEN_FILE, current_task(), PHASE_ENTRY, false);
	chunk->key = key;
#pragma nounroll
	for (int i = 0; i < FILE_STEPS_MAX / ROUNDS_PER_STEP && status == FD_UNFINISHED; i++)
		status = fd_continue(lane_index);
	return 0;
}

/* Takes the description of an fd a stretch further; the machine's progress says if it has begun. */
INLINE int fd_describe(struct lane *lane, u32 lane_index, u32 fd)
{
	if (lane->machine.progress++)
		return fd_continue(lane_index);
	return fd_begin(lane_index, fd, lane->task, lane->machine.phase);
}

#endif
