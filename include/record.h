/*
 * Records: everything that a line says. BPF writes most of them, and the decoder reads nothing
 * else. All are little-endian, 8-byte aligned, and laid out alike on every architecture.
 * Recordings hold them, so their numbers and layouts are released: see docs/recordings.md.
 */
#ifndef AUGTRACE_RECORD_H
#define AUGTRACE_RECORD_H

#include "integers.h"

#define RECORD_ALIGN(size) (((size) + 7) & ~7u)
#define COMM_SIZE 16
#define CALL_REGISTERS 6
#define SMALLEST_PAGE 4096
/* Success, and every errno. */
#define RESULT_BITS 4096

enum record_type {
	RECORD_START = 1,
	RECORD_CALL,
	/* A struct record_call for a call that is still running. */
	RECORD_UNFINISHED,
	/* A struct record_call that only carries chunks ahead of its call. The join removes it. */
	RECORD_FRAGMENT,
	RECORD_SIGNAL,
	RECORD_EXIT,
	RECORD_LOST,
	RECORD_TRACEPOINT,
	/* Each of these is a struct record_description. */
	RECORD_AUGMENTER,
	RECORD_SYSCALLS,
	RECORD_FORMAT,
	RECORD_TALLY,
	/* A bare struct record: an --interval has passed, and its tallies came before this. */
	RECORD_INTERVAL,
	/* For the unwinder alone, in a form of its own. */
	RECORD_MAPPING,
	/* For --snapshot, a thread in no call: a struct record_call, with a thread_condition. */
	RECORD_THREAD,
	/* A struct record_switch, from switch_record.h. It is never a line. */
	RECORD_SWITCH,
	RECORD_GAP,
	RECORD_TRIGGER,
	RECORD_BIRTH,
	/* A bare struct record: the trace ends here, though its threads may run on. */
	RECORD_STOP,
	/* The rest are in span_records.h. An operation of an io_uring, and one that is pending. */
	RECORD_OPERATION,
	RECORD_SUBMISSION,
	RECORD_FAULT,
	RECORD_KERNEL_GRAPH,
	RECORD_DISK,
	RECORD_PROCESS,
};

struct record {
	/* With this header and the padding. */
	u32 size;
	u16 type;
	/* Their meaning depends on the type. */
	u16 flags;
	/* CLOCK_MONOTONIC; for a call, when it ended. Records are merged by it. */
	u64 time;
};

enum start_flag {
	/* A recording that lacks calls, by a filter or a trigger. */
	START_PARTIAL = 1 << 0,
	/* A recording of the flight recorder's windows. */
	START_TRIGGERED = 1 << 1,
	/* Calls have a CHUNK_FAULT for what could not be read. Those of the first release lack it.
	 */
	START_RECORDS_FAULTS = 1 << 2,
	/* Calls may have the chunks of cause_chunks.h. */
	START_EXPLAINS = 1 << 3,
	/* A call that used a capability says so. */
	START_SEES_CAPABILITIES = 1 << 4,
	/* Its tracepoints are all that fired on their CPUs. */
	START_WHOLE_MACHINE = 1 << 5,
	/* Calls may have a CHUNK_GRAPH. */
	START_HAS_GRAPHS = 1 << 6,
};

/* The first record. Its time is zero on the trace's own clock. */
struct record_start {
	struct record head;
	u64 wall_time;
	/* Seconds east of UTC. */
	s32 utc_offset;
	u32 string_limit;
	u32 native_abi;
	u32 reserved;
};

/* Ids are as the tracer's pid namespace sees them. comm need not end in a NUL. */
struct record_task {
	u32 pid, tid;
	char comm[COMM_SIZE];
};

