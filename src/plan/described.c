#include "plan/described.h"

struct described *described_parse(UNUSED struct view bytes)
{
	return NULL;
}

void described_free(UNUSED struct described *described)
{
}

const struct row *described_row(UNUSED const struct described *described, UNUSED s32 number)
{
	return NULL;
}
