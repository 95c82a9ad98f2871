#include "stacks/unwinder.h"

struct unwinder *unwinder_new(UNUSED const struct depth_options *options)
{
	return NULL;
}

void unwinder_free(UNUSED struct unwinder *unwinder)
{
}

const struct record *unwinder_enrich(UNUSED struct unwinder *unwinder, const struct record *record)
{
	return record;
}
