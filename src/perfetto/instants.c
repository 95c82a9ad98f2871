#include "perfetto/instants.h"

#include <stdio.h>
#include <sys/wait.h>

#include "perfetto/annotations.h"

#define NAME_SIZE 64

static void name_in_parts(struct writer *writer, enum category category, const char *first,
			  const char *second)
{
	char name[NAME_SIZE];

	snprintf(name, sizeof(name), "%s%s", first, second);
	writer_name_event(writer, category, text_view(name));
}

static void describe_signal(struct writer *writer, const struct event *event)
{
	name_in_parts(writer, CATEGORY_SIGNAL, "SIG", event->name);
	annotate_value(writer, "info", event->values);
	if (event->record->flags & SIGNAL_IGNORED)
		annotate_true(writer, "ignored");
}

static void describe_exit(struct writer *writer, const struct event *event)
{
	const struct record_exit *exit = (const void *)event->record;

	if (exit->head.flags & EXIT_SUPERSEDED) {
		writer_name_event(writer, CATEGORY_EXIT, text_view("superseded by execve"));
	} else if (exit->head.flags & EXIT_STATUS_UNKNOWN) {
		writer_name_event(writer, CATEGORY_EXIT, text_view("exited"));
	} else if (event->name) {
		name_in_parts(writer, CATEGORY_EXIT, "killed by SIG", event->name);
		if (WCOREDUMP(exit->status))
			annotate_true(writer, "core");
	} else {
		writer_name_event(writer, CATEGORY_EXIT, text_view("exited"));
		annotate_number(writer, "status", WEXITSTATUS(exit->status));
	}
}

static void describe_tracepoint(struct writer *writer, const struct event *event)
{
	writer_name_event(writer, CATEGORY_TRACEPOINT, text_view(event->name));
	annotate_number(writer, "cpu", ((const struct record_tracepoint *)event->record)->cpu);
	annotate_value(writer, "args", event->values);
	annotate_text(writer, "text", event->text);
}

static void describe_thread(struct writer *writer, const struct event *event)
{
	writer_name_event(writer, CATEGORY_THREAD, text_view(event->name));
	annotate_value(writer, "kernel_stack", event->kernel_stack);
	annotate_value(writer, "stack", event->stack);
}

static void describe_loss(struct writer *writer, const struct record_lost *lost)
{
	struct loss_words words = loss_words_of(lost);

	writer_name_event(writer, CATEGORY_LOST, text_view("lost"));
	annotate_number(writer, "count", (s64)lost->calls);
	annotate_number(writer, "events", lost->events);
	annotate_text(writer, "reason", text_view(words.reason));
	annotate_text(writer, "bound", text_view(words.bound));
}

void instant_write(struct writer *writer, u64 track, const struct event *event)
{
	switch (event->record->type) {
	case RECORD_SIGNAL:
		describe_signal(writer, event);
		break;
	case RECORD_EXIT:
		describe_exit(writer, event);
		break;
	case RECORD_TRACEPOINT:
		describe_tracepoint(writer, event);
		break;
	case RECORD_THREAD:
		describe_thread(writer, event);
		break;
	case RECORD_LOST:
		describe_loss(writer, (const void *)event->record);
		break;
	default:
		name_in_parts(writer, CATEGORY_RECORDER, "trigger: ", event->name);
	}
	writer_event(writer, event->record->time, track, TYPE_INSTANT);
}
