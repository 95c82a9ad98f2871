/* A pid, and the id that its process has in the trace if the pid is of another namespace. */
#include "decode/state.h"

static bool find_sender(const struct record_signal *signal, s32 pid, u32 *id)
{
	*id = signal->sender;
	return signal->head.flags & SIGNAL_OTHER_NAMESPACE && (pid || *id);
}

/* Returns false if the pid needs no translation. `id` is 0 if that is not known. */
static bool translate(struct decoder *decoder, s32 pid, bool is_output, u32 *id)
{
	const struct record *record = decoder->event.record;
	struct view bytes;

	if (record->type == RECORD_SIGNAL)
		return find_sender((const void *)record, pid, id);
	bytes = chunk_find(decoder, CHUNK_PID, is_output ? PHASE_EXIT : PHASE_ENTRY, pid_key(pid));
	if (!bytes.data && !is_output)
		bytes = chunk_find(decoder, CHUNK_PID, PHASE_LATE, pid_key(pid));
	*id = view_number(bytes, 0, sizeof(*id));
	return bytes.data;
}

static enum value_kind kind_in_trace(const struct value *pid)
{
	return pid->pid.in_trace ? VALUE_SIGNED : VALUE_UNKNOWN;
}

void emit_pid(struct decoder *decoder, s32 pid, bool is_output)
{
	struct value *value = value_add(decoder, VALUE_SIGNED);
	u32 id;

	value->marks = MARK_PID;
	value->number = (s64)pid;
	value->pid.is_foreign = translate(decoder, pid, is_output, &id);
	value->pid.in_trace = pid < 0 ? -(s64)id : id;
	if (!value->pid.is_foreign || decoder->syntax != SYNTAX_JSON || !value->label)
		return;
	emit_label(decoder, decoder_format(decoder, "%s" IN_TRACE_SUFFIX, value->label));
	emit_number(decoder, kind_in_trace(value), value->pid.in_trace);
}

void show_pid(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	emit_pid(decoder, (s32)number, decoder->in_output);
}

void describe_pid_result(struct decoder *decoder, const struct value *result)
{
	if (result->pid.is_foreign)
		add_number_fact(decoder, "ret" IN_TRACE_SUFFIX, kind_in_trace(result),
				result->pid.in_trace);
}
