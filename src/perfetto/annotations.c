#include "perfetto/annotations.h"

#include <stdio.h>

#include "digits.h"

/* An element of an array has no name. */
static size_t open_annotation(struct writer *writer, u32 field, const char *name)
{
	size_t start = proto_open(&writer->body, field);

	if (name)
		writer_name_annotation(writer, name);
	return start;
}

static void add_number(struct writer *writer, u32 field, const char *name,
		       enum debug_annotation type, u64 number)
{
	size_t start = open_annotation(writer, field, name);

	proto_number(&writer->body, type, number);
	proto_close(&writer->body, start);
}

static void add_text(struct writer *writer, u32 field, const char *name, struct view text)
{
	size_t start = open_annotation(writer, field, name);

	proto_text(&writer->body, ANNOTATION_STRING, text);
	proto_close(&writer->body, start);
}

static void add_number_member(struct writer *writer, const char *name, enum debug_annotation type,
			      u64 number)
{
	add_number(writer, ANNOTATION_DICT_ENTRIES, name, type, number);
}

static void add_text_member(struct writer *writer, const char *name, struct view text)
{
	if (text.size)
		add_text(writer, ANNOTATION_DICT_ENTRIES, name, text);
}

static void put_file(struct writer *writer, const struct open_file *file)
{
	add_text_member(writer, file->kind == FILE_PATH ? "path" : "name", file->name);
	add_text_member(writer, "protocol", file->protocol);
	add_text_member(writer, "local", file->local);
	add_text_member(writer, "peer", file->peer);
	if (file->cut)
		add_number_member(writer, "cut", ANNOTATION_BOOL, true);
	if (file->deleted)
		add_number_member(writer, "deleted", ANNOTATION_BOOL, true);
}

static void put_scalar(struct writer *writer, const struct value *value)
{
	struct proto *body = &writer->body;

	switch (value->kind) {
	case VALUE_SIGNED:
		proto_number(body, ANNOTATION_INT, value->number);
		break;
	case VALUE_UNSIGNED:
	case VALUE_OCTAL:
		proto_number(body, ANNOTATION_UINT, value->number);
		break;
	case VALUE_HEX:
		proto_number(body, ANNOTATION_POINTER, value->number);
		break;
	case VALUE_TRUE:
	case VALUE_FALSE:
		proto_number(body, ANNOTATION_BOOL, value->kind == VALUE_TRUE);
		break;
	case VALUE_NULL:
		proto_number(body, ANNOTATION_POINTER, 0);
		break;
	case VALUE_UNREADABLE:
		add_number_member(writer, "address", ANNOTATION_POINTER, value->number);
		add_number_member(writer, "unreadable", ANNOTATION_BOOL, true);
		break;
	case VALUE_WORD:
	case VALUE_STRING:
	case VALUE_BUFFER:
		proto_text(body, ANNOTATION_STRING, value->text);
		break;
	case VALUE_COUNT:
		add_number_member(writer, "count", ANNOTATION_UINT, value->number);
		break;
	case VALUE_FD:
		add_number_member(writer, "fd", ANNOTATION_INT, value->number);
		if (value->file)
			put_file(writer, value->file);
		break;
	default:
		proto_text(body, ANNOTATION_STRING, text_view("?"));
	}
}

/* Some flags hold a number or a group of their own, and those stay a list. */
static bool are_plain_flags(const struct value *group)
{
	const struct value *flag = group + 1;

	while (flag->kind == VALUE_WORD || flag->kind == VALUE_HEX)
		flag++;
	return group->kind == VALUE_FLAGS && flag->kind == VALUE_END;
}

/* One string reads better than a row for each name. Returns the value after the group. */
static const struct value *put_flags(struct proto *body, const struct value *group)
{
	size_t start = proto_open(body, ANNOTATION_STRING);
	const struct value *flag = group + 1;
	char digits[DIGITS_MAX];

	if (flag->kind == VALUE_END)
		proto_append(body, text_view("0"));
	for (; flag->kind != VALUE_END; flag++) {
		if (flag != group + 1)
			proto_append(body, text_view("|"));
		if (flag->kind == VALUE_WORD)
			proto_append_text(body, flag->text);
		else
			proto_append(body, (struct view){ (const u8 *)digits,
							  put_hex(digits, flag->number) - digits });
	}
	proto_close(body, start);
	return flag + 1;
}

