/* The JSON Lines format. docs/json.md is its schema. */
#include "digits.h"
#include "value_list.h"
#include "output/renderer.h"

#define JSON_VERSION 1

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
	case VALUE_TRUE:
		return PUT_LITERAL(at, "true");
	case VALUE_FALSE:
		return PUT_LITERAL(at, "false");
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
		/* The working directory has a key of its own. */
		if (value->file && !(value->marks & MARK_WORKING_DIRECTORY))
			at = put_file(at, value->file);
		return PUT_LITERAL(at, "}");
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
		if (*next != group + 1)
			*at++ = ',';
		if (is_object) {
			at = put_name(PUT_LITERAL(at, "\""), (*next)->label ? label_of(*next) : "");
			if ((*next)->marks & MARK_DECODED_FORM)
				at = PUT_LITERAL(at, "_decoded");
			at = PUT_LITERAL(at, "\":");
		}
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
	if (value->marks & MARK_FAULTED)
		at = put_quoted_hex(PUT_LITERAL(at, ",\"unreadable_at\":"),
				    value->address + value->readable);
	if (value->kind == VALUE_BUFFER && value->marks & MARK_HAS_DECODED_FORM)
		at = put_next(sink, PUT_LITERAL(at, ",\"decoded\":"), next);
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

HOT_INLINE char *put_task(struct renderer *renderer, char *at, const struct record_task *task,
			  u32 cpu)
{
	at = PUT_LITERAL(at, ",\"cpu\":");
	at = cpu == CPU_UNKNOWN ? PUT_LITERAL(at, "null") : put_unsigned(at, cpu);
	return put_task_as(renderer, at, task, put_ids);
}

/* A time of 0 is not known. */
HOT_INLINE char *put_time(const struct renderer *renderer, char *at, u64 time)
{
	at = PUT_LITERAL(at, ",\"ts\":");
	return time ? put_unsigned(at, since_start(renderer, time)) : PUT_LITERAL(at, "null");
}

static char *put_result(struct sink *sink, char *at, const struct event *event)
{
	const struct value *result = event->result;

	at = PUT_LITERAL(at, ",\"ret\":");
	if (event->outcome != OUTCOME_SUCCEEDED) {
		at = put_name(at, event->outcome == OUTCOME_FAILED ? "-1" : "null");
		if (event->error_name)
			at = put_quoted(PUT_LITERAL(at, ",\"errno\":"), event->error_name);
		return at;
	}
	if (result->kind == VALUE_NULL)
		return put_quoted_hex(at, 0);
	if (result->kind == VALUE_FD)
		at = PUT_LITERAL(put_signed(at, event->ret), ",\"ret_fd\":");
	else if (result_is_decoded(result))
		at = PUT_LITERAL(put_signed(at, event->ret), ",\"ret_decoded\":");
	return put_json_value(sink, at, result);
}

static char *put_member(struct sink *sink, char *at, const char *key, const struct value *value)
{
	at = PUT_LITERAL(put_quoted(PUT_LITERAL(sink_reserve(sink, at, RENDER_SLACK), ","), key),
			 ":");
	return value ? put_json_value(sink, at, value) : PUT_LITERAL(at, "true");
}

HOT_INLINE char *put_facts(struct sink *sink, char *at, const struct event *event)
{
	for (u32 i = 0; i < event->fact_count; i++)
		if (event->facts[i].uses & FACT_FOR_JSON)
			at = put_member(sink, at, event->facts[i].key, event->facts[i].value);
	return at;
}

HOT_INLINE char *put_details(struct sink *sink, char *at, const struct event *event)
{
	if (event->why)
		at = put_member(sink, at, "why", event->why);
	if (event->kernel_graph)
		at = put_member(sink, at, "kernel_graph", event->kernel_graph);
	if (event->kernel_stack)
		at = put_member(sink, at, "kernel_stack", event->kernel_stack);
	return event->stack ? put_member(sink, at, "stack", event->stack) : at;
}

static char *put_span(struct renderer *renderer, char *at, const struct event *event)
{
	struct sink *sink = renderer->sink;

	at = PUT_LITERAL(at, ",\"dur\":");
	at = has_duration(event) ? put_unsigned(at, event_duration(event)) :
				   PUT_LITERAL(at, "null");
	at = put_task(renderer, at, event->task, event->cpu);
	if (event->values) {
		at = put_quoted(PUT_LITERAL(at, ",\"name\":"), event->name);
		at = put_json_value(sink, PUT_LITERAL(at, ",\"args\":"), event->values);
		if (!event->is_running)
			at = put_result(sink, at, event);
	}
	at = put_details(sink, at, event);
	if (event->is_running || event->record->flags & CALL_CONTINUED)
		at = put_unsigned(PUT_LITERAL(at, ",\"id\":"), event->id);
	return put_facts(sink, at, event);
}

HOT_INLINE char *begin_line(struct sink *sink, const char *type)
{
	char *at = sink_reserve(sink, sink->cursor, 2 * RENDER_SLACK);

	return PUT_LITERAL(stpcpy(PUT_LITERAL(at, "{\"type\":\""), type), "\"");
}

void render_json(void *output, const struct event *event)
{
	struct renderer *renderer = output;
	struct sink *sink = renderer->sink;
	char *at;

	if (!event->name)
		return;
	at = begin_line(sink, event->is_running ? "unfinished" : event->kind->name);
	at = put_time(renderer, at, event->began);
	if (event->kind->shape == SHAPE_SPAN) {
		at = put_span(renderer, at, event);
	} else {
		if (event->task)
			at = put_task(renderer, at, event->task, event->cpu);
		at = put_details(sink, put_facts(sink, at, event), event);
	}
	sink_end_line(sink, PUT_LITERAL(at, "}\n"));
}

static void begin(void *output, const struct record_start *start)
{
	struct renderer *renderer = output;
	char *at = begin_line(renderer->sink, "start");

	renderer_begin(renderer, start);
	at = put_unsigned(PUT_LITERAL(at, ",\"version\":"), JSON_VERSION);
	at = put_unsigned(PUT_LITERAL(at, ",\"time\":"), start->wall_time);
	at = put_signed(PUT_LITERAL(at, ",\"utc_offset\":"), start->utc_offset);
	at = put_quoted(PUT_LITERAL(at, ",\"abi\":"), abi_name(start->native_abi));
	sink_end_line(renderer->sink, PUT_LITERAL(at, "}\n"));
}

const struct output_type json_output = {
	.syntax = SYNTAX_JSON, .open = renderer_new, .begin = begin, .event = render_json
};
