/* Names network interfaces as they are at this moment, in the namespace that a call works in. */
#ifndef AUGTRACE_BPF_INTERFACES_H
#define AUGTRACE_BPF_INTERFACES_H

#include "fd.h"

#pragma clang attribute push(__attribute__((preserve_access_index)), apply_to = record)

struct list_head {
	struct list_head *next;
};

struct net {
	struct list_head dev_base_head;
	struct hlist_head *dev_index_head;
};

struct net_device {
	char name[INTERFACE_NAME_SIZE];
	int ifindex;
	struct list_head dev_list;
	struct hlist_node index_hlist;
	struct {
		struct net *net;
	} nd_net;
};

struct nsproxy {
	struct net *net_ns;
};

#pragma clang attribute pop

#define INDEX_BUCKETS 256

/* A socket stays in the namespace that it was made in, wherever its thread goes. */
INLINE u64 network_of(u64 task, u32 fd)
{
	u64 file = task_file(task_at(task), fd), inode = KREAD(file, file, f_inode);

	if (!file || KREAD(super_block, KREAD(inode, inode, i_sb), s_magic) != SOCKFS_MAGIC)
		return KREAD(nsproxy, KREAD(task_struct, task, nsproxy), net_ns);
	return KREAD(sock, KREAD(socket, KREAD(file, file, private_data), sk),
		     __sk_common.skc_net.net);
}

/*
 * Looks at one device: the next of all if `index` is 0, and else the next with that hash. The lists
 * are read without their lock, so a walk ends at whatever is no device of this namespace.
 */
GLOBAL int interface_describe(u32 lane_index, u32 fd, u32 index)
{
	struct lane *lane = array_at(&lanes, lane_index);
	u64 net, device, *node;
	struct chunk *chunk;
	u32 found;

	if (!lane || !KHAS(net_device, nd_net.net))
		return FD_DONE;
	net = network_of(lane->task, fd);
	node = &lane->machine.reg[REGISTER_SPARE];
	if (!lane->machine.progress)
		*node = index ? kernel_word(KREAD(net, net, dev_index_head),
					    index % INDEX_BUCKETS) :
				KREAD(net, net, dev_base_head.next);
	device = index ? KOWNER(net_device, *node, index_hlist) :
			 KOWNER(net_device, *node, dev_list);
	if (!net || !*node || KREAD(net_device, device, nd_net.net) != net ||
	    lane->machine.progress++ == INTERFACES_MAX)
		return FD_DONE;
	*node = kernel_word(*node, 0);
	found = KREAD(net_device, device, ifindex);
	if (index && found != index)
		return FD_UNFINISHED;
	chunk = lane_end(lane);
	chunk_label(chunk, CHUNK_INTERFACE, lane->machine.phase, found, INTERFACE_NAME_SIZE);
	if (!KCOPY(chunk + 1, INTERFACE_NAME_SIZE, net_device, device, name))
		lane->end += sizeof(*chunk) + INTERFACE_NAME_SIZE;
	return index ? FD_DONE : FD_UNFINISHED;
}

#endif
