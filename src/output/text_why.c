#include "output/text_values.h"

char *put_text_why(UNUSED struct renderer *renderer, char *at, UNUSED const struct event *event)
{
	return at;
}
