#include "tracepoints/tracepoints.h"

#include "base/message.h"

struct tracepoints *tracepoints_open(const struct tracepoints_request *request)
{
	fail("this build cannot trace the tracepoint '%s'; leave it out",
	     request->options->selection.tracepoints.words[0]);
	return NULL;
}

void tracepoints_start(UNUSED struct tracepoints *tracepoints)
{
}

int tracepoints_fd(UNUSED const struct tracepoints *tracepoints)
{
	return -1;
}

void tracepoints_drain(UNUSED struct tracepoints *tracepoints)
{
}

void tracepoints_stop(UNUSED struct tracepoints *tracepoints, UNUSED u64 now,
		      UNUSED void (*keep)(void *context, int fd), UNUSED void *context)
{
}

void tracepoints_close(UNUSED struct tracepoints *tracepoints)
{
}
