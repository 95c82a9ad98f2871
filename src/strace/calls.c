/* A call's line, in one piece or two, and the lines below it. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>

#include "base/errors.h"
#include "output/text_values.h"
#include "plan.h"
#include "row.h"
#include "base/message.h"
#include "output/text_dump.h"
#include "stack_chunks.h"
#include "strace/state.h"
#include "value_list.h"

/* The last errno that the C library has a text for, and the last that strace has a name for. */
#define LAST_WITH_TEXT 133
#define LAST_WITH_NAME 530

/* Where a call's parts are, as offsets into the sink. */
struct call_parts {
	size_t name, exit_part, closing;
};

/* Of a syscall. */
static const struct record_call *record_of(const struct event *event)
{
	return (const void *)event->record;
}

/* strace has no name for a number that the catalog lacks, though the kernel's BTF may. */
static bool is_unknown(const struct event *event)
{
	return event->generic && !event->syscall;
}

HOT_INLINE char *put_call_name(char *at, const struct event *event)
{
	if (is_unknown(event))
		return put_hex(PUT_LITERAL(at, "syscall_"), (u32)record_of(event)->number);
	return put_name(event->kind->opening ? put_name(at, event->kind->opening) : at,
			event->name);
}

static char *put_register(char *at, u64 number, enum abi abi)
{
	number = abi_word_size(abi) == sizeof(u32) ? (u32)number : number;
	return number ? put_hex(at, number) : PUT_LITERAL(at, "0");
}

static bool is_unknown_to_strace(const struct type *argument)
{
	return argument->kind == TYPE_BY_SYNTAX && argument->other &&
	       argument->other->kind == TYPE_HIDDEN;
}

static char *put_registers(struct strace_lines *lines, char *at, const struct event *event)
{
	const struct record_call *call = record_of(event);
	struct argument_registers used[SYSCALL_ARGS];
	int arguments = row_registers(event->row, call->abi, used), count = 0;

	while (arguments && is_unknown_to_strace(event->row->args[arguments - 1].type))
		arguments--;
	/* The mask that sigreturn restores is in no register. */
	for (int i = 0; i < arguments && !(event->row->hook_flags & PLAN_SIGRETURNS); i++)
		count = 1 + (used[i].high > used[i].low ? used[i].high : used[i].low);
	for (int i = 0; i < (is_unknown(event) ? SYSCALL_ARGS : count); i++)
		at = put_register(i ? PUT_LITERAL(at, ", ") : at, event->registers[i], call->abi);
	lines->values.exit_part = at - lines->values.sink->start;
	return at;
}

static char *put_restarted(struct strace_lines *lines, char *at, const struct syscall *interrupted)
{
	at = put_name(PUT_LITERAL(at, "<... resuming interrupted "),
		      interrupted ? interrupted->name : "system call");
	at = PUT_LITERAL(at, " ...>");
	lines->values.exit_part = at - lines->values.sink->start;
	return at;
}

/* Returns whether the call is to be shown as its registers. */
static bool choose_depth(struct strace_lines *lines, const struct event *event, enum abi abi)
{
	const struct strace_style *style = lines->style;

	lines->values.abbreviates = selection_has_on(&style->abbreviated, event->syscall, abi);
	lines->values.dereferences = selection_has_on(&style->dereferenced, event->syscall, abi);
	return event->is_syscall && selection_has_on(&style->raw, event->syscall, abi);
}

static const char *restart_text(int number)
{
	switch (number) {
	case ERESTARTSYS:
		return "To be restarted if SA_RESTART is set";
	case ERESTARTNOINTR:
		return "To be restarted";
	case ERESTARTNOHAND:
		return "To be restarted if no handler";
	default:
		return "Interrupted by signal";
	}
}

/* ENOPARAM is the one name in between that strace lacks. */
static bool strace_names(int number)
{
	return error_by_number(number).name && number != 519 &&
	       (number <= LAST_WITH_TEXT || (number >= ERESTARTSYS && number <= LAST_WITH_NAME));
}

