#include "output/text_values.h"

char *put_text_stack(UNUSED struct renderer *renderer, char *at, UNUSED const struct event *event)
{
	return at;
}
