/* The JSON Lines format. docs/json.md is its schema. */
#include <sys/wait.h>

#include "base/digits.h"
#include "decode/values.h"
#include "output/renderer.h"

#define JSON_VERSION 1
#define CPU_UNKNOWN UINT32_MAX

static char *put_quoted(char *at, const char *word)
{
	return PUT_LITERAL(put_name(PUT_LITERAL(at, "\""), word), "\"");
}

static char *put_quoted_hex(char *at, u64 number)
{
	return PUT_LITERAL(put_hex(PUT_LITERAL(at, "\""), number), "\"");
}

static char *put_optional_bytes(char *at, const char *key, struct view bytes)
{
	return bytes.size ? put_json_bytes(put_name(at, key), bytes) : at;
}

static char *put_file(char *at, const struct open_file *file)
{
	if (file->kind == FILE_PATH) {
		at = PUT_LITERAL(at, ",\"path\":");
		if (file->cut)
			at = PUT_LITERAL(at, "{\"data\":");
		at = put_json_bytes(at, file->name);
		if (file->cut)
			at = PUT_LITERAL(at, ",\"cut\":true}");
		return file->deleted ? PUT_LITERAL(at, ",\"deleted\":true") : at;
	}
	at = put_quoted(PUT_LITERAL(at, ",\"type\":"), file_kind_name(file->kind));
	at = put_json_bytes(PUT_LITERAL(at, ",\"name\":"), file->name);
	at = put_unsigned(PUT_LITERAL(at, ",\"inode\":"), file->inode);
	at = put_optional_bytes(at, ",\"protocol\":", file->protocol);
	at = put_optional_bytes(at, ",\"local\":", file->local);
	at = put_optional_bytes(at, ",\"peer\":", file->peer);
	if (file->peer_inode)
		at = put_unsigned(PUT_LITERAL(at, ",\"peer_inode\":"), file->peer_inode);
	return at;
}

static char *put_scalar(char *at, const struct value *value)
{
	switch (value->kind) {
	case VALUE_SIGNED:
		return put_signed(at, (s64)value->number);
	case VALUE_UNSIGNED:
	case VALUE_OCTAL:
		return put_unsigned(at, value->number);
	case VALUE_HEX:
		return put_quoted_hex(at, value->number);
	case VALUE_UNREADABLE:
		at = put_quoted_hex(PUT_LITERAL(at, "{\"address\":"), value->number);
		return PUT_LITERAL(at, ",\"unreadable\":true}");
	case VALUE_WORD:
		at = mempcpy(PUT_LITERAL(at, "\""), value->text.data, value->text.size);
		return PUT_LITERAL(at, "\"");
	case VALUE_STRING:
		return put_json_bytes(at, value->text);
	case VALUE_BUFFER:
		at = put_json_bytes(at, value->text);
		return put_unsigned(PUT_LITERAL(at, ",\"length\":"), value->number);
	case VALUE_COUNT:
		return PUT_LITERAL(put_unsigned(PUT_LITERAL(at, "{\"count\":"), value->number),
				   "}");
	case VALUE_FD:
		at = put_signed(PUT_LITERAL(at, "{\"fd\":"), (s64)value->number);
		return PUT_LITERAL(value->file ? put_file(at, value->file) : at, "}");
	default:
		return PUT_LITERAL(at, "null");
	}
}

static char *put_next(struct sink *sink, char *at, const struct value **next);

static char *put_group(struct sink *sink, char *at, const struct value **next)
{
	const struct value *group = (*next)++;
	bool is_object = group->kind == VALUE_STRUCT || group->kind == VALUE_CHANGE;

	*at++ = is_object ? '{' : '[';
	while ((*next)->kind != VALUE_END) {
		const char *label = (*next)->label ? (*next)->label : "";

		if (*next != group + 1)
			*at++ = ',';
		/* The dot before a sockaddr's family belongs to the text format. */
		if (is_object)
			at = PUT_LITERAL(put_quoted(at, label + (*label == '.')), ":");
		at = put_next(sink, at, next);
	}
	(*next)++;
	at = sink_reserve(sink, at, 2 * RENDER_SLACK);
	*at++ = is_object ? '}' : ']';
	return at;
}

static char *put_next(struct sink *sink, char *at, const struct value **next)
{
	const struct value *value = *next;
	bool is_wrapped = value->marks & MARK_CUT || value->kind == VALUE_BUFFER;

	at = sink_reserve(sink, at, value_room(value) + RENDER_SLACK);
	if (is_wrapped)
		at = PUT_LITERAL(at, "{\"data\":");
	at = value->kind >= VALUE_FLAGS ? put_group(sink, at, next) : put_scalar(at, (*next)++);
	if (value->marks & MARK_CUT)
		at = PUT_LITERAL(at, ",\"cut\":true");
	return is_wrapped ? PUT_LITERAL(at, "}") : at;
}

