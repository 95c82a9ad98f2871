/* Keeps what an operation's completion needs to know of its submission. */
#ifndef AUGTRACE_BPF_STARTED_OPERATIONS_H
#define AUGTRACE_BPF_STARTED_OPERATIONS_H

#include "maps.h"
#include "operation_plan.h"

/* A request, with 0; or for the further completions of one, its ring and its user data. */
struct operation_key {
	u64 owner, user_data;
};

struct started_operation {
	struct record_call call;
	struct operation operation;
	/* The kernel chooses the buffer, and the request then tells where it is. */
	u8 fills, shoots_again, is_selected;
	u16 group;
};

struct {
	__uint(type, BPF_MAP_TYPE_HASH);
	__uint(map_flags, BPF_F_NO_PREALLOC);
	__uint(max_entries, OPERATIONS_MAX);
	__type(key, struct operation_key);
	__type(value, struct started_operation);
} operations SEC(".maps");

/* A request takes the seat that its address gives, or goes to the hash if that is taken. */
struct seat {
	u64 request;
	struct started_operation started;
};

SHARED_ARRAY(operation_seats, struct seat, OPERATION_SEATS);

#ifdef DIRECT_LOADS

#define seat_of(request) \
	array_at(&operation_seats, ((request)*GOLDEN_RATIO >> 32) % OPERATION_SEATS)
#define seat_swap(seat, from, to) __sync_val_compare_and_swap(&(seat)->request, from, to)

#else

/* Linux 5.10 refuses a program that has such an instruction, even where it is never run. */
#define seat_of(request) NULL
#define seat_swap(seat, from, to) true

#endif

INLINE void started_keep(u64 request, const struct started_operation *started)
{
	struct seat *seat = seat_of(request);

	if (seat && (seat->request == request || !seat_swap(seat, 0, request)))
		seat->started = *started;
	else
		bpf_map_update_elem(&operations, &(struct operation_key){ .owner = request },
				    started, BPF_ANY);
}

INLINE const struct started_operation *started_find(const struct operation_key *key)
{
	const struct seat *seat = seat_of(key->owner);

	return seat && seat->request == key->owner ? &seat->started :
						     bpf_map_lookup_elem(&operations, key);
}

INLINE void started_forget(const struct operation_key *key)
{
	struct seat *seat = seat_of(key->owner);

	if (!seat || seat_swap(seat, key->owner, 0) != key->owner)
		bpf_map_delete_elem(&operations, key);
}

#endif
