/*
 * The plan interpreter. BPF runs it in the hooks; user space runs the same code on the calls that
 * were already blocked at the attach. Whoever includes this defines struct host and the functions
 * declared below.
 */
#ifndef AUGTRACE_INTERPRETER_H
#define AUGTRACE_INTERPRETER_H

#include "plan.h"

struct host;

/* Returns 0, or a negative number on a fault. */
HOT_INLINE long host_read(struct host *host, void *to, u32 size, u64 address);
/* Like bpf_probe_read_user_str(): always writes a NUL, and counts it in the result. */
HOT_INLINE long host_read_string(struct host *host, void *to, u32 size, u64 address);
/* Keeps the chunk that machine_act() was given room for. */
HOT_INLINE void host_keep(struct host *host, u32 size);
/* Keeps a CHUNK_FD for an open fd or own_file. Returns a socket's family, 0, or an FD_ below. */
HOT_INLINE int host_name_fd(struct host *host, s32 fd);
/* Keeps a CHUNK_PID, if the thread is in another pid namespace. */
HOT_INLINE void host_name_pid(struct host *host, s32 pid, enum phase phase);

#ifdef __bpf__
/* Returns false if they cannot be read. Only a call's exit asks, so user space needs none. */
HOT_INLINE bool current_blocked_signals(u64 *set);
/* Only ptrace asks, which does not block. */
HOT_INLINE u32 tracee_word_size(u32 tid);
/* Keeps a CHUNK_INTERFACE. Returns 0, or FD_UNFINISHED. An index of 0 asks for all of them. */
HOT_INLINE int host_name_interface(struct host *host, u32 fd, u32 index);
#else
#define current_blocked_signals(set) false
#define tracee_word_size(tid) 0
#define host_name_interface(host, fd, index) 0
#endif

/* The same step must be run again. */
#define FD_UNFINISHED (-1)
/* It is no socket, and what is read from it are records. */
#define FD_OF_RECORDS 0x100
#define FD_OF_NETLINK 16

HOT_INLINE bool fd_carries_records(int status)
{
	return status == FD_OF_RECORDS || status == FD_OF_NETLINK;
}

HOT_INLINE void chunk_label(struct chunk *chunk, u8 kind, u8 phase, u64 key, u32 size)
{
	chunk->key = key;
	chunk->size = size;
	chunk->kind = kind;
	chunk->phase = phase;
	chunk->flags = 0;
}

/* A loop may meet one bad page many times, and notes it once. */
HOT_INLINE void machine_fault(struct host *host, struct machine *machine, struct chunk *chunk,
			      u64 address)
{
	u64 page = address - address % SMALLEST_PAGE;

	if (machine->faulted && machine->bad_page == page)
		return;
	machine->faulted = true;
	machine->bad_page = page;
	chunk_label(chunk, CHUNK_FAULT, machine->phase, page, 0);
	host_keep(host, 0);
}

/* Copies the next piece of `total` bytes, or of a string. Returns true after the last one. */
HOT_INLINE bool machine_copy(struct host *host, struct machine *machine, struct chunk *chunk,
			     u64 address, u32 total, bool is_string)
{
	u64 size = AT_MOST(total - machine->progress, CHUNK_MAX);
	bool has_ended = false;
	u64 to_page_end;
	long result;

	address += machine->progress;
	if (is_string) {
		result = host_read_string(host, chunk + 1, size + 1, address);
		has_ended = result > 0 && (u64)result <= size;
		if (has_ended)
			size = result;
	} else {
		result = host_read(host, chunk + 1, size, address);
	}
	/* The fault may lie further on, so go a page at a time until it is found. */
	if (result < 0) {
		to_page_end = SMALLEST_PAGE - address % SMALLEST_PAGE;
		size = AT_MOST(size < to_page_end ? size : to_page_end, SMALLEST_PAGE);
		result = host_read(host, chunk + 1, size, address);
	}
	if (result < 0) {
		machine_fault(host, machine, chunk, address);
		return true;
	}
	chunk_label(chunk, CHUNK_MEMORY, machine->phase, address, size);
	if (machine->progress) {
		chunk->flags = CHUNK_CONTINUES;
		machine->in_pieces = true;
	}
	host_keep(host, size);
	machine->progress += size;
	return has_ended || machine->progress == total;
}

/* A path that cannot be read yet may turn out to be relative. */
HOT_INLINE bool needs_own_file(struct host *host, struct machine *machine, const struct step *step,
			       u64 path, u64 directory, char *first)
{
	if (!machine->names_fds || (machine->has_directory && (s32)step->x >= OWN_DIRECTORY) ||
	    (step->b != NO_REGISTER && (s32)directory != OWN_DIRECTORY_ARGUMENT))
		return false;
	return step->a == NO_REGISTER || machine->progress ||
	       (path && (host_read(host, first, 1, path + step->y) < 0 || *first != '/'));
}

HOT_INLINE void keep_count(struct host *host, const struct machine *machine, struct chunk *chunk,
			   u64 address, u64 count)
{
	chunk_label(chunk, CHUNK_COUNT, machine->phase, address, sizeof(count));
	*(u64 *)(chunk + 1) = count;
	host_keep(host, sizeof(count));
}

