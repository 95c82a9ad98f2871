/* Decodes a call's record through its row. */
#include "base/errors.h"
#include "decode/augmented.h"
#include "describe/described.h"
#include "names.h"
#include "plan.h"

static const struct row raw_row = {
	.result = LONG,
	.args = { { "arg0", HEX(WORD) },
		  { "arg1", HEX(WORD) },
		  { "arg2", HEX(WORD) },
		  { "arg3", HEX(WORD) },
		  { "arg4", HEX(WORD) },
		  { "arg5", HEX(WORD) } },
};

static void decode_error(struct decoder *decoder, int number)
{
	struct error error = error_by_number(number);
	struct event *event = &decoder->event;

	event->outcome = error.restarts ? OUTCOME_RESTARTED : OUTCOME_FAILED;
	event->error_name = error.name ?: decoder_format(decoder, "E%d", number);
	event->error_text = error.text ?: "Unknown error";
}

static void decode_success(struct decoder *decoder, s64 ret)
{
	decoder->event.ret = ret;
	decoder->event.outcome = OUTCOME_SUCCEEDED;
}

void decode_outcome(struct decoder *decoder, s64 ret)
{
	decode_success(decoder, ret);
	if (is_error(ret))
		decode_error(decoder, (int)-ret);
}

/* Replaces socketcall or ipc by the call that it makes, if that call's arguments can be read. */
static const struct row *see_through(struct decoder *decoder, const struct row *multiplexer,
				     u64 *registers)
{
	const struct subcall *subcall = row_subcall(multiplexer, registers[0]);
	const struct row *row = subcall ? subcall_row(subcall, decoder->abi) : NULL;
	u32 word = abi_word_size(decoder->abi);
	u64 inner[SYSCALL_ARGS] = { 0 };

	if (!row)
		return multiplexer;
	for (int i = 0; row->args[i].type; i++) {
		struct source source = subcall->sources[i];
		struct view bytes;

		inner[i] = registers[source.reg];
		if (!source.word)
			continue;
		bytes = decoder_memory(decoder, inner[i] + (source.word - 1ULL) * word, word,
				       false);
		if (bytes.size < word)
			return multiplexer;
		inner[i] = view_number(bytes, 0, word);
	}
	memcpy(registers, inner, sizeof(inner));
	decoder->event.registers = memcpy(decoder->subcall_registers, inner, sizeof(inner));
	decoder->event.multiplexer = decoder->event.syscall;
	decoder->event.syscall = catalog_by_name(subcall->name);
	decoder->event.name = subcall->name;
	return row;
}

static void decode_unknown_arguments(struct decoder *decoder, const struct row *row)
{
	for (const struct field *arg = row->args; arg->type; arg++) {
		if (type_on(arg->type, decoder->abi)->kind == TYPE_HIDDEN)
			continue;
		decoder->label = arg->name;
		value_add(decoder, VALUE_UNKNOWN);
	}
}

/* On the 32-bit ABIs an argument of 8 bytes takes two registers. */
static void join_register_pairs(const struct row *row, enum abi abi, u64 *registers)
{
	struct argument_registers used[SYSCALL_ARGS];
	int count = row_registers(row, abi, used);
	u64 arguments[SYSCALL_ARGS] = { 0 };

	for (int i = 0; i < count; i++) {
		arguments[i] = registers[used[i].low];
		if (used[i].high != used[i].low)
			arguments[i] |= registers[used[i].high] << 32;
	}
	memcpy(registers, arguments, sizeof(arguments));
}

static void decode_through_row(struct decoder *decoder, const struct row *row, u64 *registers)
{
	struct place places[SYSCALL_ARGS];
	struct scope scope = { row->args, places, NULL };
	size_t position = decoder->count;

	if (abi_word_size(decoder->abi) == 4)
		join_register_pairs(row, decoder->abi, registers);
	for (int i = 0; row->args[i].type; i++)
		places[i] = (struct place){ .bytes = { (const u8 *)&registers[i], sizeof(u64) } };
	emit_open(decoder, VALUE_STRUCT);
	if (decoder->call->head.flags & CALL_ARGS_UNKNOWN)
		decode_unknown_arguments(decoder, row);
	else if (decoder->augmented && decoder->event.is_syscall)
		decode_augmented_arguments(decoder, row->args, places);
	else
		decode_fields(decoder, row->args, places);
	emit_close(decoder);
	if (row->idiom)
		emit_idiom(decoder, position, row->idiom);
	if (decoder->event.outcome != OUTCOME_SUCCEEDED)
		return;

	decoder->event.result = &decoder->values[decoder->count];
	decoder->scope = &scope;
	decode_type(decoder, row->result,
		    &(struct place){ .bytes = { (const u8 *)&decoder->call->ret, sizeof(s64) },
				     .is_output = true });
	decoder->scope = NULL;
	if (decoder->event.result == &decoder->values[decoder->count])
		decoder->values[decoder->count] =
			(struct value){ .kind = VALUE_SIGNED, .number = decoder->call->ret };
}

HOT_INLINE void decode_with_extras(struct decoder *decoder, const struct row *row, u64 *registers)
{
	decoder->event.values = decoder->values;
	if (decoder->dumping)
		dump_begin(decoder, row, registers);
	decode_through_row(decoder, row, registers);
	if (decoder->event.dump)
		dump_end(decoder);
	if (decoder->string_marks & MARK_LOOKED_UP)
		decode_working_directory(decoder);
}

