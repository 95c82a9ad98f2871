/* Chooses the kernel functions that a graph is made of. */
#ifndef AUGTRACE_BEYOND_FUNCTIONS_H
#define AUGTRACE_BEYOND_FUNCTIONS_H

#include <linux/types.h>

#include "config/options.h"
#include "loader/function_links.h"
#include "integers.h"

/* `events` is that folder of tracefs. Returns 0, or -1 after one line. Free both lists either way.
 */
int functions_choose(struct hooked_functions *chosen, int events,
		     const struct graph_options *options);

#endif