enum call_flag {
	/* The entry hook did not run: the call began before the attach, was refused, or skipped. */
	CALL_ENTRY_UNSEEN = 1 << 0,
	/* The first that was seen of its thread, so it may have been sampled at the attach. */
	CALL_FIRST = 1 << 1,
	/* The call never returned, or its exit was not seen. */
	CALL_EXIT_UNSEEN = 1 << 2,
	/* seccomp raised SIGSYS or killed the thread, and left no result. */
	CALL_TRAPPED = 1 << 3,
	CALL_ARGS_UNKNOWN = 1 << 4,
	/* Some chunks have CHUNK_CONTINUES. The join merges them. */
	CALL_IN_PIECES = 1 << 5,
	/* A RECORD_UNFINISHED with the same id came before. */
	CALL_CONTINUED = 1 << 6,
	/* The capture stopped at its limit. */
	CALL_OVERSIZED = 1 << 7,
	/* A RECORD_TALLY counts it. */
	CALL_TALLIED = 1 << 8,
	/* The scheduler was watched throughout: without a CHUNK_WHY it never left its CPU. */
	CALL_WATCHED = 1 << 9,
	/* The result is that of a seccomp filter or its supervisor: the call did not run. */
	CALL_ANSWERED = 1 << 10,
	/* Before `entered`, it waited an unknown time for a seccomp supervisor. */
	CALL_HELD = 1 << 11,
	/* Its result looks like an error, and is none. */
	CALL_NEGATIVE_VALUE = 1 << 12,
	/* An execve after which the thread is no longer traced, for strace's -b. */
	CALL_DETACHED = 1 << 13,
	/* It has a CHUNK_INJECTED. */
	CALL_INJECTED = 1 << 14,
	/* One of its fds carries records: a netlink socket, or a file such as a signalfd. */
	CALL_RECORDS = 1 << 15,
	/* With any of these, the time from `entered` to the record's is not the call's duration. */
	CALL_UNTIMED = CALL_ENTRY_UNSEEN | CALL_EXIT_UNSEEN | CALL_HELD,
};

/* The nanoseconds that a call runs before it gets a RECORD_UNFINISHED. */
#define UNFINISHED_AFTER 1000000000ULL

/* Followed by chunks. */
struct record_call {
	struct record head;
	struct record_task task;
	/* 0 if it is not known. */
	u64 entered;
	u64 args[CALL_REGISTERS];
	s64 ret;
	s32 number;
	u16 abi;
	u16 cpu;
	/* Until the join: the thread's slot, and how many fragments left ahead of this record. */
	u16 slot;
	u16 fragments;
	/* Until the join: counts the slot's calls. After it: pairs unfinished with continued. */
	u32 id;
};

/* Whether chunks may follow a struct record_call, or a signal that is padded to its size. */
static inline int record_has_chunks(const struct record *record)
{
	const u64 types = 1 << RECORD_CALL | 1 << RECORD_UNFINISHED | 1 << RECORD_THREAD |
			  1 << RECORD_SIGNAL | 1 << RECORD_OPERATION | 1 << RECORD_SUBMISSION |
			  1 << RECORD_FAULT | 1 << RECORD_KERNEL_GRAPH;

	return record->type < 64 && types >> record->type & 1 &&
	       record->size >= sizeof(struct record_call);
}

/* Calls of one process that had one number, one result and durations in one bucket. */
struct record_tally {
	struct record head;
	/* The thread that made the first of them. */
	struct record_task task;
	u64 count, total, min, max;
	s32 number;
	u16 abi;
	/* 0 for success. */
	u16 error;
	/* See histogram.h. */
	u32 bucket;
	u32 reserved;
};

enum signal_flag {
	/* The kernel discarded the signal, as the program does not handle it. */
	SIGNAL_IGNORED = 1 << 0,
	/* The thread is in another pid namespace, to which the pid in its siginfo belongs. */
	SIGNAL_OTHER_NAMESPACE = 1 << 1,
	/* SIGTSTP, SIGTTIN or SIGTTOU without a handler, so that it stops the process. */
	SIGNAL_STOPS = 1 << 2,
};

/* The start of a siginfo, which is all that the kernel keeps of one. */
#define SIGINFO_KEPT 48

/* Chunks may follow, as far from its start as they are in a call's record. */
struct record_signal {
	struct record head;
	struct record_task task;
	/* In the layout of the kernel's own ABI. */
	u8 info[SIGINFO_KEPT];
	u32 cpu;
	/* With SIGNAL_OTHER_NAMESPACE: the sender's id in the trace, or 0 if that is not known. */
	u32 sender;
};

