/*
 * What lies beyond syscalls. An operation, a fault and a kernel graph are each a struct
 * record_call. Their chunks here are of PHASE_EXIT and key 0.
 */
#ifndef AUGTRACE_SPAN_RECORDS_H
#define AUGTRACE_SPAN_RECORDS_H

#include "record.h"

/* An operation's `number` is its opcode, or this if nothing tells what was completed. */
#define OPCODE_UNKNOWN 127
#define OPCODES 128

enum { SQE_FIXED_FILE = 1 << 0, SQE_BUFFER_SELECT = 1 << 5, SQE_SKIP_SUCCESS = 1 << 6 };
enum { CQE_BUFFER = 1 << 0, CQE_MORE = 1 << 1, CQE_NOTIFICATION = 1 << 3 };

/* A CHUNK_OPERATION. It is the first chunk of a RECORD_SUBMISSION and of a RECORD_OPERATION. */
struct operation {
	u64 user_data;
	/* The kernel's addresses, which the join clears. A completion may lack the first. */
	u64 request, ring;
	u32 completion_flags;
	u8 flags;
	/* The file that it opens or closes is in the ring's own table, and has no fd. */
	u8 is_direct;
	/* Its submission left a record, and the completion has that one's header. */
	u8 was_submitted;
	/* No further completion is to come, whatever its flags say. */
	u8 is_last;
};

/* A fault's `args`. Its file is an OWN_GIVEN_FILE. */
enum { FAULT_ADDRESS, FAULT_OFFSET, FAULT_FLAGS };

enum fault_flag {
	FAULT_MAJOR = 1 << 0,
	/* The kernel touched the page, in a call. */
	FAULT_IN_KERNEL = 1 << 1,
	/* Its mapping was seen, so without a file it is anonymous. */
	FAULT_MAPPING_KNOWN = 1 << 2,
	/* Its frames are a stack that was asked for, and not only the place of the instruction. */
	FAULT_HAS_STACK = 1 << 3,
};

enum disk_flag {
	DISK_OF_JOURNAL = 1 << 0,
	/* No request: the thread has waited for that commit. It never gets past src/causes. */
	DISK_COMMIT_AWAITED = 1 << 1,
	/* A journal's request, which counts only once a traced thread has waited for it. */
	DISK_FOREIGN = 1 << 2,
	/* Requests that came before this one are missing from the list. */
	DISK_LIST_CUT = 1 << 3,
};

/* Its bytes, before they reach the device or after, are to be made durable. */
#define DISK_FLUSHES 0x100

/* A CHUNK_DISK is a list of these. */
struct disk_request {
	/* The second is 0 if it was not seen, as for a flush. */
	u64 queued, issued, completed;
	u32 bytes;
	/* The kernel's enum req_op, and perhaps DISK_FLUSHES. */
	u16 operation;
	u16 flags;
	/* It need not end in a NUL. */
	char device[32];
};

struct record_disk {
	struct record head;
	struct record_task task;
	/* When a journal's commit began, which tells it from others; or 0. */
	u64 commit;
	struct disk_request request;
};

/* A process that ran before the trace, for a timeline of the whole machine. */
struct record_process {
	struct record head;
	struct record_task task;
};

enum result_kind {
	RETURNS_UNKNOWN,
	RETURNS_NOTHING,
	RETURNS_BYTE,
	RETURNS_INT,
	RETURNS_LONG,
	RETURNS_POINTER
};

/* In the cookie of a hook, beside its enum result_kind. */
#define GRAPH_ROOT 0x80

/* A graph lists its calls in the order in which they began. */
struct graph_call {
	/* In a CHUNK_RAW_GRAPH. In a CHUNK_GRAPH it is 0, and a name follows, with padding. */
	u64 address;
	/* The second is 0 if its return was not seen. */
	u64 began, ended;
	s64 result;
	/* The index of its caller, while it is being built. */
	u16 caller;
	u8 depth;
	u8 result_kind;
	u32 name_size;
};

#define GRAPH_CALLS_MAX 800
#define GRAPH_DEPTH_MAX 14
/* Threads in later slots have no graphs. */
#define GRAPH_THREADS_MAX 512

/* Both chunks begin with this. */
struct graph_header {
	u32 count;
	/* The calls that found no room, or ~0 if the thread has none at all. */
	u32 omitted;
};

/* What the hooks on kernel functions keep for a slot, or for a CPU's tasks that have none. */
struct graph_notes {
	/* They tell the call or the root. */
	u64 task, entered;
	/* The innermost open call's index plus one; and how many more are open that are not kept.
	 */
	u32 open, hidden;
	struct graph_header header;
	struct graph_call calls[GRAPH_CALLS_MAX];
};

#endif
