#include "decode/dump.h"

#include "decode/state.h"
#include "row.h"
#include "value_list.h"

void dump_begin(struct decoder *decoder, const struct row *row, const u64 *registers)
{
	const struct output_options *output = decoder->dumping;

	for (const struct effect_rule *rule = row->effects; rule && rule->kind; rule++) {
		int argument = rule->kind & (EFFECT_READS | EFFECT_WRITES) ?
				       field_index(row->args, rule->fd) :
				       -1;

		if (argument >= 0 && !decoder->event.is_running &&
		    fd_is_chosen(rule->kind == EFFECT_READS ? &output->dumped_reads :
							      &output->dumped_writes,
				 (int)registers[argument]))
			decoder->event.dump = decoder->dumped;
	}
}

u32 count_elements(const struct value *array, const struct value *limit)
{
	u32 count = 0;

	for (const struct value *at = array + 1; at != limit && at->kind != VALUE_END;
	     at = value_after(at))
		count++;
	return count;
}

void dump_add(struct decoder *decoder, u64 address, u64 length, bool is_output)
{
	struct dumped_buffer buffer = { .length = length };
	struct element *element = &buffer.in_vector;

	if (length)
		buffer.data = decoder_memory(decoder, address,
					     length < SIZE_MAX ? length : SIZE_MAX, is_output);
	if (buffer.data.size > length)
		buffer.data.size = length;
	if (!buffer.data.size || decoder->event.dump_count == DUMPED_MAX)
		return;
	/* The elements are structs, so each is the group that is open within its array. */
	for (size_t depth = decoder->depth; depth > 1 && !buffer.in_batch.array; depth--) {
		const struct value *array = decoder->groups[depth - 2];

		if (array->kind != VALUE_ARRAY)
			continue;
		*element = (struct element){ array,
					     count_elements(array, decoder->groups[depth - 1]) };
		element = &buffer.in_batch;
	}
	decoder->dumped[decoder->event.dump_count++] = buffer;
}

void dump_end(struct decoder *decoder)
{
	const struct value *buffers = &decoder->values[decoder->count];
	u32 string_limit = decoder->string_limit;

	if (!decoder->event.dump_count)
		return;
	decoder->string_limit = UINT32_MAX;
	emit_open(decoder, VALUE_ARRAY);
	for (u32 i = 0; i < decoder->event.dump_count; i++)
		emit_buffer(decoder, decoder->dumped[i].data, decoder->dumped[i].length);
	emit_close(decoder);
	decoder->string_limit = string_limit;
	if (buffers != &decoder->values[decoder->count])
		add_fact(decoder, "dump", buffers);
}
