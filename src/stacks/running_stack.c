#include "stacks/running_stack.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/ring.h"
#include "stack_chunks.h"

#define SAMPLE_AFTER (50 * MICROSECOND)
#define RING_SIZE (128 * 1024)

/* perf has arm64's registers in the kernel's order. For x86 these are their places in that. */
static const u8 x86_places[] = {
	10, 5, 11, 12, 13, 14, X86_SAVED_FP, X86_SAVED_SP, X86_SAVED_PC, 9, 8, 7, 6, 3, 2, 1, 0
};

#define IS_X86 (ABI_NATIVE == ABI_X86_64)
#define REGISTER_MASK (IS_X86 ? 0xff01ffULL : (1ULL << ARM64_SAVED_STATE) - 1)
#define REGISTER_COUNT (IS_X86 ? sizeof(x86_places) : ARM64_SAVED_STATE)

struct stack_sample {
	struct perf_event_header header;
	u64 time, abi, registers[REGISTER_COUNT], room;
	u8 bytes[STACK_COPY_ONCE];
	u64 size;
};

static void add_sample(struct assembly *assembly, const struct stack_sample *sample)
{
	struct {
		struct chunk head;
		struct user_registers registers;
	} first = { { 0, sizeof(first.registers), CHUNK_USER_REGISTERS, PHASE_STACK, 0 },
		    { .time = sample->time } };
	struct user_registers *registers = &first.registers;
	struct chunk *memory = must_calloc(1, sizeof(*memory) + sizeof(sample->bytes));

	registers->abi = sample->abi == PERF_SAMPLE_REGS_ABI_32 ? ABI_COMPAT : ABI_NATIVE;
	for (size_t i = 0; i < REGISTER_COUNT; i++)
		registers->saved[IS_X86 ? x86_places[i] : i] = sample->registers[i];
	registers->bottom = registers->saved[IS_X86			  ? X86_SAVED_SP :
					     registers->abi == ABI_COMPAT ? ARM_SAVED_SP :
									    ARM64_SAVED_SP];
	registers->top = registers->bottom + STACK_COPY_ONCE;
	*memory = (struct chunk){ registers->bottom, AT_MOST(sample->size, STACK_COPY_ONCE),
				  CHUNK_MEMORY, PHASE_STACK, 0 };
	memcpy(memory + 1, sample->bytes, memory->size);
	assembly_add_chunk(assembly, &first.head);
	assembly_add_chunk(assembly, memory);
	free(memory);
}

void running_stack_add(struct assembly *assembly, pid_t tid, u64 patience)
{
	struct perf_event_attr timer = {
		.type = PERF_TYPE_SOFTWARE,
		.config = PERF_COUNT_SW_TASK_CLOCK,
		.sample_period = SAMPLE_AFTER,
		.sample_type = PERF_SAMPLE_TIME | PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER,
		.sample_regs_user = REGISTER_MASK,
		.sample_stack_user = STACK_COPY_ONCE,
		.wakeup_events = 1,
		.disabled = 1,
	};
	struct timespec wait = timespec_of(patience);
	const struct perf_event_header *header;
	struct ring ring;
	void *buffer;

	if (ring_open_on(&ring, perf_open(timer, tid, -1), RING_SIZE))
		return;
	/* It then turns itself off after one sample. */
	ioctl(ring.fd, PERF_EVENT_IOC_REFRESH, 1);
	ppoll(&(struct pollfd){ .fd = ring.fd, .events = POLLIN }, 1, &wait, NULL);
	ring_mark(&ring);
	buffer = must_calloc(1, RING_RECORD_MAX);
	header = ring_next(&ring, buffer);
	if (header && header->type == PERF_RECORD_SAMPLE &&
	    header->size == sizeof(struct stack_sample))
		add_sample(assembly, buffer);
	free(buffer);
	ring_close(&ring);
}