void decode_arguments(struct decoder *decoder, const struct row *row, u64 *registers)
{
	decode_with_extras(decoder, row, registers);
}

/* Names the event, and returns the row to decode it by. */
static const struct row *identify(struct decoder *decoder, s32 number)
{
	struct event *event = &decoder->event;
	const struct row *row;

	event->syscall = catalog_by_number(decoder->abi, number);
	row = event->syscall ? event->syscall->rows[decoder->abi] : NULL;
	event->generic = !row;
	if (!row && decoder->abi == decoder->native_abi)
		row = described_row(decoder->described, number);
	if (event->syscall)
		event->name = event->syscall->name;
	else
		event->name = row ? row->name : decoder_format(decoder, "syscall_%d", number);
	return row ? row : &raw_row;
}

void take_chunks(struct decoder *decoder, const struct record *record)
{
	decoder->chunks = decoder->cursor = (const u8 *)record + sizeof(struct record_call);
	decoder->chunks_end = (const u8 *)record + record->size;
}

void take_call_record(struct decoder *decoder, const struct record_call *call)
{
	decoder->call = call;
	take_chunks(decoder, &call->head);
	decoder->event.task = &call->task;
	decoder->event.cpu = call->cpu;
}

/* A call that is interrupted while it waits for a supervisor has had no answer. */
static void describe_seccomp(struct decoder *decoder, unsigned int flags)
{
	struct event *event = &decoder->event;
	bool has_answer = flags & CALL_ANSWERED && event->outcome != OUTCOME_RESTARTED;
	const char *verdict = event->outcome == OUTCOME_SUCCEEDED ? "answered" : "refused";

	if (has_answer || flags & CALL_TRAPPED) {
		add_fact(decoder, verdict, NULL);
		event->remark = decoder_format(
			decoder, "%s by seccomp%s", verdict,
			flags & CALL_HELD ? ", after an unknown wait for its supervisor" : "");
	} else if (flags & CALL_HELD) {
		event->remark = "after an unknown wait for a seccomp supervisor";
	}
	if (flags & CALL_HELD)
		add_fact(decoder, "supervised", NULL);
}

static void describe_injection(struct decoder *decoder)
{
	static const char *const remarks[] = {
		"injected",
		"injected",
		"delay injected",
		"injected, with a delay",
		"signal injected",
		"injected, with a signal",
		"delay and signal injected",
		"injected, with a delay and a signal",
	};
	struct event *event = &decoder->event;

	event->injected = view_number(chunk_find(decoder, CHUNK_INJECTED, PHASE_EXIT, 0), 0, 1);
	event->remark = remarks[event->injected % ARRAY_SIZE(remarks)];
	add_fact(decoder, "injected", NULL);
}

static bool decode_call(struct decoder *decoder, const struct record *record)
{
	const struct record_call *call = (const void *)record;
	struct event *event = &decoder->event;
	u64 registers[SYSCALL_ARGS];
	const struct row *row;

	if (call->abi >= ABI_COUNT)
		return false;
	take_call_record(decoder, call);
	decoder->abi = call->abi;
	event->began = call->entered;
	event->id = call->id;
	event->is_syscall = true;
	event->registers = call->args;
	if (record->type == RECORD_UNFINISHED) {
		event->is_running = true;
		if (record->flags & CALL_ENTRY_UNSEEN)
			event->cpu = CPU_UNKNOWN;
	} else if (record->flags & CALL_NEGATIVE_VALUE) {
		decode_success(decoder, call->ret);
	} else if (!(record->flags & (CALL_EXIT_UNSEEN | CALL_TRAPPED))) {
		decode_outcome(decoder, call->ret);
	}

	memcpy(registers, call->args, sizeof(registers));
	row = identify(decoder, call->number);
	if (row->subcalls && !(record->flags & CALL_ARGS_UNKNOWN))
		row = see_through(decoder, row, registers);
	event->row = row;
	decode_with_extras(decoder, row, registers);
	if (row->hook_flags & PLAN_EXECS)
		decode_loaded_files(decoder);
	if (decoder->has_graphs)
		decode_kernel_graph(decoder);
	decode_why(decoder);
	decode_stack(decoder);
	if (event->result && event->result->marks & MARK_PID)
		describe_pid_result(decoder, event->result);
	if (record->flags & (CALL_TRAPPED | CALL_ANSWERED | CALL_HELD))
		describe_seccomp(decoder, record->flags);
	if (record->flags & CALL_INJECTED)
		describe_injection(decoder);
	if (decoder->abi != decoder->native_abi)
		add_text_fact(decoder, "abi", text_view(abi_name(decoder->abi)));
	if (event->generic)
		add_fact(decoder, "generic", NULL);
	return true;
}

static bool decode_tally(struct decoder *decoder, const struct record *record)
{
	const struct record_tally *tally = (const void *)record;

	if (tally->abi >= ABI_COUNT)
		return false;
	decoder->abi = tally->abi;
	identify(decoder, tally->number);
	decode_outcome(decoder, -tally->error);
	return true;
}

const struct event_kind call_kind = { "syscall", SHAPE_SPAN, sizeof(struct record_call),
				      .decode = decode_call };

const struct event_kind tally_kind = { "tally", SHAPE_METADATA, sizeof(struct record_tally),
				       .decode = decode_tally };
