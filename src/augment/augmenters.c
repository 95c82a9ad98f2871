#include "augment/augmenters.h"

#include "base/message.h"

struct augmenters *augmenters_open(struct selection *selection, UNUSED bool verbose)
{
	fail("this build cannot load the augmenter '%s'; leave it out",
	     selection->augmenters.words[0]);
	return NULL;
}

void augmenters_close(UNUSED struct augmenters *augmenters)
{
}

u32 augmenters_plan(UNUSED struct augmenters *augmenters, UNUSED struct plans *plans)
{
	return 0;
}

int augmenters_load(UNUSED struct augmenters *augmenters, UNUSED const struct object *object,
		    UNUSED struct queue *queue)
{
	return -1;
}
