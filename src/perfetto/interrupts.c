/* An entry waits for its exit, so that no slice is left open if that is lost or was not chosen. */
#include "perfetto/interrupts.h"

#include <sys/param.h>

#include "value_list.h"

static const struct value *field_named(const struct event *event, const char *name)
{
	static const struct value missing = { .kind = VALUE_UNKNOWN };

	return value_member(event->values, name) ?: &missing;
}

static void enter(struct interrupt *interrupt, const struct event *event, u64 number)
{
	const struct value *name = field_named(event, "name");

	*interrupt = (struct interrupt){ .entered = event->record->time, .number = number };
	if (name->kind == VALUE_STRING && name->text.size) {
		interrupt->name_size = MIN(name->text.size, sizeof(interrupt->name));
		memcpy(interrupt->name, name->text.data, interrupt->name_size);
	}
}

static void write_pair(struct writer *writer, const struct interrupt *interrupt,
		       const struct event *exit, bool is_soft)
{
	struct proto *proto = &writer->packets;
	struct ftrace ftrace;

	ftrace = ftrace_open(writer, interrupt->entered, exit->cpu, exit->task->tid,
			     is_soft ? FTRACE_SOFTIRQ_ENTRY : FTRACE_IRQ_ENTRY);
	proto_number(proto, IRQ_NUMBER, interrupt->number);
	if (!is_soft)
		proto_text(proto, IRQ_ENTRY_NAME,
			   (struct view){ interrupt->name, interrupt->name_size });
	ftrace_close(writer, ftrace);

	ftrace = ftrace_open(writer, exit->record->time, exit->cpu, exit->task->tid,
			     is_soft ? FTRACE_SOFTIRQ_EXIT : FTRACE_IRQ_EXIT);
	proto_number(proto, IRQ_NUMBER, interrupt->number);
	if (!is_soft)
		proto_number(proto, IRQ_EXIT_RESULT, field_named(exit, "ret")->number);
	ftrace_close(writer, ftrace);
}

void interrupts_add(struct interrupts *interrupts, struct writer *writer, const struct event *event)
{
	bool is_soft = !strncmp(event->name, "irq:softirq_e", strlen("irq:softirq_e"));
	struct interrupt *interrupt;
	u64 number;

	if (event->cpu >= FTRACE_CPUS_MAX ||
	    (!is_soft &&
	     strncmp(event->name, "irq:irq_handler_e", strlen("irq:irq_handler_e")) != 0))
		return;
	interrupt = &interrupts->serving[event->cpu][is_soft];
	number = field_named(event, is_soft ? "vec" : "irq")->number;
	interrupts->any_seen = true;
	if (strstr(event->name, "_entry")) {
		enter(interrupt, event, number);
		return;
	}
	if (interrupt->entered && interrupt->number == number)
		write_pair(writer, interrupt, event, is_soft);
	interrupt->entered = 0;
}

void interrupts_forget(struct interrupts *interrupts)
{
	if (interrupts->any_seen)
		*interrupts = (struct interrupts){ 0 };
}
