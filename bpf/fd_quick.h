/* Copies the usual path with no call, which would take most of the program's registers away. */
#ifndef AUGTRACE_BPF_FD_QUICK_H
#define AUGTRACE_BPF_FD_QUICK_H

#include "kernel.h"
#include "state.h"

#ifdef DIRECT_LOADS

#define QUICK_ROUNDS 16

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

/* Where a walk stops within a mount. */
INLINE u64 walk_top(const struct path_walk *walk, const struct mount *mount)
{
	return (u64)mount == walk->root_mount ? walk->root_dentry : (u64)KGET(mount, mnt.mnt_root);
}

/*
 * Returns where the components end in the lane, or 0 if the walk is long or meets anything unusual.
 * One that begins outside the root may climb out of its mount, but then finds no end.
 */
INLINE u64 path_copy_quickly(struct lane *lane, const struct dentry *dentry,
			     const struct mount *mount, u64 at)
{
	const struct path_walk *walk = &lane->walk;
	u64 top = walk_top(walk, mount);

#pragma nounroll
	for (int round = 0; round < QUICK_ROUNDS; round++) {
		u32 sequence, length;

		/* It changes nothing, but lets the verifier merge the paths of a round. */
		at &= LANE_SIZE - 1;
		if ((u64)dentry == top) {
			const struct mount *inner = mount;

			if ((u64)inner == walk->root_mount)
				return at;
			mount = KGET(inner, mnt_parent);
			if (mount == inner)
				return at;
			dentry = KGET(inner, mnt_mountpoint);
			top = walk_top(walk, mount);
			continue;
		}
		sequence = KGET(dentry, d_seq.seqcount.sequence);
		length = KGET(dentry, d_name.len);
		if (!name_copy_quickly((void *)(lane->data + at), dentry, length))
			return 0;
		at += length + 1;
		const struct dentry *parent = KGET(dentry, d_parent);

		if (unlikely((sequence & ~1U) != KGET(dentry, d_seq.seqcount.sequence)))
			return 0;
		dentry = parent;
	}
	return 0;
}

#else

#define name_copy_quickly(to, dentry, length) false
#define path_copy_quickly(lane, dentry, mount, at) 0

#endif

#endif
