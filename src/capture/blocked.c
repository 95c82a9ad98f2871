#include "capture/blocked.h"

#include <bpf/bpf.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"
#include "interpreter.h"
#include "stacks/blocked_stack.h"
#include "stream/assembly.h"
#include "target/peek.h"
#include "stacks/kernel_frames.h"

#define SAMPLE_STEPS_MAX 200000
#define SAMPLE_BYTES_MAX (4 * 1024 * 1024)
#define LOOKS_MAX 3

/* Runs the interpreter on another process's memory. */
struct host {
	const struct options *options;
	const struct object *object;
	const struct plans *plans;
	struct drain *drain;
	struct queue *queue;
	bool was_refused, lacks_stacks, would_wait;

	int directory;
	pid_t tid;
	struct assembly assembly;
	/* A header, and room for its bytes. */
	struct chunk chunk[2 + CHUNK_MAX / sizeof(struct chunk) + 1];
};

static enum inspection_result inspect(const struct host *host, s32 fd, u32 pid)
{
	struct inspection request = {
		.proc_fd = host->directory, .tid = host->tid, .fd = fd, .pid = pid
	};
	LIBBPF_OPTS(bpf_test_run_opts, run, .ctx_in = &request, .ctx_size_in = sizeof(request));

	return bpf_prog_test_run_opts(host->object->inspect_fd, &run) ? INSPECTION_FAILED :
									run.retval;
}

static long fault(struct host *host)
{
	host->would_wait |= errno == EAGAIN;
	return -EFAULT;
}

HOT_INLINE long host_read(struct host *host, void *to, u32 size, u64 address)
{
	return peek_memory(host->tid, to, size, address) == size ? 0 : fault(host);
}

HOT_INLINE long host_read_string(struct host *host, void *to, u32 size, u64 address)
{
	size_t got = peek_memory(host->tid, to, size - 1, address), length = strnlen(to, got);

	if (length == got && got < size - 1)
		return fault(host);
	((char *)to)[length] = '\0';
	return (long)length + 1;
}

HOT_INLINE void host_keep(struct host *host, UNUSED u32 size)
{
	assembly_add_chunk(&host->assembly, host->chunk);
}

HOT_INLINE void host_name_pid(struct host *host, s32 pid, UNUSED enum phase phase)
{
	const struct lane *spare = object_spare_lane(host->object);

	if (inspect(host, -1, pid_key(pid)) != INSPECTION_FAILED && spare->end)
		assembly_add_chunk(&host->assembly, (const void *)spare->data);
}

HOT_INLINE int host_name_fd(struct host *host, s32 fd)
{
	const struct lane *spare = object_spare_lane(host->object);
	const struct chunk *chunk = (const void *)spare->data;
	const struct fd_info *info = (const void *)(chunk + 1);

	if (inspect(host, fd, 0) == INSPECTION_FAILED || !spare->end)
		return 0;
	assembly_add_chunk(&host->assembly, chunk);
	return info->kind == FD_SOCKET ? ((const struct fd_socket *)(info + 1))->family : 0;
}

/* The file holds the number, the arguments, sp and pc; or "running", or -1 outside a call. */
static bool parse_call(const char *text, struct record_call *call)
{
	const char *at = text;
	char *end;

	call->number = (s32)strtol(text, &end, 10);
	for (int count = 0; end != at && count < CALL_REGISTERS; count++) {
		at = end;
		call->args[count] =
			strtoull(at, &end, 16) & (~0ULL >> (64 - 8 * abi_word_size(call->abi)));
	}
	/* Kernel threads and io_uring's workers have no place in a program to be at. */
	return call->number >= 0 && end != at && !strstr(end, " 0x0\n");
}

/* Returns the letter of the thread's state, or 0 if it is gone. */
static char read_state(const struct host *host, u16 *last_cpu)
{
	char *text = peek_text(host->tid, "stat");
	const char *cpu = proc_stat_field(text, STAT_PROCESSOR);

	if (cpu)
		*last_cpu = strtoul(cpu, NULL, 10);
	free(text);
	return proc_state(host->directory, ".");
}

/* A stopped thread still shows its last call, which has already returned. */
static enum thread_condition condition_of(char state, const char *syscall)
{
	if (state == 'T' || state == 't')
		return state == 'T' ? CONDITION_STOPPED : CONDITION_TRACED;
	if (state == 'Z' || state == 'X')
		return CONDITION_ZOMBIE;
	if (state == 'R' || (syscall && !strcmp(syscall, "running\n")))
		return CONDITION_RUNNING;
	return syscall ? CONDITION_BLOCKED : CONDITION_UNKNOWN;
}

/* The last inspection has left the thread's task_struct in the spare lane. */
static void add_user_stack(struct host *host)
{
	const struct lane *spare = object_spare_lane(host->object);

	blocked_stack_add(&host->assembly, host->object, spare->task, host->tid);
}

static void add_kernel_stack(struct host *host)
{
	struct frames frames;
	char *text;

	text = peek_text(host->tid, "stack");
	/* The file is also missing once the thread is. */
	if (!text && (errno == EACCES || errno == EPERM || errno == ENOENT))
		host->lacks_stacks |= !faccessat(host->directory, "stat", F_OK, 0);
	frames_parse(&frames, text);
	frames_add(&frames, STACK_OF_SLEEP, &host->assembly);
	free(text);
}

