/* Runs a call's plan from outside, on a thread that stands still in that call. */
#ifndef AUGTRACE_CAPTURE_SAMPLER_H
#define AUGTRACE_CAPTURE_SAMPLER_H

#include "loader/object.h"
#include "stream/assembly.h"

/* Set the first five members, and leave the rest zero. */
struct sampler {
	const struct object *object;
	const struct plans *plans;
	enum spare_lane lane;
	/* The thread, and an fd for its folder in /proc. */
	pid_t tid;
	int directory;

	/* Set once memory could not be read for one of these reasons. */
	bool would_wait, was_refused;
	struct assembly assembly;
	/* A header, and room for its bytes. */
	struct chunk chunk[2 + CHUNK_MAX / sizeof(struct chunk) + 1];
};

/* It leaves the thread's task_struct in the spare lane. */
enum inspection_result sampler_inspect(const struct sampler *sampler);

/* `fd` may be -1. Returns NULL if the thread is gone. */
const struct inspected *sampler_inspect_fd(const struct sampler *sampler, int fd);

/* Takes the text of /proc/TID/syscall for a call whose ABI is set. Returns false outside a call. */
bool sampler_parse_call(const char *text, struct record_call *call);

/* Adds the call's inputs to the assembly. Returns false if the call is not selected. */
bool sampler_capture(struct sampler *sampler, struct record_call *call);

#endif
