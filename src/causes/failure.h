/* A call that failed, what is known of its caller, and the cause that is being written. */
#ifndef AUGTRACE_CAUSES_FAILURE_H
#define AUGTRACE_CAUSES_FAILURE_H

#include "causes/census.h"
#include "target/roots.h"
#include "decode/effects.h"

#define CAUSE_SIZE_MAX 32768
#define CAUSE_TEXT_MAX 4000

struct failure {
	const struct event *event;
	int error;
	/* When it ended, on the wall clock. */
	u64 time;
	/* Each is all zeroes if the hooks had nothing to say. */
	struct caller caller;
	struct checks checks;
	struct table *roots;
	struct census *census;

	struct chunk head;
	u8 cause[CAUSE_SIZE_MAX];
};

enum cause_source { FROM_THE_CALL, FROM_A_LATER_LOOK };

/* Begins the cause, and returns true. docs/causes.md lists the kinds. */
__attribute__((format(printf, 4, 5))) bool blame(struct failure *failure, enum cause_source source,
						 const char *kind, const char *format, ...);

/* These add a fact to it, and return true as well. */
bool blame_text(struct failure *failure, enum cause_key key, const char *text);
bool blame_number(struct failure *failure, enum cause_key key, u64 number);

static inline struct file_root *failure_root(const struct failure *failure)
{
	return root_of(failure->roots, failure->census->proc, &failure->caller,
		       (pid_t)failure->event->task->tid);
}

/* An argument, or a member of the struct that is the only one; else 0. */
u64 failure_argument(const struct failure *failure, const char *name);

/* Each of these returns whether it has found the cause. */
bool explain_refusal(struct failure *failure);
bool explain_capability(struct failure *failure);
bool explain_limit(struct failure *failure);
bool explain_socket(struct failure *failure);
bool explain_paths(struct failure *failure);
bool explain_storage(struct failure *failure);

#endif
