#include "stream/assembly.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* Returns where the chunks start. */
static u8 *reserve(struct assembly *assembly, size_t size)
{
	size_t needed = sizeof(struct record_call) + assembly->size + size;

	if (needed > assembly->capacity) {
		assembly->capacity = needed + assembly->size;
		assembly->bytes = must_reallocarray(assembly->bytes, assembly->capacity, 1);
	}
	return assembly->bytes + sizeof(struct record_call);
}

void assembly_add_chunk(struct assembly *assembly, const struct chunk *chunk)
{
	u8 *chunks = reserve(assembly, sizeof(*chunk) + RECORD_ALIGN(chunk->size));
	struct chunk *last = (struct chunk *)(chunks + assembly->last_chunk);
	u8 *end;

	if (!assembly->size || !(chunk->flags & CHUNK_CONTINUES)) {
		assembly->last_chunk = assembly->size;
		last = (struct chunk *)(chunks + assembly->size);
		*last = (struct chunk){ .key = chunk->key,
					.kind = chunk->kind,
					.phase = chunk->phase };
	}
	end = mempcpy((u8 *)(last + 1) + last->size, chunk + 1, chunk->size);
	last->size += chunk->size;
	memset(end, 0, RECORD_ALIGN(last->size) - last->size);
	assembly->size = assembly->last_chunk + sizeof(*last) + RECORD_ALIGN(last->size);
}

void assembly_add_chunks_of(struct assembly *assembly, const struct record_call *call)
{
	for (const struct chunk *chunk = NULL; (chunk = next_chunk(call, chunk));)
		assembly_add_chunk(assembly, chunk);
}

struct record_call *assembly_finish_unjoined(struct assembly *assembly,
					     const struct record_call *header)
{
	struct record_call *call = (struct record_call *)reserve(assembly, 0) - 1;

	*call = *header;
	call->head.size = sizeof(*call) + assembly->size;
	return call;
}

struct record_call *assembly_finish(struct assembly *assembly, const struct record_call *header)
{
	struct record_call *call = assembly_finish_unjoined(assembly, header);

	call->head.flags &= ~CALL_IN_PIECES;
	call->fragments = 0;
	return call;
}

void assembly_clear(struct assembly *assembly)
{
	free(assembly->bytes);
	*assembly = (struct assembly){ 0 };
}