char *put_json_value(struct sink *sink, char *at, const struct value *value)
{
	return put_next(sink, at, &value);
}

static char *put_ids(char *at, const struct record_task *task)
{
	at = put_unsigned(PUT_LITERAL(at, ",\"pid\":"), task->pid);
	at = put_unsigned(PUT_LITERAL(at, ",\"tid\":"), task->tid);
	return put_json_bytes(PUT_LITERAL(at, ",\"comm\":"), comm_of(task));
}

static char *put_task(struct renderer *renderer, char *at, const struct record_task *task, u32 cpu)
{
	at = PUT_LITERAL(at, ",\"cpu\":");
	at = cpu == CPU_UNKNOWN ? PUT_LITERAL(at, "null") : put_unsigned(at, cpu);
	return put_task_as(renderer, at, task, put_ids);
}

/* A time of 0 is not known. */
static char *put_time(const struct renderer *renderer, char *at, u64 time)
{
	at = PUT_LITERAL(at, ",\"ts\":");
	return time ? put_unsigned(at, since_start(renderer, time)) : PUT_LITERAL(at, "null");
}

static char *put_result(struct sink *sink, char *at, const struct event *event)
{
	const struct record_call *call = (const void *)event->record;
	const struct value *result = event->result;

	at = PUT_LITERAL(at, ",\"ret\":");
	if (event->outcome != OUTCOME_SUCCEEDED) {
		at = put_name(at, event->outcome == OUTCOME_FAILED ? "-1" : "null");
		if (event->error_name)
			at = put_quoted(PUT_LITERAL(at, ",\"errno\":"), event->error_name);
		return call->head.flags & CALL_TRAPPED ? PUT_LITERAL(at, ",\"refused\":true") : at;
	}
	if (result->kind == VALUE_NULL)
		return put_quoted_hex(at, 0);
	if (result->kind == VALUE_FD)
		at = PUT_LITERAL(put_signed(at, call->ret), ",\"ret_fd\":");
	else if (result_is_decoded(result))
		at = PUT_LITERAL(put_signed(at, call->ret), ",\"ret_decoded\":");
	return put_json_value(sink, at, result);
}

static char *put_details(struct renderer *renderer, char *at, const struct event *event)
{
	if (event->why)
		at = put_json_value(renderer->sink, PUT_LITERAL(at, ",\"why\":"), event->why);
	if (event->kernel_stack)
		at = put_json_value(renderer->sink, PUT_LITERAL(at, ",\"kernel_stack\":"),
				    event->kernel_stack);
	if (event->stack)
		at = put_json_value(renderer->sink, PUT_LITERAL(at, ",\"stack\":"), event->stack);
	return at;
}

static char *put_thread(struct renderer *renderer, char *at, const struct event *event)
{
	const struct record_call *thread = (const void *)event->record;

	at = put_time(renderer, PUT_LITERAL(at, "\"thread\""), thread->head.time);
	at = put_task(renderer, at, event->task, thread->cpu);
	return put_details(renderer, put_quoted(PUT_LITERAL(at, ",\"state\":"), event->name),
			   event);
}

static char *put_call(struct renderer *renderer, char *at, const struct event *event)
{
	const struct record_call *call = (const void *)event->record;
	bool is_unfinished = call->head.type == RECORD_UNFINISHED;

	if (is_unfinished)
		at = PUT_LITERAL(at, "\"unfinished\"");
	else
		at = PUT_LITERAL(at, "\"syscall\"");
	at = PUT_LITERAL(put_time(renderer, at, call->entered), ",\"dur\":");
	at = duration_is_known(call) ? put_unsigned(at, call->head.time - call->entered) :
				       PUT_LITERAL(at, "null");
	at = put_task(renderer, at, event->task,
		      is_unfinished && call->head.flags & CALL_ENTRY_UNSEEN ? CPU_UNKNOWN :
									      call->cpu);
	at = put_quoted(PUT_LITERAL(at, ",\"name\":"), event->name);
	at = put_json_value(renderer->sink, PUT_LITERAL(at, ",\"args\":"), event->values);
	if (!is_unfinished)
		at = put_result(renderer->sink, at, event);
	at = put_details(renderer, at, event);
	if (is_unfinished || call->head.flags & CALL_CONTINUED)
		at = put_unsigned(PUT_LITERAL(at, ",\"id\":"), call->id);
	if (call->abi != renderer->start.native_abi)
		at = put_quoted(PUT_LITERAL(at, ",\"abi\":"), abi_name(call->abi));
	return event->generic ? PUT_LITERAL(at, ",\"generic\":true") : at;
}

static char *put_start(struct renderer *renderer, char *at, const struct record_start *start)
{
	renderer->start = *start;
	at = put_unsigned(PUT_LITERAL(at, "\"start\",\"version\":"), JSON_VERSION);
	at = put_unsigned(PUT_LITERAL(at, ",\"time\":"), start->wall_time);
	at = put_signed(PUT_LITERAL(at, ",\"utc_offset\":"), start->utc_offset);
	return put_quoted(PUT_LITERAL(at, ",\"abi\":"), abi_name(start->native_abi));
}

