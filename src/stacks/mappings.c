#include "stacks/mappings.h"

#include "base/message.h"

void stacks_plan(UNUSED const struct depth_options *options, UNUSED struct plans *plans,
		 UNUSED struct settings *settings)
{
}

struct mappings *mappings_open(UNUSED const struct scope *scope, UNUSED const struct object *object,
			       UNUSED struct queue *queue, UNUSED u32 first_lane)
{
	fail("this build has no --call-graph; leave it out");
	return NULL;
}

void mappings_drain(UNUSED struct mappings *mappings)
{
}

void mappings_close(UNUSED struct mappings *mappings)
{
}
