#include "capture/sampler.h"

#include <bpf/bpf.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "interpreter.h"
#include "target/peek.h"

#define SAMPLE_STEPS_MAX 200000
#define SAMPLE_BYTES_MAX (4 * 1024 * 1024)

struct host {
	struct sampler sampler;
};

static enum inspection_result inspect(const struct sampler *sampler, s32 fd, u32 pid)
{
	struct inspection request = { .proc_fd = sampler->directory,
				      .tid = sampler->tid,
				      .fd = fd,
				      .pid = pid,
				      .lane = sampler->lane };
	LIBBPF_OPTS(bpf_test_run_opts, run, .ctx_in = &request, .ctx_size_in = sizeof(request));

	return bpf_prog_test_run_opts(sampler->object->inspect_fd, &run) ? INSPECTION_FAILED :
									   run.retval;
}

enum inspection_result sampler_inspect(const struct sampler *sampler)
{
	return inspect(sampler, -1, 0);
}

const struct inspected *sampler_inspect_fd(const struct sampler *sampler, int fd)
{
	return inspect(sampler, fd, 0) == INSPECTION_FAILED ?
		       NULL :
		       &object_spare_lane(sampler->object, sampler->lane)->inspected;
}

static long fault(struct sampler *sampler)
{
	sampler->would_wait |= errno == EAGAIN;
	sampler->was_refused |= errno == EPERM || errno == EACCES;
	return -EFAULT;
}

HOT_INLINE long host_read(struct host *host, void *to, u32 size, u64 address)
{
	struct sampler *sampler = &host->sampler;

	return peek_memory(sampler->tid, to, size, address) == size ? 0 : fault(sampler);
}

HOT_INLINE long host_read_string(struct host *host, void *to, u32 size, u64 address)
{
	size_t got = peek_memory(host->sampler.tid, to, size - 1, address);
	size_t length = strnlen(to, got);

	if (length == got && got < size - 1)
		return fault(&host->sampler);
	((char *)to)[length] = '\0';
	return (long)length + 1;
}

HOT_INLINE void host_keep(struct host *host, UNUSED u32 size)
{
	assembly_add_chunk(&host->sampler.assembly, host->sampler.chunk);
}

/* Returns the chunk that it has kept, or NULL. */
static const struct chunk *keep_inspected(struct sampler *sampler, s32 fd, u32 pid)
{
	const struct lane *spare = object_spare_lane(sampler->object, sampler->lane);

	if (inspect(sampler, fd, pid) == INSPECTION_FAILED || !spare->end)
		return NULL;
	assembly_add_chunk(&sampler->assembly, (const void *)spare->data);
	return (const void *)spare->data;
}

HOT_INLINE void host_name_pid(struct host *host, s32 pid, UNUSED enum phase phase)
{
	keep_inspected(&host->sampler, -1, pid_key(pid));
}

HOT_INLINE int host_name_fd(struct host *host, s32 fd)
{
	const struct chunk *chunk = keep_inspected(&host->sampler, fd, 0);
	const struct fd_info *info = chunk ? (const void *)(chunk + 1) : NULL;

	return info && info->kind == FD_SOCKET ? ((const struct fd_socket *)(info + 1))->family : 0;
}

/* The file holds the number, the arguments, sp and pc; or "running", or -1 outside a call. */
bool sampler_parse_call(const char *text, struct record_call *call)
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

bool sampler_capture(struct sampler *sampler, struct record_call *call)
{
	const struct plans *plans = sampler->plans;
	const struct plan *plan = &plans->table[plan_index(call->abi, call->number)];
	struct machine machine;

	if (!(plan->flags & PLAN_SELECTED))
		return false;
	machine_start(&machine, call, plan->enter, PHASE_ENTRY);
	for (int steps = 0; steps < SAMPLE_STEPS_MAX && sampler->assembly.size < SAMPLE_BYTES_MAX;
	     steps++)
		if (!machine_step((struct host *)sampler, &machine, &plans->steps[machine.pc],
				  sampler->chunk))
			return !machine.dropped;
	call->head.flags |= CALL_OVERSIZED;
	return true;
}
