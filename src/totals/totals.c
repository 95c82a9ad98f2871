#include "totals/totals.h"

#include <stdlib.h>

struct totals *totals_new(UNUSED const struct options *options, UNUSED struct renderer *renderer)
{
	return NULL;
}

void totals_free(struct totals *totals)
{
	free(totals);
}

bool totals_take(UNUSED struct totals *totals, UNUSED const struct event *event,
		 UNUSED enum verdict verdict)
{
	return true;
}

void totals_finish(UNUSED struct totals *totals)
{
}
