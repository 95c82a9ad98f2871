/* Hooks on the entries and returns of kernel functions. A function's cookie says what it is. */
#include "graph_take.h"
#include "pids.h"
#include "threads.h"
#include "tracees.h"

#ifdef __TARGET_ARCH_x86
#define RESULT_REGISTER AX
#else
#define RESULT_REGISTER 0
#endif

/* A root that has not returned by then has lost its return, or has moved to another CPU. */
#define ROOT_PATIENCE 1000000000ULL
#define RETURNS_MISSED_MAX 4

INLINE u32 index_of(const struct thread *thread)
{
	if (thread && thread->call.slot < GRAPH_THREADS_MAX)
		return thread->call.slot;
	return settings.graphs_roots ? GRAPH_THREADS_MAX + bpf_get_smp_processor_id() : ~0U;
}

/* Returns the index of the current task's notes, or ~0 if it is to have no graph now. */
GLOBAL u32 find_notes(void)
{
	struct thread *thread = thread_current();

	if (!thread)
		return settings.graphs_roots && settings.every_request &&
				       READ_ONCE(control.active) &&
				       task_is_kernel_thread(current_task()) ?
			       index_of(NULL) :
			       ~0U;
	if (settings.graphs_roots ? thread->before_exec || !thread_meets_criteria(thread) :
				    thread->state != THREAD_IN_CALL)
		return ~0U;
	return index_of(thread);
}

INLINE void start_over(struct graph_notes *notes, u64 entered)
{
	notes->task = current_task();
	notes->entered = entered;
	notes->open = notes->hidden = 0;
	notes->header = (struct graph_header){ 0 };
}

/* Returns whether the function belongs to a graph. */
INLINE bool begin_graph(struct graph_notes *notes, u32 index, u64 cookie, u64 now)
{
	const struct thread *thread = array_at(&threads, index);

	if (settings.graphs_calls) {
		if (thread && notes->entered != thread->call.entered)
			start_over(notes, thread->call.entered);
		return true;
	}
	if (notes->open && notes->task == current_task())
		return true;
	if (!(cookie & GRAPH_ROOT))
		return false;
	if (notes->open && index >= GRAPH_THREADS_MAX) {
		__sync_fetch_and_add(&control.lane_collisions, 1);
		if (now - notes->entered < ROOT_PATIENCE)
			return false;
	}
	start_over(notes, now);
	return true;
}

SEC("kprobe.multi")
int function_entry(void *ctx)
{
	u32 index = find_notes(), depth = 0;
	struct graph_notes *notes = array_at(&graph_notes, index);
	u64 cookie, now;

	if (!notes)
		return 0;
	cookie = bpf_get_attach_cookie(ctx);
	now = bpf_ktime_get_ns();
	if (!begin_graph(notes, index, cookie, now))
		return 0;
	if (notes->open)
		depth = notes->calls[AT_MOST(notes->open - 1, GRAPH_CALLS_MAX - 1)].depth + 1;
	if (notes->hidden || depth >= settings.graph_depth ||
	    notes->header.count >= GRAPH_CALLS_MAX) {
		notes->hidden++;
		notes->header.omitted += notes->header.count >= GRAPH_CALLS_MAX;
		return 0;
	}
	notes->calls[AT_MOST(notes->header.count, GRAPH_CALLS_MAX - 1)] =
		(struct graph_call){ bpf_get_func_ip(ctx), now, .caller = notes->open,
				     .depth = depth, .result_kind = cookie & ~GRAPH_ROOT };
	notes->open = ++notes->header.count;
	return 0;
}

/* A root may run in an interrupt. */
INLINE void send_root(void *ctx, const struct graph_notes *notes, u32 index)
{
	struct lane *lane = lane_open(lane_index(LANE_SIGNAL));
	struct record_call *root;
	u64 now = bpf_ktime_get_ns();

	if (!lane)
		return;
	root = lane_record(lane);
	*root = (struct record_call){ .entered = notes->entered,
				      .cpu = bpf_get_smp_processor_id() };
	task_identify(current_task(), &root->task);
	lane->end = lane->batch.size + sizeof(*root);
	graph_keep(lane->batch.lane, index, notes->entered);
	if (now - notes->entered >= settings.least_duration)
		lane_commit(ctx, lane, RECORD_KERNEL_GRAPH, now);
	lane_close(lane);
}

SEC("kretprobe.multi")
int function_return(u64 *registers)
{
	u32 index = find_notes(), open;
	struct graph_notes *notes = array_at(&graph_notes, index);
	u64 address;

	if (!notes || notes->task != current_task())
		return 0;
	if (notes->hidden) {
		notes->hidden--;
		return 0;
	}
	address = bpf_get_func_ip(registers);
	open = notes->open;
	for (int i = 0; i < RETURNS_MISSED_MAX && open; i++) {
		struct graph_call *call = &notes->calls[AT_MOST(open - 1, GRAPH_CALLS_MAX - 1)];

		open = call->caller;
		if (call->address != address)
			continue;
		call->ended = bpf_ktime_get_ns();
		call->result = (s64)registers[RESULT_REGISTER];
		notes->open = open;
		if (!open && settings.graphs_roots)
			send_root(registers, notes, index);
		break;
	}
	return 0;
}

char LICENSE[] SEC("license") = "Dual MIT/GPL";
