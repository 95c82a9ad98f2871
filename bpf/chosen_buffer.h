/* Finds the buffer that the kernel chose for an operation of an io_uring. */
#ifndef AUGTRACE_BPF_CHOSEN_BUFFER_H
#define AUGTRACE_BPF_CHOSEN_BUFFER_H

#include "kernel.h"
#include "maps.h"

#pragma clang attribute push(__attribute__((preserve_access_index)), apply_to = record)

/* Each of these two lies at the start of its request. */
struct io_rw {
	u64 addr;
};

struct io_sr_msg {
	void *buf;
};

struct io_kiocb___receiving {
	struct io_async_msghdr {
		struct msghdr {
			struct iov_iter {
				void *ubuf;
			} msg_iter;
		} msg;
	} * async_data;
};

struct io_ring_ctx___providing {
	struct {
		void *xa_head;
	} io_bl_xa;
};

struct xa_node___of_groups {
	u8 shift;
	void *slots[1];
};

struct io_buffer_list {
	void *buf_ring;
	u16 bgid, head, mask, flags;
};

#pragma clang attribute pop

/* An entry of a ring of buffers is its address, and then a word with its id at this bit. */
#define BUFFER_ID_SHIFT 32
#define GROUP_IS_INCREMENTAL 2
#define GROUP_LEVELS 3
#define BUFFERS_SEARCHED 32

/* The kernel keeps the groups in a tree of 64 branches, and marks a node by its address. */
INLINE u64 group_of(u64 ring, u16 id)
{
	u64 entry = KREAD(io_ring_ctx___providing, ring, io_bl_xa.xa_head);

#pragma nounroll
	for (int level = 0; level < GROUP_LEVELS && (entry & 3) == 2; level++) {
		u8 shift = kernel_word(entry - 2 + KOFFSET(xa_node___of_groups, shift), 0);

		entry = kernel_word(entry - 2 + KOFFSET(xa_node___of_groups, slots),
				    id >> (shift & 63) & 63);
	}
	return KREAD(io_buffer_list, entry, bgid) == id ? entry : 0;
}

/* It is among the last to have been taken. Returns 0 if it is not found. */
GLOBAL u64 buffer_in_group(u64 ring, u32 group_id, u32 id)
{
	u64 group, head, mask, entries;

	if (!settings.operations || !KHAS(io_buffer_list, flags))
		return 0;
	group = group_of(ring, group_id);
	head = KREAD(io_buffer_list, group, head);
	mask = KREAD(io_buffer_list, group, mask);
	entries = KREAD(io_buffer_list, group, buf_ring);
	if (!mask || KREAD(io_buffer_list, group, flags) & GROUP_IS_INCREMENTAL)
		return 0;
#pragma nounroll
	for (int i = 1; i <= BUFFERS_SEARCHED; i++)
		if ((u16)(kernel_word(entries, 2 * ((head - i) & mask) + 1) >> BUFFER_ID_SHIFT) ==
		    id)
			return kernel_word(entries, 2 * ((head - i) & mask));
	return 0;
}

/* From Linux 6.10 the request forgets it, and its message does too once the request has ended. */
INLINE u64 buffer_of_receive(u64 request, u64 ring, u32 group, u32 id)
{
	return KREAD(io_sr_msg, request, buf) ?:
	       KREAD(io_async_msghdr, KREAD(io_kiocb___receiving, request, async_data), msg.msg_iter.ubuf) ?:
	       buffer_in_group(ring, group, id);
}

#endif
