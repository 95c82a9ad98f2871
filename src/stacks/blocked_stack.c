#include "stacks/blocked_stack.h"

#include <bpf/bpf.h>
#include <string.h>
#include <sys/param.h>

#include "stack_chunks.h"
#include "target/peek.h"

static void add_memory(struct assembly *assembly, pid_t tid, const struct user_registers *registers)
{
	struct {
		struct chunk head;
		u8 bytes[STACK_COPY_MAX];
	} copy;
	size_t size = peek_memory(tid, copy.bytes,
				  MIN(sizeof(copy.bytes), registers->top - registers->bottom),
				  registers->bottom);

	if (!size)
		return;
	copy.head = (struct chunk){ registers->bottom, size, CHUNK_MEMORY, PHASE_STACK, 0 };
	assembly_add_chunk(assembly, &copy.head);
}

/* /proc has only two of the registers, and ptrace would disturb the thread. */
void blocked_stack_add(struct assembly *assembly, const struct object *object, u64 task, pid_t tid)
{
	const struct lane *spare = object_spare_lane(object, SPARE_OF_DRAINER);
	struct inspection request = { .task = task };
	LIBBPF_OPTS(bpf_test_run_opts, run, .ctx_in = &request, .ctx_size_in = sizeof(request));
	struct {
		struct chunk head;
		struct user_registers registers;
	} chunk = { .head = { 0, sizeof(chunk.registers), CHUNK_USER_REGISTERS, PHASE_STACK, 0 } };

	if (bpf_prog_test_run_opts(object->inspect_fd, &run) || run.retval == INSPECTION_FAILED)
		return;
	memcpy(&chunk.registers, spare->data, sizeof(chunk.registers));
	/* Kernel threads and io_uring's workers have no stack in a program. */
	if (!chunk.registers.bottom)
		return;
	assembly_add_chunk(assembly, &chunk.head);
	add_memory(assembly, tid, &chunk.registers);
}
