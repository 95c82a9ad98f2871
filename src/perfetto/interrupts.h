/* Pairs the irq:* tracepoints of entries and exits into slices on the tracks of their CPUs. */
#ifndef AUGTRACE_PERFETTO_INTERRUPTS_H
#define AUGTRACE_PERFETTO_INTERRUPTS_H

#include "decode/event.h"
#include "perfetto/ftrace.h"

#define IRQ_NAME_MAX 48

struct interrupts {
	/* For each CPU, a hard one and a soft one. `entered` is 0 while there is none. */
	struct interrupt {
		u64 entered, number;
		size_t name_size;
		u8 name[IRQ_NAME_MAX];
	} serving[FTRACE_CPUS_MAX][2];
	bool any_seen;
};

/* Takes any tracepoint. */
void interrupts_add(struct interrupts *interrupts, struct writer *writer,
		    const struct event *event);

/* After a loss, the next exit may be that of another interrupt. */
void interrupts_forget(struct interrupts *interrupts);

#endif
