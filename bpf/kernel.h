/* The kernel structures that we read. libbpf moves each field to where the running kernel has it.
 */
#ifndef AUGTRACE_BPF_KERNEL_H
#define AUGTRACE_BPF_KERNEL_H

#include "base.h"

#include <bpf/bpf_core_read.h>

#pragma clang attribute push(__attribute__((preserve_access_index)), apply_to = record)

struct hlist_node {
	struct hlist_node *next;
};

struct hlist_head {
	struct hlist_node *first;
};

struct upid {
	int nr;
	void *ns;
};

struct pid {
	unsigned int level;
	struct hlist_head tasks[1];
	struct upid numbers[1];
};

struct thread_info {
	unsigned long flags;
	u32 status;
};

typedef struct {
	unsigned long sig[1];
} sigset_t;

struct sigpending {
	sigset_t signal;
};

struct seccomp {
	int mode;
	struct {
		int counter;
	} filter_count;
	struct seccomp_filter *filter;
};

struct signal_struct {
	struct {
		int counter;
	} live;
	int group_exit_code;
	unsigned int flags;
	struct task_struct *group_exec_task;
	/* The name of group_exec_task before Linux 5.17. */
	struct task_struct *group_exit_task;
};

struct mm_struct {
	unsigned long start_code, end_code, start_stack, env_end;
	struct file *exe_file;
	/* The mappings: the first before Linux 6.1, and then the second. */
	struct vm_area_struct *mmap;
	struct maple_tree {
		void *ma_root;
	} mm_mt;
};

struct maple_range_64 {
	unsigned long pivot[1];
	void *slot[1];
};

struct maple_arange_64 {
	void *slot[1];
};

struct vm_area_struct {
	unsigned long vm_start, vm_end;
	struct vm_area_struct *vm_next;
	struct file *vm_file;
};

struct task_struct {
	struct thread_info thread_info;
	void *stack;
	unsigned int flags, ptrace;
	struct mm_struct *mm;
	int exit_code;
	int pid, tgid;
	struct task_struct *real_parent, *group_leader;
	struct pid *thread_pid;
	struct hlist_node pid_links[1];
	int *clear_child_tid;
	unsigned long nvcsw;
	u64 start_time;
	const struct cred *real_cred, *cred;
	char comm[16];
	struct fs_struct *fs;
	struct files_struct *files;
	struct nsproxy *nsproxy;
	struct signal_struct *signal;
	sigset_t blocked;
	struct sigpending pending;
	struct seccomp seccomp;
};

typedef struct {
	u32 val;
} kuid_t;

typedef struct {
	u32 val;
} kgid_t;

struct uid_gid_extent {
	u32 first, lower_first, count;
};

struct user_namespace {
	struct uid_gid_map {
		u32 nr_extents;
		struct uid_gid_extent extent[2], *forward;
	} uid_map;
};

struct group_info {
	int ngroups;
	kgid_t gid[];
};

struct cred {
	kuid_t uid, fsuid;
	kgid_t fsgid;
	struct user_namespace *user_ns;
	struct group_info *group_info;
};

struct fdtable {
	unsigned int max_fds;
	struct file **fd;
};

struct files_struct {
	struct fdtable *fdt;
};

struct vfsmount {
	struct dentry *mnt_root;
};

struct mount {
	struct mount *mnt_parent;
	struct dentry *mnt_mountpoint;
	struct vfsmount mnt;
};

struct path {
	struct vfsmount *mnt;
	struct dentry *dentry;
};

struct fs_struct {
	struct path root, pwd;
};

struct super_block {
	unsigned long s_magic;
	u32 s_dev;
};

struct eventfd_ctx {
	u64 count;
	unsigned int flags;
	int id;
};

struct inode {
	u16 i_mode;
	u32 i_rdev;
	struct super_block *i_sb;
	unsigned long i_ino;
	void *i_private;
};

struct proc_inode {
	struct pid *pid;
	struct inode vfs_inode;
};

struct file {
	struct path f_path;
	struct inode *f_inode;
	void *private_data;
};

struct backing_file {
	struct path user_path;
};

struct qstr {
	u32 len;
	const unsigned char *name;
};

struct dentry_operations {
	void *d_dname;
};

struct dentry {
	struct {
		struct {
			unsigned int sequence;
		} seqcount;
	} d_seq;
	struct {
		void *pprev;
	} d_hash;
	struct dentry *d_parent;
	struct inode *d_inode;
	struct qstr d_name;
	const struct dentry_operations *d_op;
	struct super_block *d_sb;
	/* Where a short name is kept: the first before Linux 6.14, and then the second. */
	unsigned char d_iname[32];
	union shortname_store {
		unsigned char string[32];
	} d_shortname;
};