enum exit_flag {
	/* The thread ended because another thread of its process called execve. */
	EXIT_SUPERSEDED = 1 << 0,
	EXIT_STATUS_UNKNOWN = 1 << 1,
	/* No thread of its process is left. Threads that end together may each say so. */
	EXIT_ENDS_PROCESS = 1 << 2,
};

struct record_exit {
	struct record head;
	struct record_task task;
	/* As wait() reports it. */
	u32 status;
	u32 cpu;
};

/* It comes before a new process's first call, and is never a line. */
struct record_birth {
	struct record head;
	struct record_task task, parent;
	u64 forked;
};

/* Followed by the tracepoint's own record, which starts with the id of its format. */
struct record_tracepoint {
	struct record head;
	struct record_task task;
	u32 cpu;
	u32 size;
};

/*
 * Tells the decoder how to read later records. Followed by `size` bytes: the BTF of augmenter
 * `key`; BTF for the syscalls without a row; or a tracepoint's system, a NUL, and its format.
 */
struct record_description {
	struct record head;
	u32 key;
	u32 size;
};

static inline int record_is_description(const struct record *record)
{
	return record->type == RECORD_AUGMENTER || record->type == RECORD_SYSCALLS ||
	       record->type == RECORD_FORMAT;
}

/* The flight recorder did not show this many events. */
struct record_gap {
	struct record head;
	u64 events;
};

enum trigger_cause {
	/* augtrace got SIGUSR2. */
	TRIGGER_REQUEST,
	/* These fired on the next record. */
	TRIGGER_ERRNO,
	TRIGGER_DURATION,
	TRIGGER_CALL,
	TRIGGER_SIGNAL,
	TRIGGER_CAUSES,
};

struct record_trigger {
	struct record head;
	u32 cause;
	u32 reserved;
};

enum loss_reason {
	LOSS_RING,
	LOSS_QUEUE,
	/* The kernel did not run a hook. It counts these for untraced tasks too. */
	LOSS_SKIPPED,
	/* Threads past THREADS_MAX; `calls` counts the threads. */
	LOSS_THREADS,
	/* They were in a damaged part of a recording. */
	LOSS_DAMAGED,
	/* A recording breaks off here. It counts nothing, as nobody knows how much is missing. */
	LOSS_CUT,
	LOSS_REASONS,
};

struct record_lost {
	struct record head;
	u64 calls;
	/* Signals, exits and tracepoints. */
	u32 events;
	u32 reason;
};

/*
 * A call's chunks are a sparse copy of its process: pieces of memory by address, and fds by
 * number. The decoder follows pointers through them, and knows nothing of how they were chosen.
 */
enum chunk_kind {
	CHUNK_MEMORY = 1,
	/* A struct fd_info for `key`, which is an fd or an enum own_file, in 32 bits. */
	CHUNK_FD,
	/* A u64: how many entries the vector at `key` has; for OWN_PROGRAM, its arguments. */
	CHUNK_COUNT,
	/* A struct new_image. */
	CHUNK_IMAGE,
	/* What the augmenters attached, in the format of their header. */
	CHUNK_AUGMENTED,
	/* These have formats of their own, in why_chunks.h and stack_chunks.h. */
	CHUNK_WHY,
	CHUNK_KERNEL_STACK,
	CHUNK_KERNEL_NAME,
	CHUNK_USER_REGISTERS,
	CHUNK_USER_FRAMES,
	/* A u64: the signals that the thread blocks. */
	CHUNK_SIGNAL_MASK,
	/* Without bytes: the page of SMALLEST_PAGE bytes at `key` could not be read. */
	CHUNK_FAULT,
	/* A u64: the id in the trace, or 0 if unknown, of the pid `key` of another namespace. */
	CHUNK_PID,
	/* A struct generic_family for each that the kernel had. */
	CHUNK_GENERIC_FAMILIES,
	/* The name of the network interface whose index is `key`. */
	CHUNK_INTERFACE,
	/* A u64: a mask of enum injection_kind. */
	CHUNK_INJECTED,
	/* These four are in cause_chunks.h. */
	CHUNK_CHECKS,
	CHUNK_CALLER,
	CHUNK_CAUSE,
	CHUNK_HOLDERS,
	/* And the rest in span_records.h. */
	CHUNK_OPERATION,
	CHUNK_DISK,
	CHUNK_RAW_GRAPH,
	CHUNK_GRAPH,
};

