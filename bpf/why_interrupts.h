/* Follows which interrupt each CPU is serving, so that a wake-up is not put down to its victim. */
#ifndef AUGTRACE_BPF_WHY_INTERRUPTS_H
#define AUGTRACE_BPF_WHY_INTERRUPTS_H

#include "task.h"
#include "why_chunks.h"

#define BPF_MAP_TYPE_PERCPU_ARRAY 6

struct irqaction {
	const char *name;
} __attribute__((preserve_access_index));

struct hrtimer {
	void *function;
} __attribute__((preserve_access_index));

struct timer_list {
	void *function;
} __attribute__((preserve_access_index));

struct interrupt {
	u64 began;
	/* An irq's struct irqaction, and the function of the timer that is expiring. */
	u64 action, timer;
	/* WAKER_UNKNOWN if there is none. */
	u16 kind;
	u16 softirq;
	/* Of `action`. A softirq has both, and `began`, from the irq that raised it, if one did. */
	u32 irq;
};

#define SOFTIRQS_MAX 16

struct cpu_interrupts {
	/* A hard one can interrupt a soft one; no other two nest. */
	struct interrupt hard, soft;
	/* What has raised each pending softirq. It has no action unless that was one irq alone. */
	struct interrupt raisers[SOFTIRQS_MAX];
};

struct {
	__uint(type, BPF_MAP_TYPE_PERCPU_ARRAY);
	__uint(max_entries, 1);
	__type(key, u32);
	__type(value, struct cpu_interrupts);
} interrupts SEC(".maps");

INLINE int hard_interrupt_note(struct interrupt interrupt)
{
	struct cpu_interrupts *serving = array_at(&interrupts, 0);

	if (serving)
		serving->hard = interrupt;
	return 0;
}

/* No interrupt outlasts a switch, so an exit that was missed misleads only until the next one. */
INLINE void interrupts_forget(void)
{
	struct cpu_interrupts *serving = array_at(&interrupts, 0);

	if (serving)
		serving->hard = serving->soft = (struct interrupt){ 0 };
}

/* Outside any that we know of, a timer can only run in a hard interrupt that has no tracepoint. */
INLINE struct interrupt *innermost_interrupt(void)
{
	struct cpu_interrupts *serving = array_at(&interrupts, 0);

	if (!serving)
		return NULL;
	return serving->hard.kind || !serving->soft.kind ? &serving->hard : &serving->soft;
}

INLINE int timer_note(u64 function)
{
	struct interrupt *interrupt = innermost_interrupt();

	if (interrupt)
		interrupt->timer = function;
	return 0;
}

/* Says who is running on this CPU. */
INLINE void waker_describe(struct waker *waker)
{
	const struct interrupt *interrupt = innermost_interrupt();
	struct record_task ids;

	*waker = (struct waker){ 0 };
	if (!interrupt)
		return;
	waker->interrupted = interrupt->began;
	waker->function = interrupt->timer;
	waker->irq = interrupt->irq;
	waker->softirq = interrupt->softirq;
	waker->kind = interrupt->timer ? WAKER_TIMER : interrupt->kind ?: WAKER_TASK;
	if (!interrupt->timer && interrupt->action) {
		waker->has_irq = true;
		bpf_probe_read_kernel_str(waker->name, sizeof(waker->name),
					  (void *)KREAD(irqaction, interrupt->action, name));
	} else if (waker->kind == WAKER_TASK) {
		task_ids(current_task(), &ids);
		task_comm(this_task(), waker->name);
		waker->pid = ids.pid;
		waker->tid = ids.tid;
	}
}

SEC("raw_tp")
int irq_entry(u64 *args)
{
	return hard_interrupt_note((struct interrupt){ .began = bpf_ktime_get_ns(),
						       .action = args[1],
						       .kind = WAKER_IRQ,
						       .irq = args[0] });
}

SEC("raw_tp")
int vector_entry(UNUSED u64 *args)
{
	return hard_interrupt_note(
		(struct interrupt){ .began = bpf_ktime_get_ns(), .kind = WAKER_VECTOR });
}

SEC("raw_tp")
int irq_exit(UNUSED u64 *args)
{
	return hard_interrupt_note((struct interrupt){ 0 });
}

SEC("raw_tp")
int softirq_raise(u64 *args)
{
	struct cpu_interrupts *serving = array_at(&interrupts, 0);
	struct interrupt *raiser;

	if (!serving)
		return 0;
	raiser = &serving->raisers[AT_MOST((u32)args[0], SOFTIRQS_MAX - 1)];
	if (!raiser->kind)
		*raiser = serving->hard;
	else if (raiser->action != serving->hard.action)
		raiser->action = 0;
	raiser->kind = WAKER_SOFTIRQ;
	return 0;
}

SEC("raw_tp")
int softirq_entry(u64 *args)
{
	struct cpu_interrupts *serving = array_at(&interrupts, 0);
	struct interrupt *raiser, soft = { .kind = WAKER_SOFTIRQ, .softirq = args[0] };

	if (!serving)
		return 0;
	raiser = &serving->raisers[AT_MOST((u32)args[0], SOFTIRQS_MAX - 1)];
	if (raiser->kind && raiser->action) {
		soft.began = raiser->began;
		soft.action = raiser->action;
		soft.irq = raiser->irq;
	} else {
		soft.began = bpf_ktime_get_ns();
	}
	raiser->kind = WAKER_UNKNOWN;
	serving->soft = soft;
	return 0;
}

SEC("raw_tp")
int softirq_exit(UNUSED u64 *args)
{
	struct cpu_interrupts *serving = array_at(&interrupts, 0);

	if (serving)
		serving->soft = (struct interrupt){ 0 };
	return 0;
}

SEC("raw_tp")
int hrtimer_entry(u64 *args)
{
	return timer_note(KREAD(hrtimer, args[0], function));
}

SEC("raw_tp")
int timer_entry(u64 *args)
{
	return timer_note(KREAD(timer_list, args[0], function));
}

SEC("raw_tp")
int timer_exit(UNUSED u64 *args)
{
	return timer_note(0);
}

#endif
