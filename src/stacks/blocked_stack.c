#include "stacks/blocked_stack.h"

#include <stdint.h>
#include <sys/uio.h>

#include "stack_chunks.h"

void blocked_stack_add(struct assembly *assembly, pid_t tid, u64 sp, u64 pc)
{
	struct {
		struct chunk chunk;
		u64 words[STACK_PIECE / sizeof(u64)];
	} piece = {
		{ REGISTERS_SP_AND_PC, 2 * sizeof(u64), CHUNK_USER_REGISTERS, PHASE_STACK, 0 },
		{ sp, pc },
	};

	assembly_add_chunk(assembly, &piece.chunk);
	for (int i = 0; i <= STACK_PIECES; i++) {
		u32 size = STACK_PIECE - sp % STACK_PIECE;
		struct iovec local = { piece.words, size },
			     remote = { (void *)(uintptr_t)sp, size };

		if (process_vm_readv(tid, &local, 1, &remote, 1, 0) != (ssize_t)size)
			return;
		piece.chunk = (struct chunk){ sp, size, CHUNK_MEMORY, PHASE_STACK, 0 };
		assembly_add_chunk(assembly, &piece.chunk);
		sp += size;
	}
}