static char *put_error(char *at, const struct event *event)
{
	int number = (int)-event->ret;

	if (event->outcome == OUTCOME_RESTARTED)
		return at + sprintf(at, "? %s (%s)", event->error_name, restart_text(number));
	if (!strace_names(number))
		return at + sprintf(at, "-1 (errno %d)", number);
	if (number > LAST_WITH_TEXT)
		return at + sprintf(at, "-1 %s (Unknown error %d)", event->error_name, number);
	at = PUT_LITERAL(put_name(PUT_LITERAL(at, "-1 "), event->error_name), " (");
	return PUT_LITERAL(stpcpy(at, event->error_text), ")");
}

/* A call that was blocked before the trace began is timed from then, as strace does. */
static u64 began_of(const struct strace_lines *lines, const struct event *event)
{
	if (event->began && event->began <= event->record->time)
		return event->began;
	return event->is_running || event->record->flags & (CALL_FIRST | CALL_CONTINUED) ?
		       lines->renderer.start.head.time :
		       event->record->time;
}

HOT_INLINE char *put_result(struct strace_lines *lines, char *at, const struct event *event,
			    bool is_raw)
{
	const struct time_column *duration = &lines->style->duration;

	at = line_put_equals(lines, at);
	if (event->outcome == OUTCOME_UNKNOWN)
		return PUT_LITERAL(at, "?");
	if (event->outcome != OUTCOME_SUCCEEDED)
		at = put_error(at, event);
	else if (is_raw)
		at = put_register(at, event->ret, record_of(event)->abi);
	else
		at = strace_put_result(&lines->values, at, event->result);
	if (event->injected & INJECTED_RESULT)
		at = PUT_LITERAL(at, " (INJECTED)");
	if (event->injected & INJECTED_DELAY)
		at = PUT_LITERAL(at, " (DELAYED)");
	if (!duration->shown)
		return at;
	at = put_seconds(PUT_LITERAL(at, " <"), event->record->time - began_of(lines, event),
			 duration->precision);
	return PUT_LITERAL(at, ">");
}

static char *put_bare(struct sink *sink, char *at, const struct value *string)
{
	return put_escaped(sink_reserve(sink, at, value_room(string)), string->text);
}

static char *put_frame(struct sink *sink, char *at, const struct value *frame)
{
	const struct value *object = value_member(frame, "object"), *symbol = frame_function(frame);
	const struct value *offset = value_member(frame, "offset");
	const struct value *address = value_member(frame, object ? "object_offset" : "address");

	at = PUT_LITERAL(sink_reserve(sink, at, STRACE_SLACK), "\n > ");
	if (object) {
		at = PUT_LITERAL(put_bare(sink, at, object), "(");
		if (symbol && offset)
			at = put_hex(PUT_LITERAL(put_bare(sink, at, symbol), "+"), offset->number);
		at = PUT_LITERAL(at, ")");
	} else if (symbol && offset) {
		at = put_bare(sink, PUT_LITERAL(at, "[jit]("), symbol);
		at = PUT_LITERAL(put_hex(PUT_LITERAL(at, "+"), offset->number), ")");
	} else {
		at = PUT_LITERAL(at, "unexpected_backtracing_error");
	}
	return address ? PUT_LITERAL(put_hex(PUT_LITERAL(at, " ["), address->number), "]") : at;
}

static char *put_stack(struct sink *sink, char *at, const struct value *stack)
{
	for (const struct value *frame = value_first(stack); frame; frame = value_next(frame))
		if (!value_member(frame, "kind"))
			at = put_frame(sink, at, frame);
	at = sink_reserve(sink, at, STRACE_SLACK);
	if (!(stack->marks & MARK_CUT))
		return at;
	return put_name(at, stack->number == STACK_CUT_AT_UNWIND ?
				    "\n > unexpected_backtracing_error" :
				    "\n > too many stack frames");
}

__attribute__((cold)) static char *put_details(struct strace_lines *lines, char *at,
					       const struct event *event)
{
	if (is_explained(event))
		at = put_text_why(&lines->renderer, at, event);
	if (event->dump)
		at = put_text_dump(lines->values.sink, at, event);
	if (event->stack && !lines->style->hides_stacks)
		at = put_stack(lines->values.sink, at, event->stack);
	return at;
}

