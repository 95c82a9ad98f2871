/* Shows a call of a recording among its thread's neighbouring calls. */
#ifndef AUGTRACE_DIFF_CONTEXT_H
#define AUGTRACE_DIFF_CONTEXT_H

#include "diff/requests.h"

/* Returns 0, or -1 after one line. */
int context_write(struct side *side, struct call_place call, struct page *page);

#endif
