#include "why/kernel_names.h"

struct kernel_names *kernel_names_new(void)
{
	return NULL;
}

void kernel_names_free(UNUSED struct kernel_names *names)
{
}

const struct record *kernel_names_enrich(UNUSED struct kernel_names *names,
					 const struct record *record)
{
	return record;
}
