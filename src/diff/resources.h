/* Compares the files, libraries and peers that the runs used. */
#ifndef AUGTRACE_DIFF_RESOURCES_H
#define AUGTRACE_DIFF_RESOURCES_H

#include "diff/steady.h"

struct resources {
	struct differences *differences;
	const struct steadier *steadier;
	struct table files, peers;
};

void resources_init(struct resources *resources, struct differences *differences,
		    const struct steadier *steadier);
void resources_take(struct resources *resources, const struct side *side,
		    const struct event *event);
/* Also frees them. */
void resources_compare(struct resources *resources);

#endif
