/* Says why a name or glob matches no tracepoint. */
#ifndef AUGTRACE_TRACEPOINTS_MISSING_H
#define AUGTRACE_TRACEPOINTS_MISSING_H

#include "config/selection.h"

/* `names` are all that the kernel has, as "system:event". Returns -1 after one line. */
int refuse_missing_tracepoint(const char *typed, const struct word_list *names);

#endif
