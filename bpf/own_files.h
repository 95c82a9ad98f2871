/* Finds the files that a process has without an fd: its working directory, program and loader. */
#ifndef AUGTRACE_BPF_OWN_FILES_H
#define AUGTRACE_BPF_OWN_FILES_H

#include "stack_chunks.h"
#include "task.h"

#ifdef __TARGET_ARCH_x86
#define SAVED_PC X86_SAVED_PC
#else
#define SAVED_PC ARM64_SAVED_PC
#endif

#define OVERLAYFS_MAGIC 0x794c7630

/* A pointer to a node of a maple tree has the node's type in its low bits. */
#define maple_node(pointer) ((pointer) & ~255ULL)
#define maple_type(pointer) ((pointer) >> 3 & 15)
enum { MAPLE_LEAF = 1, MAPLE_BRANCH_WITH_GAPS = 3 };
#define MAPLE_SLOTS_MAX 16

/* A program that has not yet run has about a dozen mappings. */
#define NEW_MAPPINGS_MAX 64
#define NEW_TREE_DEPTH_MAX 3

/* Of a file, fd_begin() needs only the path if that is in a directory. */
#define file_around(path) KOWNER(file, path, f_path)

/* Each pivot is the last address of its slot. The last slot has none. */
GLOBAL u64 maple_child(u64 pointer, u64 address)
{
	u64 pivots, slots, i = 0;

	/* The verifier checks a global function even where nothing calls it. */
	if (!KHAS(mm_struct, mm_mt))
		return 0;
	pivots = maple_node(pointer) + KOFFSET(maple_range_64, pivot);
	slots = maple_node(pointer) + (maple_type(pointer) == MAPLE_BRANCH_WITH_GAPS ?
					       KOFFSET(maple_arange_64, slot) :
					       KOFFSET(maple_range_64, slot));
#pragma nounroll
	while (i < MAPLE_SLOTS_MAX && pivots + i * sizeof(u64) < slots && kernel_word(pivots, i) &&
	       kernel_word(pivots, i) < address)
		i++;
	return kernel_word(slots, i);
}

/* Linux keeps the mappings in a maple tree since 6.1, and in a list before. */
INLINE u64 new_mapping_at(u64 mm, u64 address)
{
	u64 at;

	if (!KHAS(mm_struct, mm_mt)) {
		at = KREAD(mm_struct, mm, mmap);
#pragma nounroll
		for (int i = 0; i < NEW_MAPPINGS_MAX; i++) {
			if (KREAD(vm_area_struct, at, vm_end) > address)
				return at;
			at = KREAD(vm_area_struct, at, vm_next);
		}
		return 0;
	}
	at = KREAD(mm_struct, mm, mm_mt.ma_root);
	for (int i = 0; i < NEW_TREE_DEPTH_MAX; i++) {
		if (maple_type(at) == MAPLE_LEAF)
			return maple_child(at, address);
		at = maple_child(at, address);
	}
	return 0;
}

/*
 * overlayfs maps a file of one of its layers, and keeps the path that the process knows after it.
 * The flag that marks such a file has moved between kernels, so this looks at the path itself.
 */
INLINE u64 file_as_opened(u64 file)
{
	u64 dentry;

	if (!KHAS(backing_file, user_path))
		return file;
	dentry = KREAD(backing_file, file, user_path.dentry);
	if (KREAD(super_block, KREAD(dentry, dentry, d_sb), s_magic) != OVERLAYFS_MAGIC)
		return file;
	return file_around(file + KOFFSET(backing_file, user_path));
}

/* At the end of an execve, the thread is about to run the loader, if the program has one. */
INLINE u64 loader_file(u64 task, u64 mm)
{
	u64 pc = kernel_word(task_registers(task_at(task)), SAVED_PC);
	u64 mapping = new_mapping_at(mm, pc), file = KREAD(vm_area_struct, mapping, vm_file);

	if (!file || KREAD(vm_area_struct, mapping, vm_start) > pc ||
	    (pc >= KREAD(mm_struct, mm, start_code) && pc < KREAD(mm_struct, mm, end_code)))
		return 0;
	return file_as_opened(file);
}

/* Returns the address of a struct file, or 0. */
GLOBAL u64 own_file(u64 task, enum own_file which)
{
	u64 mm = KREAD(task_struct, task, mm);

	if (which == OWN_PROGRAM)
		return KREAD(mm_struct, mm, exe_file);
	if (which == OWN_LOADER)
		return loader_file(task, mm);
	return file_around(KREAD(task_struct, task, fs) + KOFFSET(fs_struct, pwd));
}

#endif
