/* The lists that augtrace's own -e takes. */
#ifndef AUGTRACE_CLI_EVENT_LISTS_H
#define AUGTRACE_CLI_EVENT_LISTS_H

#include "config/selection.h"

/* Takes one -e list. Returns 0, or -1 after one line that names the bad item. */
int selection_add(struct selection *selection, const char *list);

/* After the last list: returns 0, or -1 after one line if together they select nothing. */
int selection_check(const struct selection *selection);

#endif
