/* An operation of an io_uring. docs/beyond-syscalls.md lists the facts. */
#include "decode/state.h"
#include "operation_rows.h"

static const struct type *const place_in_table = INT;

static const struct names entry_flags =
	NAMES(NAME_AS("FIXED_FILE", 1), NAME_AS("IO_DRAIN", 2), NAME_AS("IO_LINK", 4),
	      NAME_AS("IO_HARDLINK", 8), NAME_AS("ASYNC", 16), NAME_AS("BUFFER_SELECT", 32),
	      NAME_AS("CQE_SKIP_SUCCESS", 64));

static void add_remark(struct decoder *decoder, const char *remark)
{
	const char *earlier = decoder->event.remark;

	decoder->event.remark =
		earlier ? decoder_format(decoder, "%s, %s", earlier, remark) : remark;
}

static void describe(struct decoder *decoder, const struct operation *operation)
{
	const struct value *flags = &decoder->values[decoder->count];
	u32 buffer = operation->completion_flags >> 16;

	add_number_fact(decoder, "user_data", VALUE_HEX, operation->user_data);
	if (operation->flags && decoder->room) {
		emit_flags(decoder, &entry_flags, operation->flags);
		add_fact(decoder, "flags", flags);
		for (size_t bit = 0; bit < entry_flags.count; bit++)
			if (operation->flags >> bit & 1)
				add_remark(decoder, entry_flags.list[bit].text);
	}
	if (operation->is_direct) {
		add_fact(decoder, "direct", NULL);
		add_remark(decoder, "direct");
	}
	if (operation->completion_flags & CQE_BUFFER) {
		add_number_fact(decoder, "buffer", VALUE_UNSIGNED, buffer);
		add_remark(decoder, decoder_format(decoder, "buffer %u", buffer));
	}
	if (operation->completion_flags & CQE_MORE && !operation->is_last) {
		add_fact(decoder, "more", NULL);
		add_remark(decoder, "more to come");
	}
}

static bool decode_operation(struct decoder *decoder, const struct record *record)
{
	const struct record_call *call = (const void *)record;
	const struct operation_row *known = operation_by_opcode(call->number);
	struct event *event = &decoder->event;
	struct operation operation = { 0 };
	u64 registers[SYSCALL_ARGS];
	struct view bytes;

	if (call->abi >= ABI_COUNT)
		return false;
	take_call_record(decoder, call);
	bytes = view_slice(chunk_find(decoder, CHUNK_OPERATION, PHASE_EXIT, 0), 0,
			   sizeof(operation));
	if (bytes.data)
		memcpy(&operation, bytes.data, bytes.size);
	decoder->abi = call->abi;
	event->began = call->entered;
	event->id = call->id;
	event->registers = call->args;
	memcpy(registers, call->args, sizeof(registers));
	event->headline =
		known->name ?: decoder_format(decoder, OPERATION_PREFIX "op_%d", call->number);
	event->name = event->headline + strlen(OPERATION_PREFIX);
	event->row = operation_row_on(known, call->abi, &decoder->operation_row);
	if (operation.is_direct) {
		decoder->operation_row = *(known->direct_row ?: event->row);
		decoder->operation_row.result = place_in_table;
		event->row = &decoder->operation_row;
	}
	event->is_running = record->type == RECORD_SUBMISSION;
	if (!event->is_running && !(record->flags & CALL_EXIT_UNSEEN))
		decode_outcome(decoder, call->ret);
	decode_arguments(decoder, event->row, registers);
	describe(decoder, &operation);
	return true;
}

const struct event_kind operation_kind = {
	"io_uring",
	SHAPE_SPAN,
	sizeof(struct record_call),
	decode_operation,
	.opening = OPERATION_PREFIX,
	.overlaps = true,
};
