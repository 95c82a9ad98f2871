/*
 * The BPF maps that user space shares. It maps them into memory instead of calling bpf(), since
 * the kernel skips tracepoint programs on a CPU that is inside a map syscall.
 */
#ifndef AUGTRACE_STATE_H
#define AUGTRACE_STATE_H

#include "name_matcher.h"
#include "plan.h"

/* Fixed before the programs are verified, so that they cost no branch. */
struct settings {
	/* Of a call with PLAN_FILTERED. */
	u64 least_duration;
	/* A batch leaves its lane once it holds this much. */
	u32 batch_size;
	/* With --lossless, the bytes in a ring above which each costs `ring_pace` ns or more. */
	u32 hold_mark, ring_pace;
	u32 cpus, page_size;
	u32 string_limit;
	/* Offsets in the records of task:task_newtask and sched:sched_process_exec. */
	u16 newtask_pid, exec_old_pid;
	/* Indexes of the plans for execve: native, then compat. */
	u16 exec_plans[2];
	bool inherit, detaches_on_exec;
	/* The descendants of the processes in `targets` count as those do. */
	bool children;
	bool quick_paths;
	/* Every fd is described with its device or state. */
	bool fd_details;
	bool per_syscall_hooks;
	/* The hooks on syscalls are on their kernel functions. */
	bool function_hooks;
	/* The hooks on syscalls and tasks are raw_tp programs, and not classic ones. */
	bool raw_tp;
	bool augments;
	/* Every thread is traced but those that `targets` excludes. */
	bool whole_system;
	/* Which parts of struct criteria apply, and whether any does. */
	bool by_cpu, by_user, by_cgroup, by_name, has_criteria;
	bool filters, tallies, births, why, injects;
	/* Calls get a CHUNK_CHECKS. */
	bool checks;
	/* Those of an io_uring are captured; and the kernel's tracepoint passes a whole completion.
	 */
	bool operations, passes_completions;
	/* Each call gets a graph, or else each root does. */
	bool graphs_calls, graphs_roots;
	u8 graph_depth;
	/* The disk's requests are those of every task, and not only of traced threads. */
	bool every_request;
	/* An enum call_graph or 0, and how much of a stack is copied whole. */
	u32 call_graph, stack_copy;
	/* The first steps that copy one: native, then compat. */
	u32 stack_plans[2];
};

#define CPUS_MAX 8192

struct criteria {
	struct name_matcher names;
	u8 cpus[CPUS_MAX / 8];
	/* As in struct filter_options. */
	u8 results[RESULT_BITS / 8];
	u32 uid;
	u32 reserved;
};

struct control {
	/* The hooks do nothing without it. */
	u32 active;
	u32 live_threads;
	/* Threads that found no free slot. */
	u32 untracked_threads;
	/* Hook runs that found their lane in use. */
	u32 lane_collisions;
	u32 command_admitted;
	/* Which of each CPU's sets of tallies the hooks count in. */
	u32 tally_set;
	/* Zero on the trace's clock. For a launched command, its execve sets it. */
	u64 origin;
	/* The `prepare` program sets the rest. A process born later only reuses a target's id. */
	u64 prepare_time;
	u64 reader_task;
	u64 pid_namespace;
	u32 pid_level;
	/* Of the saved user registers, in a task's kernel stack. */
	u32 registers_offset;
	/* augtrace's pid, if it starts children during the trace. They are left out, as it is. */
	u32 errand_parent;
	/* With --lossless, the ns that each byte costs while the output is backed up, or else 0. */
	u32 output_pace;
	/* When a thread first waited since the reader's last round, or 0. */
	u32 held_since;
	/* With function hooks: a traced thread has a seccomp filter. */
	u32 met_seccomp;
};

/* The key of the `targets` map. */
struct target {
	u32 id;
	u32 is_thread;
};

/* Its value. */
enum target_kind { TARGET_NONE, TARGET_TRACED, TARGET_LAUNCHED };

#define TARGETS_MAX 8192
#define THREADS_MAX 32768
#define THREAD_PAYLOAD 352
#define ENDED_PIDS_MAX 8192

/* The kernel's PID_MAX_LIMIT: pid_max itself can be raised while we trace. */
#define TIDS_MAX (4 * 1024 * 1024)
#define TIDS_PER_BLOCK 4
#define SLOT_BLOCKS (TIDS_MAX / TIDS_PER_BLOCK)

/* An array's entries take at least 8 bytes each. */
struct slot_block {
	u16 slots[TIDS_PER_BLOCK];
};

enum thread_state {
	THREAD_FREE,
	/* No hook has seen a call of this thread yet. */
	THREAD_NEW,
	THREAD_IDLE,
	THREAD_IN_CALL,
	THREAD_IN_HIDDEN_CALL,
};

/* As of the end of the thread's last call. */
struct seccomp_watch {
	/* The kernel's counts of the thread's sleeps and filters. */
	u32 sleeps;
	u16 filters;
	/* A filter can hand its calls to another process, and make it wait for the answer. */
	bool is_supervised;
	/* Not seccomp's: the exit hook may have been called for a struct ring_event. */
	bool may_have_ring_event;
};

/* User space stores this as a slot's `task` to end the tracing of that thread. */
#define TASK_LEFT_OUT 1

