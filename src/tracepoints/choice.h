/* Finds the tracepoints that the -e lists name, and describes them to the decoder. */
#ifndef AUGTRACE_TRACEPOINTS_CHOICE_H
#define AUGTRACE_TRACEPOINTS_CHOICE_H

#include "config/selection.h"
#include "stream/queue.h"

struct tracepoint {
	/* "system:event" */
	char *name;
	u16 id;
	/* Only a glob asked for it, so the trace can go on without it. */
	bool optional;
	/* For one that the kernel also gives to the task it is about: where that task's id is. */
	u16 subject_offset;
	/* It tells what a CPU does, so it is kept even if the task is one that is never traced. */
	bool is_of_cpu;
};

struct choice {
	struct tracepoint *list;
	size_t count;
};

/* Returns 0, or -1 after one line. Either way the choice is to be freed. */
int choice_make(struct choice *choice, int events, const struct selection *selection);
void choice_free(struct choice *choice);

/* Queues their formats, and the kernel's strings and symbols if a format refers to those. */
int choice_describe(const struct choice *choice, int events, struct queue *queue);

#endif