static void add_id_in_trace(struct writer *writer, const struct value *pid)
{
	char name[LABEL_MAX + sizeof(IN_TRACE_SUFFIX)];

	snprintf(name, sizeof(name), "%s" IN_TRACE_SUFFIX, pid->label);
	if (pid->pid.in_trace)
		add_number_member(writer, name, ANNOTATION_INT, pid->pid.in_trace);
	else
		add_text_member(writer, name, text_view("?"));
}

static const struct value *add_value(struct writer *writer, u32 field, const char *name,
				     const struct value *value);

static const struct value *put_group(struct writer *writer, const struct value *group)
{
	bool is_object = group->kind == VALUE_STRUCT || group->kind == VALUE_CHANGE;
	const struct value *next = group + 1;

	if (are_plain_flags(group))
		return put_flags(&writer->body, group);
	/* Perfetto would drop an annotation that has no value. */
	if (next->kind == VALUE_END)
		proto_text(&writer->body, ANNOTATION_STRING, text_view(is_object ? "{}" : "[]"));
	while (next->kind != VALUE_END) {
		const char *label = next->label ? next->label : "";

		/* The dot before a sockaddr's family belongs to the text format. */
		next = is_object ? add_value(writer, ANNOTATION_DICT_ENTRIES,
					     label + (*label == '.'), next) :
				   add_value(writer, ANNOTATION_ARRAY_VALUES, NULL, next);
	}
	return next + 1;
}

/* Returns the value that follows. */
static const struct value *add_value(struct writer *writer, u32 field, const char *name,
				     const struct value *value)
{
	bool is_wrapped = value->marks & MARK_CUT || value->kind == VALUE_BUFFER;
	size_t start = open_annotation(writer, field, name),
	       data = is_wrapped ? open_annotation(writer, ANNOTATION_DICT_ENTRIES, "data") : 0;
	const struct value *next = value + 1;

	if (value->kind >= VALUE_FLAGS)
		next = put_group(writer, value);
	else
		put_scalar(writer, value);
	if (is_wrapped)
		proto_close(&writer->body, data);
	if (value->kind == VALUE_BUFFER)
		add_number_member(writer, "length", ANNOTATION_UINT, value->number);
	if (value->marks & MARK_CUT)
		add_number_member(writer, "cut", ANNOTATION_BOOL, true);
	if (value->marks & MARK_FAULTED)
		add_number_member(writer, "unreadable_at", ANNOTATION_POINTER,
				  value->address + value->readable);
	proto_close(&writer->body, start);
	if (value->marks & MARK_PID && value->pid.is_foreign && value->label)
		add_id_in_trace(writer, value);
	return next;
}

void annotate_value(struct writer *writer, const char *name, const struct value *value)
{
	if (value)
		add_value(writer, EVENT_ANNOTATIONS, name, value);
}

void annotate_number(struct writer *writer, const char *name, s64 number)
{
	add_number(writer, EVENT_ANNOTATIONS, name, ANNOTATION_INT, number);
}

void annotate_text(struct writer *writer, const char *name, struct view text)
{
	add_text(writer, EVENT_ANNOTATIONS, name, text);
}

void annotate_true(struct writer *writer, const char *name)
{
	add_number(writer, EVENT_ANNOTATIONS, name, ANNOTATION_BOOL, true);
}

void annotate_details(struct writer *writer, const struct event *event)
{
	annotate_value(writer, "why", event->why);
	annotate_value(writer, "kernel_stack", event->kernel_stack);
	annotate_value(writer, "stack", event->stack);
	for (const struct fact *fact = event->facts; fact < event->facts + event->fact_count;
	     fact++) {
		if (!(fact->uses & FACT_FOR_PERFETTO))
			continue;
		if (fact->value)
			annotate_value(writer, fact->key, fact->value);
		else
			annotate_true(writer, fact->key);
	}
}