static char *put_signal(struct renderer *renderer, char *at, const struct event *event)
{
	const struct record_signal *signal = (const void *)event->record;

	at = put_time(renderer, PUT_LITERAL(at, "\"signal\""), signal->head.time);
	at = put_task(renderer, at, event->task, signal->cpu);
	at = PUT_LITERAL(put_name(PUT_LITERAL(at, ",\"name\":\"SIG"), event->name), "\"");
	at = put_json_value(renderer->sink, PUT_LITERAL(at, ",\"info\":"), event->values);
	return signal->head.flags & SIGNAL_IGNORED ? PUT_LITERAL(at, ",\"ignored\":true") : at;
}

static char *put_exit(struct renderer *renderer, char *at, const struct event *event)
{
	const struct record_exit *exit = (const void *)event->record;

	at = put_time(renderer, PUT_LITERAL(at, "\"exit\""), exit->head.time);
	at = put_task(renderer, at, event->task, exit->cpu);
	if (exit->head.flags & EXIT_SUPERSEDED)
		return PUT_LITERAL(at, ",\"superseded\":true");
	if (exit->head.flags & EXIT_STATUS_UNKNOWN)
		return PUT_LITERAL(at, ",\"status\":null");
	if (!event->name)
		return put_unsigned(PUT_LITERAL(at, ",\"status\":"), WEXITSTATUS(exit->status));
	at = PUT_LITERAL(put_name(PUT_LITERAL(at, ",\"signal\":\"SIG"), event->name), "\"");
	return WCOREDUMP(exit->status) ? PUT_LITERAL(at, ",\"core\":true") : at;
}

static char *put_tracepoint(struct renderer *renderer, char *at, const struct event *event)
{
	const struct record_tracepoint *tracepoint = (const void *)event->record;

	at = put_time(renderer, PUT_LITERAL(at, "\"tracepoint\""), tracepoint->head.time);
	at = put_task(renderer, at, event->task, tracepoint->cpu);
	at = put_quoted(PUT_LITERAL(at, ",\"name\":"), event->name);
	at = put_json_value(renderer->sink, PUT_LITERAL(at, ",\"args\":"), event->values);
	at = sink_reserve(renderer->sink, at, RENDER_SLACK + ESCAPED_SIZE(event->text.size));
	return put_json_bytes(PUT_LITERAL(at, ",\"text\":"), event->text);
}

static char *put_loss(struct renderer *renderer, char *at, const struct record_lost *lost)
{
	struct loss_words words = loss_words_of(lost);

	at = put_time(renderer, PUT_LITERAL(at, "\"lost\""), lost->head.time);
	at = put_unsigned(PUT_LITERAL(at, ",\"count\":"), lost->calls);
	at = put_quoted(PUT_LITERAL(at, ",\"reason\":"), words.reason);
	at = put_quoted(PUT_LITERAL(at, ",\"bound\":"), words.bound);
	return lost->events ? put_unsigned(PUT_LITERAL(at, ",\"events\":"), lost->events) : at;
}

static char *put_gap(struct renderer *renderer, char *at, const struct record_gap *gap)
{
	at = put_time(renderer, PUT_LITERAL(at, "\"gap\""), gap->head.time);
	return put_unsigned(PUT_LITERAL(at, ",\"count\":"), gap->events);
}

void render_json(struct renderer *renderer, const struct event *event)
{
	char *at = sink_reserve(renderer->sink, renderer->sink->cursor, 2 * RENDER_SLACK);

	at = PUT_LITERAL(at, "{\"type\":");
	switch (event->record->type) {
	case RECORD_START:
		at = put_start(renderer, at, (const void *)event->record);
		break;
	case RECORD_CALL:
	case RECORD_UNFINISHED:
		at = put_call(renderer, at, event);
		break;
	case RECORD_THREAD:
		at = put_thread(renderer, at, event);
		break;
	case RECORD_SIGNAL:
		at = put_signal(renderer, at, event);
		break;
	case RECORD_EXIT:
		at = put_exit(renderer, at, event);
		break;
	case RECORD_TRACEPOINT:
		at = put_tracepoint(renderer, at, event);
		break;
	case RECORD_GAP:
		at = put_gap(renderer, at, (const void *)event->record);
		break;
	case RECORD_TRIGGER:
		at = put_time(renderer, PUT_LITERAL(at, "\"trigger\""), event->record->time);
		at = put_quoted(PUT_LITERAL(at, ",\"cause\":"), event->name);
		break;
	case RECORD_LOST:
		at = put_loss(renderer, at, (const void *)event->record);
		break;
	default:
		return;
	}
	sink_end_line(renderer->sink, PUT_LITERAL(at, "}\n"));
}
