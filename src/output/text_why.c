/* The lines of --why and --snapshot, below a call. */
#include "digits.h"
#include "base/among.h"
#include "value_list.h"
#include "names.h"
#include "output/text_values.h"

#define NEW_LINE "\n               "

/* What every syscall and kernel thread begins with. JSON keeps these frames. */
static const char *const entry_frames[] = { "x64_sys_call",	"ia32_sys_call",    "do_syscall_",
					    "do_fast_syscall_", "__do_fast_sys",    "do_int80_",
					    "entry_SYS",	"invoke_syscall",   "el0_svc",
					    "ret_from_fork",	"ret_fast_syscall", NULL };

/* NULL if there is no such group or member, or if its value is not known. */
static const struct value *member(const struct value *group, const char *label)
{
	const struct value *value = value_member(group, label);

	return value && value->kind != VALUE_UNKNOWN ? value : NULL;
}

/* It is the first group, so most lines are spared the comparing of labels. */
static const struct value *longest_sleep_in(const struct value *why)
{
	const struct value *value = why + 1;

	while (value->kind < VALUE_FLAGS)
		value++;
	return value->kind == VALUE_END || strcmp(value->label, "longest_sleep") != 0 ? NULL :
											value;
}

static char *put_steps(char *at, u64 steps, bool coarse)
{
	at = PUT_LITERAL(put_unsigned(at, coarse ? steps / 10 : steps / 1000), ".");
	at = coarse ? put_digits(at, steps % 10, 1) : put_digits(at, steps % 1000, 3);
	return PUT_LITERAL(at, " ms");
}

static char *put_interval(char *at, const char *lead, const struct value *time)
{
	at = put_name(at, lead);
	if (!time)
		return PUT_LITERAL(at, "? ms");
	return put_steps(at, to_steps(time->number, is_long(time->number)), is_long(time->number));
}

/* It rounds the running sum, so that the parts add up to the duration as printed too. */
static char *put_parts(char *at, const struct event *event)
{
	static const char *const leads[] = { "", ", runqueue ", ", sleep ", ", I/O wait ",
					     ", unknown " };
	const struct record_call *call = (const void *)event->record;
	bool coarse = is_long(call->head.time - call->entered);
	const struct value *parts = event->why + 1;
	u64 sum = 0, shown = 0;

	at = PUT_LITERAL(at, NEW_LINE "running ");
	for (size_t i = 0; i < ARRAY_SIZE(leads) && parts[i].kind != VALUE_END; i++) {
		if (i && !parts[i].number)
			continue;
		sum += parts[i].number;
		at = put_steps(put_name(at, leads[i]), to_steps(sum, coarse) - shown, coarse);
		shown = to_steps(sum, coarse);
	}
	return at;
}

static char *put_string(struct renderer *renderer, char *at, const struct value *string)
{
	at = sink_reserve(renderer->sink, at, string ? value_room(string) : RENDER_SLACK);
	return string ? put_escaped(at, string->text) : PUT_LITERAL(at, "?");
}

static char *put_frames(struct renderer *renderer, char *at, const struct value *stack)
{
	for (const struct value *frame = value_first(stack); frame; frame = value_next(frame)) {
		const struct value *symbol = member(frame, "symbol");

		if (frame > stack + 1) {
			if (symbol && has_any_prefix((const char *)symbol->text.data,
						     symbol->text.size, entry_frames))
				return at;
			at = PUT_LITERAL(at, " < ");
		}
		at = put_string(renderer, at, symbol);
	}
	return stack->marks & MARK_CUT ? PUT_LITERAL(at, " < ...") : at;
}

static char *put_interrupt(struct renderer *renderer, char *at, const struct value *interrupt)
{
	const struct value *irq = member(interrupt, "irq"), *name = member(interrupt, "name");

	if (irq)
		at = put_unsigned(PUT_LITERAL(at, " "), irq->number);
	return name ? PUT_LITERAL(put_string(renderer, PUT_LITERAL(at, " ("), name), ")") : at;
}

static char *put_waker(struct renderer *renderer, char *at, const struct value *waker)
{
	const struct value *type = member(waker, "type"), *tid = member(waker, "tid");
	const struct value *raiser = member(waker, "raised_by");

	if (!type)
		return PUT_LITERAL(at, "?");
	if (value_says(type, "task")) {
		at = PUT_LITERAL(put_string(renderer, at, member(waker, "comm")), "/");
		return tid ? put_unsigned(at, tid->number) : PUT_LITERAL(at, "?");
	}
	at = put_interrupt(renderer, put_string(renderer, at, type), waker);
	return raiser ? put_interrupt(renderer, PUT_LITERAL(at, " after irq"), raiser) : at;
}

static char *put_sleep(struct renderer *renderer, char *at, const struct event *event,
		       const struct value *sleep)
{
	const struct value *sleeps = member(event->why, "sleeps"), *waker = member(sleep, "waker");
	const struct value *interrupt = member(sleep, "interrupt_to_wakeup");
	const struct value *waker_stack = member(waker, "kernel_stack");

	at = PUT_LITERAL(at, NEW_LINE "slept");
	if (sleeps && sleeps->number > 1) {
		at = put_unsigned(PUT_LITERAL(at, " "), sleeps->number);
		at = put_interval(at, " times, longest ", member(sleep, "dur"));
	}
	if (event->kernel_stack)
		at = put_frames(renderer, PUT_LITERAL(at, " in "), event->kernel_stack);
	at = put_waker(renderer, PUT_LITERAL(at, "; woken by "), waker);
	if (waker_stack)
		at = put_frames(renderer, PUT_LITERAL(at, NEW_LINE "woken from "), waker_stack);
	at = PUT_LITERAL(at, NEW_LINE);
	if (interrupt)
		at = PUT_LITERAL(put_interval(at, "interrupt to wake-up ", interrupt), ", ");
	at = put_interval(at, "wake-up to CPU ", member(sleep, "wakeup_to_cpu"));
	return put_interval(at, ", CPU to return ", member(sleep, "cpu_to_return"));
}

char *put_text_why(struct renderer *renderer, char *at, const struct event *event)
{
	const struct value *sleep = NULL;

	for (const struct view *note = event->notes; note < event->notes + event->note_count;
	     note++)
		at = put_escaped(PUT_LITERAL(sink_reserve(renderer->sink, at,
							  RENDER_SLACK + ESCAPED_SIZE(note->size)),
					     NEW_LINE),
				 *note);
	at = sink_reserve(renderer->sink, at, 2 * RENDER_SLACK);
	if (event->why && !value_is_group(event->why + 1)) {
		at = put_parts(at, event);
		sleep = longest_sleep_in(event->why);
	}
	if (sleep)
		at = put_sleep(renderer, at, event, sleep);
	else if (event->kernel_stack)
		at = put_frames(renderer, PUT_LITERAL(at, NEW_LINE "sleeping in "),
				event->kernel_stack);
	return sink_reserve(renderer->sink, at, RENDER_SLACK);
}