char *put_lines_below(struct strace_lines *lines, char *at, const struct event *event)
{
	if (is_explained(event) || event->dump || event->stack)
		at = put_details(lines, at, event);
	return PUT_LITERAL(at, "\n");
}

static u64 address_of(const struct event *event)
{
	const struct value *address = value_member(value_first(event->stack), "address");

	return address ? address->number : 0;
}

HOT_INLINE char *put_call(struct strace_lines *lines, struct tracee *tracee,
			  const struct event *event, u64 time, bool is_raw,
			  struct call_parts *parts)
{
	char *at = line_begin(lines, tracee, time, event->stack ? address_of(event) : 0);
	struct sink *sink = lines->values.sink;

	parts->name = at - sink->start;
	at = PUT_LITERAL(put_call_name(at, event), "(");
	if (is_raw)
		at = put_registers(lines, at, event);
	else if (event->syscall == lines->restart)
		at = put_restarted(lines, at, tracee->interrupted);
	else
		at = strace_put_arguments(&lines->values, at, event->values);
	parts->exit_part = lines->values.exit_part;
	parts->closing = at - sink->start;
	return at;
}

/* Replaces what the unfinished line has already shown. */
static char *mark_as_resumed(struct sink *sink, const struct event *event, struct call_parts *parts)
{
	char mark[STRACE_SLACK];
	size_t length =
		PUT_LITERAL(put_call_name(PUT_LITERAL(mark, "<... "), event), " resumed>") - mark;
	size_t rest = parts->closing - parts->exit_part;

	memmove(sink->start + parts->name + length, sink->start + parts->exit_part, rest);
	memcpy(sink->start + parts->name, mark, length);
	parts->exit_part = parts->name + length;
	parts->closing = parts->exit_part + rest;
	return sink_reserve(sink, sink->start + parts->closing, STRACE_SLACK);
}

static void write_blocked(struct strace_lines *lines, struct tracee *tracee,
			  const struct event *event, bool is_raw)
{
	/* A call is reported sooner than that only because the trace ends. */
	bool is_last = !(event->record->flags & CALL_ENTRY_UNSEEN) &&
		       event_duration(event) < UNFINISHED_AFTER;
	struct call_parts parts;
	char *at;

	put_call(lines, tracee, event, began_of(lines, event), is_raw, &parts);
	at = put_name(tracee->sink->start + parts.exit_part,
		      lines->splits_lines && !is_last ? UNFINISHED : " <detached ...>");
	at = put_lines_below(lines, at, event);
	tracee->is_blocked = lines->splits_lines;
	if (lines->splits_lines)
		sink_end_line(tracee->sink, at);
	else
		line_hold(lines, tracee, at,
			  (struct held_line){ HELD_BLOCKED, .status = STATUS_DETACHED,
					      .exit_part = parts.exit_part,
					      .closing = parts.closing });
}

static bool is_exec(const struct strace_lines *lines, const struct event *event)
{
	return event->syscall &&
	       (event->syscall == lines->execve || event->syscall == lines->execveat);
}

/* The call began in another thread, and ends in the first one. */
static void change_thread(struct strace_lines *lines, struct tracee *first,
			  const struct event *event, bool is_raw)
{
	struct tracee *caller = successor_of(lines, first);
	struct call_parts parts;
	char *at;

	if (caller && is_exec(lines, event) && lines->style->statuses == STATUS_ALL) {
		first->is_blocked = true;
		if (!caller->is_blocked) {
			caller->number = first->number;
			put_call(lines, caller, event, began_of(lines, event), is_raw, &parts);
			at = PUT_LITERAL(caller->sink->start + parts.exit_part,
					 " <pid changed to ");
			line_end(lines, PUT_LITERAL(put_unsigned(at, first->task.tid), " ...>"));
		}
	}
	write_superseded(lines, first,
			 is_exec(lines, event) ? event->record->time : began_of(lines, event));
}

static bool may_be_fatal(const struct event *event)
{
	const struct record_call *call = record_of(event);
	const unsigned int sends_signals = CLASS_SIGNAL | CLASS_PROCESS;

	if (event->outcome != OUTCOME_SUCCEEDED)
		return event->outcome == OUTCOME_RESTARTED || event->ret == -EINTR;
	return event->is_syscall &&
	       ((u32)call->args[1] == SIGKILL || (u32)call->args[2] == SIGKILL) && event->syscall &&
	       ((s32)call->args[0] <= 0 || (u32)call->args[0] == event->task->pid) &&
	       (syscall_classes(event->syscall) & sends_signals) == sends_signals;
}

