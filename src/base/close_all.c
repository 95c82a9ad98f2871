#include "base/close_all.h"

#include <stdlib.h>
#include <unistd.h>

static int compare_fds(const void *a, const void *b)
{
	return *(const int *)a - *(const int *)b;
}

void close_all_but(int *kept, size_t count)
{
	int next = 0;

	qsort(kept, count, sizeof(*kept), compare_fds);
	for (size_t i = 0; i < count; i++)
		for (; next <= kept[i]; next++)
			if (next != kept[i])
				close(next);
	closefrom(next);
}