struct proc_ns_operations {
	const char *name;
};

struct ns_common {
	const struct proc_ns_operations *ops;
};

struct proto {
	char name[32];
};

struct in6_addr {
	u8 bytes[16];
};

struct sock_common {
	u32 skc_daddr, skc_rcv_saddr;
	u16 skc_dport, skc_num;
	unsigned short skc_family;
	struct proto *skc_prot;
	struct {
		struct net *net;
	} skc_net;
	struct in6_addr skc_v6_daddr, skc_v6_rcv_saddr;
};

struct sock {
	struct sock_common __sk_common;
	u16 sk_type, sk_protocol;
	long sk_rcvtimeo, sk_sndtimeo;
	struct socket *sk_socket;
};

struct inet_sock {
	u16 inet_sport;
};

struct socket {
	struct file *file;
	struct sock *sk;
};

struct unix_address {
	int len;
	struct {
		u16 family;
	} name[];
};

struct unix_sock {
	struct unix_address *addr;
	struct sock *peer;
};

struct netlink_sock {
	u32 portid;
};

/* Only its size is used: the layout is fixed by each architecture's ABI. */
struct pt_regs {
	unsigned long unused;
};

#pragma clang attribute pop

#define KOFFSET(type, field) __builtin_preserve_field_info(((struct type *)0)->field, 0)

#ifdef DIRECT_LOADS

#include "casts.h"

static void *(*const kernel_cast)(const void *object, u32 type_id) = (void *)CAST_STAND_IN;

/*
 * Since Linux 6.2 a program may load from any address that it casts to a kernel type, and gets 0 on
 * a fault. That is several times faster than a helper. struct pt_regs serves as the type for all,
 * since it is nothing but numbers: so the verifier never has a pointer to track.
 */
#define KERNEL_WORDS(name, address, count) \
	const volatile u64 *name = kernel_cast((void *)(address), TYPE_STAND_IN + CAST_TO_pt_regs)

/*
 * The verifier knows the type of a pointer from KCAST(), and of those that KGET() loads through it.
 * The hot path uses these two, since each cast costs the program half of its registers.
 */
#define KCAST(type, address) \
	((const struct type *)kernel_cast((void *)(address), TYPE_STAND_IN + CAST_TO_##type))
#define KGET(pointer, field) READ_ONCE((pointer)->field)
#define KGET_WORDS(name, address, count) const volatile u64 *name = (const void *)(address)

INLINE u64 kernel_number(u64 address, u32 size)
{
	KERNEL_WORDS(word, address, 1);

	if (size == sizeof(u16))
		return *(const volatile u16 *)word;
	return size == sizeof(u32) ? *(const volatile u32 *)word : *word;
}

INLINE void kernel_copy_words(u64 *to, u64 address, u32 count)
{
	KERNEL_WORDS(words, address, count);

	for (u32 i = 0; i < count; i++)
		to[i] = words[i];
}

#else

/* Declares an array with the words at an address. */
#define KERNEL_WORDS(name, address, count) \
	u64 name[count]; \
	bpf_probe_read_kernel(name, sizeof(name), (void *)(address))

#define KCAST(type, address) ((const struct type *)(address))
#define KGET(pointer, field) \
	((typeof((pointer)->field))kernel_number((u64) & (pointer)->field, \
						 sizeof(typeof((pointer)->field)[1])))
#define KGET_WORDS KERNEL_WORDS

INLINE u64 kernel_number(u64 address, u32 size)
{
	u64 number = 0;

	bpf_probe_read_kernel(&number, size, (void *)address);
	return number;
}

/* Not by way of the stack, of which a chain of calls has 512 bytes in all. */
INLINE void kernel_copy_words(u64 *to, u64 address, u32 count)
{
	bpf_probe_read_kernel(to, count * sizeof(u64), (void *)address);
}

#endif

/* KREAD(dentry, pointer, d_name.len) reads a field, and gives 0 on a fault. */
#define KREAD(type, pointer, field) \
	kernel_number((u64)(pointer) + KOFFSET(type, field), \
		      sizeof(typeof(((struct type *)0)->field)[1]))
#define kernel_word(address, index) kernel_number((address) + (index) * sizeof(u64), sizeof(u64))
#define KOWNER(type, pointer, field) ((pointer)-KOFFSET(type, field))
#define KHAS(type, field) bpf_core_field_exists(((struct type *)0)->field)
#define KCOPY(to, size, type, pointer, field) \
	bpf_probe_read_kernel(to, size, (void *)((pointer) + KOFFSET(type, field)))

#endif