/* Returns false if the call is not selected. */
static bool capture_inputs(struct host *host, struct record_call *call)
{
	const struct plan *plan = &host->plans->table[plan_index(call->abi, call->number)];
	struct machine machine;

	if (!(plan->flags & PLAN_SELECTED))
		return false;
	machine_start(&machine, call, plan->enter, PHASE_ENTRY);
	for (int steps = 0; steps < SAMPLE_STEPS_MAX && host->assembly.size < SAMPLE_BYTES_MAX;
	     steps++)
		if (!machine_step(host, &machine, &host->plans->steps[machine.pc], host->chunk))
			return !machine.dropped;
	call->head.flags |= CALL_OVERSIZED;
	return true;
}

enum look_result {
	FOUND,
	/* It is gone, its call is not selected, or the hooks report it. */
	FOUND_NOTHING,
	/* It ran meanwhile, so the parts may not belong together. */
	FOUND_MOVING,
};

/* Fills in the header of a RECORD_UNFINISHED or a RECORD_THREAD, and the assembly. */
static enum look_result examine(struct host *host, struct record_call *call, const char *syscall)
{
	char state = read_state(host, &call->cpu), *again;
	enum thread_condition condition = condition_of(state, syscall);
	bool has_moved;

	if (!state)
		return FOUND_NOTHING;
	if (condition == CONDITION_BLOCKED && parse_call(syscall, call)) {
		call->head.type = RECORD_UNFINISHED;
		if (!capture_inputs(host, call))
			return FOUND_NOTHING;
	} else if (host->options->snapshot) {
		call->head.type = RECORD_THREAD;
		call->number = condition;
		if (!syscall || condition == CONDITION_RUNNING || condition == CONDITION_ZOMBIE)
			return FOUND;
	} else {
		return FOUND_NOTHING;
	}
	if (host->options->snapshot || host->options->depth.why)
		add_kernel_stack(host);
	if (host->options->depth.call_graph)
		add_user_stack(host);
	again = peek_text(host->tid, "syscall");
	has_moved = !again || strcmp(syscall, again) != 0;
	free(again);
	return has_moved ? FOUND_MOVING : FOUND;
}

static enum look_result look(struct host *host, struct record_call *call)
{
	char *syscall = peek_text(host->tid, "syscall");
	enum look_result finding;

	host->was_refused |= !syscall && (errno == EPERM || errno == EACCES);
	host->would_wait |= !syscall && errno == EAGAIN;
	call->head.flags = CALL_ENTRY_UNSEEN;
	finding = examine(host, call, syscall);
	free(syscall);
	if (finding != FOUND)
		assembly_clear(&host->assembly);
	return finding;
}

static void sample_thread(void *context, int directory, pid_t pid, pid_t tid)
{
	struct record_call call = { .task = { .pid = pid, .tid = tid } };
	enum look_result finding = FOUND_MOVING;
	struct host *host = context;
	enum inspection_result result;

	drain_rings(host->drain);
	host->directory = directory;
	host->tid = tid;
	result = inspect(host, -1, 0);
	if (result < INSPECTION_NATIVE)
		return;
	call.abi = result == INSPECTION_COMPAT ? ABI_COMPAT : ABI_NATIVE;
	for (int i = 0; i < LOOKS_MAX && finding == FOUND_MOVING; i++)
		finding = look(host, &call);
	if (finding == FOUND_MOVING && host->options->snapshot) {
		call.head.type = RECORD_THREAD;
		call.number = CONDITION_RUNNING;
	} else if (finding != FOUND) {
		return;
	}
	proc_read_comm(directory, call.task.comm);
	/* If the hooks have still not seen the thread, its call ends after this time. */
	call.head.time = object_time(host->object);
	if (call.head.type == RECORD_THREAD || inspect(host, -1, 0) == result)
		queue_add_record(host->queue, &assembly_finish(&host->assembly, &call)->head);
	assembly_clear(&host->assembly);
}

void blocked_sample(const struct options *options, const struct trace_scope *scope,
		    const struct object *object, const struct plans *plans, struct drain *drain,
		    struct queue *queue)
{
	struct host *host = must_calloc(1, sizeof(*host));

	*host = (struct host){
		.options = options, .object = object, .plans = plans, .drain = drain, .queue = queue
	};
	scope_visit_threads(scope, sample_thread, host);
	if (host->was_refused && options->snapshot)
		warn_user(
			"not allowed to see the calls of some threads; that takes CAP_SYS_PTRACE");
	else if (host->was_refused)
		warn_user(
			"calls that are already blocked will show only when they end; showing them now takes CAP_SYS_PTRACE");
	if (host->would_wait)
		warn_user(
			"some blocked calls are shown only in part, since reading them would wait for a page or a lock of the target");
	if (host->lacks_stacks)
		warn_user(
			"cannot read the kernel stacks of threads that are already blocked; that takes CAP_SYS_ADMIN, and a kernel with CONFIG_STACKTRACE");
	free(host);
}