/* A traced thread's slot. `call` and `payload` are the start of its next record. */
struct thread {
	/* The task_struct; 0 until a hook has run in the thread itself. */
	u64 task;
	u32 state;
	/* Slots are handed out from the lowest, so a scan can stop at one that was never used. */
	u32 uses;
	/* These are of the call that is running. */
	bool input_faulted, has_new_image;
	u16 augmenters_faulted;
	u16 plan;
	/* Whether that has PLAN_FILTERED. Only --duration asks. */
	bool is_filtered;
	bool before_exec, met_criteria;
	/* `payload` holds the start of a record_birth. */
	bool is_newborn;
	/* Only where there is no BTF to find the status with. */
	bool has_exit_status;
	bool in_other_pid_namespace;
	union {
		u32 exit_status;
		/* While `task` is 0, the thread's id in the first pid namespace is all that is
		 * known. */
		u32 kernel_tid;
	};
	struct seccomp_watch seccomp;
	struct record_call call;
	u8 payload[THREAD_PAYLOAD];
};

/*
 * Each CPU builds and batches records in one lane per kind of hook, as the kinds can interrupt
 * each other. A lane's records are in time order; on a tie the lower lane goes first.
 */
enum lane_kind { LANE_ENTER, LANE_EXIT, LANE_SIGNAL, LANE_TASK, LANE_KINDS };

#define BATCH_SIZE_MAX 8192
/* A record that grows past this offset leaves as a fragment. A perf sample must stay under 64K. */
#define LANE_SIZE (64 * 1024)
#define LANE_FULL (LANE_SIZE - CHUNK_MAX - 1024)

/* One perf sample. Records follow. */
struct batch {
	u32 lane;
	u32 size;
	/* What is lost if this batch is. */
	u64 calls;
	u32 events;
	u32 reserved;
};

#define TALLY_SETS 2
#define TALLIES_PER_SET 2048

/* Where a walk from a file to the root has come to. */
struct path_walk {
	u64 dentry, mount, root_dentry, root_mount;
	u64 length;
};

/*
 * User space learns from this one word whether to run `flush` on a lane's CPU. It could not trust
 * two words on ARM, where BPF has no instruction that orders stores before Linux 5.18.
 */
enum lane_use {
	/* Only `flush` sets it. */
	LANE_FLUSHED,
	LANE_BUSY,
	LANE_USED,
};

/* In ns: the longest wait of one call, and how long waits go on for a stopped or a busy reader. */
#define HOLD_WAIT_MAX 100000000U
#define HOLD_PATIENCE 750000000U
#define HOLD_PATIENCE_IF_BUSY 30000000000ULL

/* What a batch takes of a ring, with the header of its perf sample. */
static inline u32 ring_bytes_of(const struct batch *batch)
{
	return 2 * sizeof(u64) + sizeof(*batch) + batch->size;
}

/* With --lossless, how full a CPU's ring is. The counts are of bytes, and wrap. */
struct backlog {
	/* User space writes `taken`. */
	u32 sent, taken;
	/* While `is_held`, what threads have waited for. */
	u32 paid, is_held;
};

/* What the `inspect` program finds of a thread, and of the file of one of its fds. */
struct inspected {
	/* The word that the kernel clears when the thread ends. */
	u64 cleared_at_exit;
	/* The device is the kernel's dev_t. */
	u64 inode, device;
	/* Of a socket: its reads or its writes give up after a time. */
	u32 has_timeout;
	u32 is_compat;
};

enum ring_event_kind { RING_SUBMITS, RING_COMPLETES };

/* What a hook on an io_uring leaves for the exit hook. */
struct ring_event {
	/* 0 once it has been taken. */
	u64 task;
	u64 request, ring, user_data;
	s32 result;
	u32 flags, kind;
	u32 reserved;
};

struct lane {
	u32 use;
	/* The record being built lies between batch.size and here. */
	u32 end;
	u64 task;
	/* The plan that runs when the machine's present one ends. */
	u32 then_step;
	u32 reserved;
	/* Only in each CPU's LANE_EXIT. */
	struct backlog backlog;
	struct machine machine;
	struct path_walk walk;
	struct batch batch;
	u8 data[LANE_SIZE];
	/* Never written. The verifier knows only that a name begins within `data`. */
	u8 slack[256];
	/* Only in each CPU's LANE_EXIT. */
	struct ring_event ring_event;
	/* What OWN_GIVEN_FILE stands for. */
	u64 given_file;
	/* Only in a spare lane. */
	struct inspected inspected;
};

/* What the injector has done to the call that a slot's thread is making. */
struct injection_mark {
	/* When the call arrived. */
	u64 since;
	/* A mask of enum injection_kind. The exit hook clears it. */
	u64 kinds;
};

/* Each user of the `inspect` program has a lane of its own, after those of the CPUs. */
enum spare_lane { SPARE_OF_DRAINER, SPARE_OF_PRINTER, SPARE_OF_INJECTOR, SPARE_LANES };

/* The arguments and results of the `inspect` program, which looks at a thread from outside. */
struct inspection {
	/* An fd of the tracer's own, open on /proc/PID/task/TID. */
	u64 proc_fd;
	u64 tid;
	/* The thread's fd to describe in the spare lane, or -1. */
	s64 fd;
	/* The key of a CHUNK_PID to put there instead, or 0. */
	u64 pid;
	/* Or a task_struct, and nothing else: its struct user_registers go to the spare lane. */
	u64 task;
	/* An enum spare_lane. */
	u64 lane;
};

enum inspection_result {
	INSPECTION_FAILED,
	/* The hooks have seen the thread, and report its calls themselves. */
	INSPECTION_SEEN,
	INSPECTION_NATIVE,
	INSPECTION_COMPAT,
};

#endif
