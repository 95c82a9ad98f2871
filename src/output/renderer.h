/* What the formats that write lines have in common. */
#ifndef AUGTRACE_OUTPUT_RENDERER_H
#define AUGTRACE_OUTPUT_RENDERER_H

#include <string.h>

#include "output/escape.h"
#include "output/output.h"

#define TASK_TEXT_SIZE 192

struct renderer {
	struct sink *sink;
	bool color, time_of_day;
	/* A copy of the trace's first record. */
	struct record_start start;
	/* How the last thread was written, since the next line is usually of the same one. */
	struct record_task task;
	char *(*task_format)(char *at, const struct record_task *task);
	size_t task_length;
	char task_text[TASK_TEXT_SIZE];
};

/* These are steps of struct output_type, whose state is a renderer. */
void *renderer_new(const struct options *options, struct sink *sink);
void renderer_begin(void *output, const struct record_start *start);
void render_text(void *output, const struct event *event);
void render_json(void *output, const struct event *event);

/* It leaves RENDER_SLACK bytes of room. */
char *put_json_value(struct sink *sink, char *at, const struct value *value);

/* Room for a line's fixed parts, or for one value, without their strings and labels. */
#define RENDER_SLACK 512

static inline u64 since_start(const struct renderer *renderer, u64 time)
{
	return time > renderer->start.head.time ? time - renderer->start.head.time : 0;
}

/* `format` writes at most TASK_TEXT_SIZE bytes. */
static inline char *put_task_as(struct renderer *renderer, char *at, const struct record_task *task,
				char *(*format)(char *at, const struct record_task *task))
{
	if (format != renderer->task_format || memcmp(task, &renderer->task, sizeof(*task)) != 0) {
		renderer->task_format = format;
		renderer->task = *task;
		renderer->task_length = format(renderer->task_text, task) - renderer->task_text;
	}
	return mempcpy(at, renderer->task_text, renderer->task_length);
}

/* For short names, where a call to the library would cost more than the copy. */
static inline char *put_name(char *at, const char *name)
{
	for (char letter; (letter = *name++);)
		*at++ = letter;
	return at;
}

/* Enough for the value, escaped in any format, with its label. */
static inline size_t value_room(const struct value *value)
{
	switch (value->kind) {
	case VALUE_WORD:
	case VALUE_STRING:
	case VALUE_BUFFER:
	case VALUE_COUNT:
		return RENDER_SLACK + ESCAPED_SIZE(value->text.size);
	case VALUE_FD:
		/* A socket's protocol and ends are parts of its name. */
		return RENDER_SLACK + (value->file ? 2 * ESCAPED_SIZE(value->file->name.size) : 0);
	default:
		return RENDER_SLACK;
	}
}

#endif