HOT_INLINE void write_ended(struct strace_lines *lines, struct tracee *tracee,
			    const struct event *event, bool is_raw)
{
	bool is_held = may_be_fatal(event) && !tracee->held.kind;
	struct call_parts parts;
	char *at;

	if (!is_held && !(lines->style->statuses & status_of(event)))
		return;
	at = put_call(lines, tracee, event,
		      tracee->is_blocked ? event->record->time : began_of(lines, event), is_raw,
		      &parts);
	if (tracee->is_blocked)
		at = mark_as_resumed(tracee->sink, event, &parts);
	if (event->outcome == OUTCOME_UNKNOWN && parts.exit_part < parts.closing)
		at = PUT_LITERAL(tracee->sink->start + parts.exit_part, UNFINISHED);
	at = put_lines_below(lines, put_result(lines, at, event, is_raw), event);
	if (is_held)
		line_hold(lines, tracee, at,
			  (struct held_line){ HELD_CALL, event->record->time, status_of(event),
					      .exit_part = parts.exit_part,
					      .closing = parts.closing });
	else
		sink_end_line(tracee->sink, at);
}

/* With -b, no more is heard of the thread. */
static void write_detached(struct strace_lines *lines, struct tracee *tracee,
			   const struct event *event, bool is_raw)
{
	struct call_parts parts;

	line_release(lines, tracee);
	if (lines->style->statuses & STATUS_DETACHED) {
		char *at = put_call(lines, tracee, event, began_of(lines, event), is_raw, &parts);

		line_end(lines, PUT_LITERAL(at, " <detached ...>"));
	}
	if (!(lines->options->output.quiet & QUIET_ATTACH)) {
		sink_flush(lines->sink);
		tell_as(lines->style->voice, "Process %u detached", tracee->task.tid);
	}
	tracee_remove(lines, tracee);
}

static void change_abi(struct strace_lines *lines, struct tracee *tracee, const struct event *event)
{
	tracee->abi = lines->last_abi = record_of(event)->abi;
	if (!(lines->options->output.quiet & QUIET_PERSONALITY))
		line_write(lines, tracee, began_of(lines, event),
			   "[ Process PID=%u runs in %u bit mode. ]", tracee->task.tid,
			   bits_of(tracee->abi));
}

void write_call(struct strace_lines *lines, struct tracee *tracee, const struct event *event)
{
	const struct record_call *call = record_of(event);
	bool is_raw;

	if (tracee->held.kind == HELD_BLOCKED)
		line_drop(lines, tracee);
	else if (tracee->held.kind == HELD_CALL ||
		 (tracee->held.kind && (event->began > tracee->held.time || event->is_running)))
		line_release(lines, tracee);
	if (event->is_syscall && call->abi != tracee->abi)
		change_abi(lines, tracee, event);
	if (event->is_syscall)
		tracee->number = call->number;
	is_raw = (lines->chooses_depth && choose_depth(lines, event, tracee->abi)) ||
		 is_unknown(event);
	tracee->is_blocked &= !!(event->record->flags & CALL_CONTINUED);
	/* An execve's line has the name that the thread had before it. */
	if (lines->style->pid_details && !is_exec(lines, event))
		tracee->task = *event->task;
	if (tracee->is_superseded)
		change_thread(lines, tracee, event, is_raw);
	if (event->is_running) {
		write_blocked(lines, tracee, event, is_raw);
		return;
	}
	if (event->record->flags & CALL_DETACHED) {
		write_detached(lines, tracee, event, is_raw);
		return;
	}
	write_ended(lines, tracee, event, is_raw);
	tracee->task = *event->task;
	tracee->is_blocked = false;
	tracee->interrupted = event->ret == -ERESTART_RESTARTBLOCK ? event->syscall : NULL;
	if (tracee->held.kind == HELD_SIGNAL)
		line_release(lines, tracee);
}
