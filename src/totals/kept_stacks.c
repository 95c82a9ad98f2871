#include "totals/kept_stacks.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "value_list.h"

/* To be freed. */
static struct view key_of(const struct value *frames)
{
	char *key;
	size_t size;
	FILE *stream = must_exist(open_memstream(&key, &size));

	for (const struct value *frame = value_first(frames); frame; frame = value_next(frame)) {
		const struct value *object = value_member(frame, "object");
		const struct value *place =
			value_member(frame, object ? "object_offset" : "address");

		if (object)
			fwrite(object->text.data, 1, object->text.size, stream);
		fprintf(stream, "%c%" PRIx64 ",", '\0', place ? place->number : 0);
	}
	fclose(stream);
	return (struct view){ must_exist(key), size };
}

static bool has_text(const struct value *value)
{
	return value->kind == VALUE_STRING || value->kind == VALUE_WORD;
}

static void copy_frames(struct kept_stack *stack, const struct value *frames)
{
	u8 *texts;

	stack->count = value_after(frames) - frames;
	stack->size = stack->count * sizeof(*frames);
	for (size_t i = 0; i < stack->count; i++)
		stack->size += has_text(&frames[i]) ? frames[i].text.size : 0;
	stack->values = must_calloc(1, stack->size);
	texts = mempcpy(stack->values, frames, stack->count * sizeof(*frames));
	for (size_t i = 0; i < stack->count; i++) {
		if (!has_text(&frames[i]))
			continue;
		stack->values[i].text.data = texts;
		texts = mempcpy(texts, frames[i].text.data, frames[i].text.size);
	}
}

struct kept_stack *stack_keep(struct kept_stacks *stacks, const struct value *frames)
{
	struct kept_stack *stack;
	struct view key;

	if (!frames)
		return NULL;
	key = key_of(frames);
	stack = table_get(&stacks->table, key);
	free((void *)key.data);
	if (!stack->users++) {
		copy_frames(stack, frames);
		stack->serial = ++stacks->serials;
		*stacks->table.bytes += stack->size;
	}
	return stack;
}

void stack_release(struct kept_stacks *stacks, struct kept_stack *stack)
{
	if (!stack || --stack->users)
		return;
	*stacks->table.bytes -= stack->size;
	free(stack->values);
	table_remove(&stacks->table, stack);
}