enum injection_kind {
	/* The call was not made. */
	INJECTED_RESULT = 1 << 0,
	INJECTED_DELAY = 1 << 1,
	INJECTED_SIGNAL = 1 << 2,
};

enum phase {
	PHASE_ENTRY,
	PHASE_EXIT,
	/* Inputs read at exit, because they faulted at entry or the entry was not seen. */
	PHASE_LATE,
	/* The same after a successful execve: addresses are those of the new program. */
	PHASE_IMAGE,
	/* A copy of the user stack, which only the unwinder reads. */
	PHASE_STACK,
};

enum chunk_flag {
	/* Its bytes go on where those of the chunk before it stop. */
	CHUNK_CONTINUES = 1 << 0,
};

/* Followed by `size` bytes, and padding. A string that was not cut includes its NUL. */
struct chunk {
	u64 key;
	u32 size;
	u8 kind;
	u8 phase;
	u16 flags;
};

/* The key of a CHUNK_PID, or 0 for none. Below -1, a pid stands for a process group. */
static inline u32 pid_key(s32 pid)
{
	return pid >= 0 ? (u32)pid : pid == -1 ? 0 : -(u32)pid;
}

/* Where the program that an execve started has its own copy of the call's arguments. */
struct new_image {
	u64 filename, argv, envp;
	u64 abi;
};

/* The files that a process has without an fd. */
enum own_file {
	/* The working directory: as the AT_FDCWD of a call, and as the start of a relative path. */
	OWN_DIRECTORY_ARGUMENT = -100,
	OWN_DIRECTORY = -101,
	/* After an execve: the machine code that runs, which for a script is its interpreter. */
	OWN_PROGRAM = -102,
	OWN_LOADER = -103,
	/* One that the hook was given: of a page fault, or from a ring's own table. */
	OWN_GIVEN_FILE = -104,
};

enum fd_kind {
	/* Followed by the path's components, last one first, each with a NUL. */
	FD_PATH = 1,
	/* A file in no directory. Followed by the name that its filesystem gave it. */
	FD_PSEUDO,
	/* Followed by a struct fd_socket. */
	FD_SOCKET,
};

enum fd_flag {
	FD_DELETED = 1 << 0,
	/* The components nearest the root are missing. */
	FD_CUT = 1 << 1,
	/* Of FD_PATH: `inode` is the kernel's dev_t, which has 20 bits for the minor number. */
	FD_CHARACTER_DEVICE = 1 << 2,
	FD_BLOCK_DEVICE = 1 << 3,
	/* Of FD_PSEUDO: a struct fd_state comes before the name. */
	FD_HAS_STATE = 1 << 4,
};

struct fd_info {
	u16 kind;
	u16 flags;
	/* Of the filesystem. For FD_PATH it may be 0, and `inode` is set only for a device. */
	u32 magic;
	u64 inode;
};

enum fd_state_kind { STATE_NONE, STATE_EVENTFD, STATE_PIDFD, STATE_SIGNALFD };

struct fd_state {
	/* An eventfd's count, a pidfd's process or -1, or the signals that a signalfd takes. */
	u64 number;
	/* These two are an eventfd's. */
	u32 id;
	u16 is_semaphore;
	u16 kind;
};

/* The most that is kept of the records in one buffer, whatever the string limit. */
#define RECORDS_SIZE_MAX 32768

/* The kernel numbers the families of generic netlink as they register. */
struct generic_family {
	u16 id;
	/* Of what its messages have between the genlmsghdr and the attributes. */
	u16 header_size;
	char name[16];
};

#define INTERFACE_NAME_SIZE 16
#define UNIX_NAME_MAX 108

/* For a UNIX socket, followed by the name of its peer and then its own. Either may be empty. */
struct fd_socket {
	char protocol_name[16];
	u16 family, type, protocol;
	/* In host order. */
	u16 local_port, peer_port;
	u16 peer_name_size;
	u32 netlink_port;
	/* An IPv4 address takes the first four bytes. */
	u8 local[16], peer[16];
	u64 peer_inode;
};

#endif