/* Runs a step that needs only the registers. Returns false, having done nothing, for any other. */
HOT_INLINE bool machine_compute(struct machine *machine, const struct step *step)
{
	u64 a = machine->reg[step->a % REGISTERS], b = machine->reg[step->b % REGISTERS];
	u64 *to = &machine->reg[step->to % REGISTERS];
	u32 next = machine->pc + 1;

	switch (step->op) {
	case OP_BITS:
		*to = (a >> (step->x & 63)) & step->y;
		break;
	case OP_LINEAR:
		*to = a * step->x + step->y;
		break;
	case OP_SUBTRACT:
		*to = a - b;
		break;
	case OP_MIN:
		if (step->b == NO_REGISTER)
			b = step->y;
		*to = a < b ? a : b;
		break;
	case OP_JUMP:
		next = step->x;
		break;
	case OP_JUMP_IF_EQUAL:
		next = a == step->y ? step->x : next;
		break;
	case OP_JUMP_IF_BELOW:
		next = a < step->y ? step->x : next;
		break;
	default:
		return false;
	}
	machine->pc = next;
	return true;
}

/*
 * Runs any other step, and returns false at the end of the plan. `chunk` has room for a header and
 * CHUNK_MAX + 1 bytes.
 */
HOT_INLINE bool machine_act(struct host *host, struct machine *machine, const struct step *step,
			    struct chunk *chunk)
{
	u64 a = machine->reg[step->a % REGISTERS];
	u64 b = step->b == NO_REGISTER ? ~0ULL : machine->reg[step->b % REGISTERS];
	u64 *to = &machine->reg[step->to % REGISTERS];
	u64 size = step->x;
	int family;

	switch (step->op & ~OP_LAST) {
	case OP_COPY_DATA:
		if (machine->has_records && size < RECORDS_SIZE_MAX)
			size = RECORDS_SIZE_MAX;
		__attribute__((fallthrough));
	case OP_COPY:
	case OP_STRING:
		if (size > b)
			size = b;
		if (step->to && size > *to)
			size = *to;
		if (a && size &&
		    !machine_copy(host, machine, chunk, a + step->y, size,
				  (step->op & ~OP_LAST) == OP_STRING))
			return true;
		break;
	case OP_LOAD:
		*to = 0;
		machine->load_faulted =
			a && host_read(host, to, AT_MOST(step->x, sizeof(*to)), a + step->y) < 0;
		if (machine->load_faulted)
			machine_fault(host, machine, chunk, a + step->y);
		break;
	case OP_FD:
		family = machine->names_fds && (s32)a >= 0 ? host_name_fd(host, (s32)a) : 0;
		if (family == FD_UNFINISHED)
			return true;
		machine->has_records |= fd_carries_records(family);
		*to = family & ~FD_OF_RECORDS;
		break;
	case OP_OWN_FILE:
		if (!needs_own_file(host, machine, step, a, b, (char *)chunk))
			break;
		if (host_name_fd(host, (s32)step->x) == FD_UNFINISHED)
			return true;
		machine->has_directory = true;
		break;
	case OP_COUNT:
		if (!machine->load_faulted)
			keep_count(host, machine, chunk, a, b);
		break;
	case OP_SIGNAL_MASK:
		if (!current_blocked_signals((u64 *)(chunk + 1)))
			break;
		chunk_label(chunk, CHUNK_SIGNAL_MASK, machine->phase, 0, sizeof(u64));
		host_keep(host, sizeof(u64));
		break;
	case OP_PID:
		host_name_pid(host, (s32)a, machine->phase);
		break;
	case OP_INTERFACE:
		if ((step->a == NO_REGISTER || a) &&
		    host_name_interface(host, b, step->a == NO_REGISTER ? 0 : a) == FD_UNFINISHED)
			return true;
		break;
	case OP_WORD_SIZE:
		*to = tracee_word_size(a);
		break;
	case OP_DROP:
		machine->dropped = true;
		return false;
	default:
		return false;
	}
	machine->pc++;
	machine->progress = 0;
	return !(step->op & OP_LAST);
}

HOT_INLINE bool machine_step(struct host *host, struct machine *machine, const struct step *step,
			     struct chunk *chunk)
{
	return machine_compute(machine, step) || machine_act(host, machine, step, chunk);
}

HOT_INLINE void machine_start(struct machine *machine, const struct record_call *call,
			      u32 first_step, enum phase phase)
{
	for (int i = 0; i < CALL_REGISTERS; i++)
		machine->reg[i] = call->args[i];
	machine->reg[REGISTER_RET] = call->ret;
	machine->pc = first_step;
	machine->progress = 0;
	machine->phase = phase;
	machine->names_fds = true;
	machine->faulted = false;
	machine->load_faulted = false;
	machine->in_pieces = false;
	machine->dropped = false;
	machine->has_directory = false;
	machine->has_records = call->head.flags & CALL_RECORDS;
}

#endif
