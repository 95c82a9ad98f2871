#include "why/why.h"

#include "base/message.h"

void why_configure(UNUSED struct bpf_object *tracer, UNUSED bool enabled)
{
}

struct why *why_open(UNUSED const struct object *object, UNUSED int events)
{
	fail("this build has no --why; leave it out");
	return NULL;
}

void why_close(UNUSED struct why *why)
{
}
