#include "capture/blocked.h"

#include <bpf/bpf.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/kernel_files.h"
#include "base/memory.h"
#include "base/message.h"
#include "interpreter.h"
#include "stream/assembly.h"

#define SAMPLE_STEPS_MAX 200000
#define SAMPLE_BYTES_MAX (4 * 1024 * 1024)

/* Runs the interpreter on another process's memory. */
struct host {
	const struct object *object;
	const struct plans *plans;
	struct drain *drain;
	struct queue *queue;
	bool was_refused;

	int directory;
	pid_t tid;
	struct assembly assembly;
	struct chunk chunk;
	u8 chunk_bytes[CHUNK_MAX + 1];
};

static enum inspection_result inspect(const struct host *host, s32 fd)
{
	struct inspection request = { .proc_fd = host->directory, .tid = host->tid, .fd = fd };
	LIBBPF_OPTS(bpf_test_run_opts, run, .ctx_in = &request, .ctx_size_in = sizeof(request));

	return bpf_prog_test_run_opts(host->object->inspect_fd, &run) ? INSPECTION_FAILED :
									run.retval;
}

/* Reads up to the first page that is not mapped. */
static long read_some(const struct host *host, void *to, u32 size, u64 address)
{
	struct iovec local = { to, size }, remote = { (void *)(uintptr_t)address, size };

	return process_vm_readv(host->tid, &local, 1, &remote, 1, 0);
}

INTERPRETER_INLINE long host_read(struct host *host, void *to, u32 size, u64 address)
{
	return read_some(host, to, size, address) == (long)size ? 0 : -EFAULT;
}

INTERPRETER_INLINE long host_read_string(struct host *host, void *to, u32 size, u64 address)
{
	long got = read_some(host, to, size - 1, address);
	long length = got > 0 ? (long)strnlen(to, got) : -1;

	if (length < 0 || (length == got && got < (long)size - 1))
		return -EFAULT;
	((char *)to)[length] = '\0';
	return length + 1;
}

INTERPRETER_INLINE void host_keep(struct host *host, UNUSED u32 size)
{
	assembly_add_chunk(&host->assembly, &host->chunk);
}

INTERPRETER_INLINE int host_name_fd(struct host *host, s32 fd)
{
	const struct lane *spare = &host->object->lanes[(size_t)host->object->cpus * LANE_KINDS];
	const struct chunk *chunk = (const void *)spare->data;
	const struct fd_info *info = (const void *)(chunk + 1);

	if (inspect(host, fd) == INSPECTION_FAILED || !spare->end)
		return 0;
	assembly_add_chunk(&host->assembly, chunk);
	return info->kind == FD_SOCKET ? ((const struct fd_socket *)(info + 1))->family : 0;
}

/* The file holds the number, the arguments, sp and pc; or "running", or -1 outside a call. */
static bool read_call(struct host *host, struct record_call *call)
{
	char *text = read_text_at(host->directory, "syscall"), *at, *end;
	int count = 0;
	bool in_call;

	if (!text) {
		host->was_refused |= errno == EPERM || errno == EACCES;
		return false;
	}
	call->number = (s32)strtol(text, &end, 10);
	for (at = text; end != at && count < CALL_REGISTERS; count++) {
		at = end;
		call->args[count] =
			strtoull(at, &end, 16) & (~0ULL >> (64 - 8 * abi_word_size(call->abi)));
	}
	/* Kernel threads and io_uring's workers have no place in a program to be at. */
	in_call = call->number >= 0 && end != at && !strstr(end, " 0x0\n");
	free(text);
	return in_call;
}

/* A stopped thread still shows its last call, which has already returned. */
static bool is_stopped(int directory)
{
	char *status = read_text_at(directory, "status");
	bool stopped = !status || strcasestr(status, "\nState:\tT");

	free(status);
	return stopped;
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
		if (!machine_step(host, &machine, &host->plans->steps[machine.pc], &host->chunk))
			return !machine.dropped;
	call->head.flags |= CALL_OVERSIZED;
	return true;
}

static void sample_thread(void *context, int directory, pid_t pid, pid_t tid)
{
	struct record_call call = {
		.head = { .type = RECORD_UNFINISHED, .flags = CALL_ENTRY_UNSEEN },
		.task = { .pid = pid, .tid = tid },
	};
	struct host *host = context;
	enum inspection_result result;

	drain_rings(host->drain);
	host->directory = directory;
	host->tid = tid;
	result = inspect(host, -1);
	call.abi = result == INSPECTION_COMPAT ? ABI_COMPAT : ABI_NATIVE;
	if (result < INSPECTION_NATIVE || !read_call(host, &call) || is_stopped(directory))
		return;
	proc_read_comm(directory, call.task.comm);
	if (capture_inputs(host, &call)) {
		/* If the hooks have still not seen the thread, its call ends after this time. */
		call.head.time = object_time(host->object);
		if (inspect(host, -1) == result)
			queue_add_record(host->queue,
					 &assembly_finish(&host->assembly, &call)->head);
	}
	assembly_clear(&host->assembly);
}

void blocked_sample(UNUSED const struct options *options, const struct scope *scope,
		    const struct object *object, const struct plans *plans, struct drain *drain,
		    struct queue *queue)
{
	struct host *host = must_calloc(1, sizeof(*host));

	*host = (struct host){ .object = object, .plans = plans, .drain = drain, .queue = queue };
	scope_visit_threads(scope, sample_thread, host);
	if (host->was_refused)
		warn_user(
			"calls that are already blocked will show only when they end; showing them now takes CAP_SYS_PTRACE");
	free(host);
}
