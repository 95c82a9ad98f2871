/* For --hook functions: the kernel functions through which the selected calls enter. */
#ifndef AUGTRACE_CAPTURE_CALL_FUNCTIONS_H
#define AUGTRACE_CAPTURE_CALL_FUNCTIONS_H

#include "loader/function_links.h"
#include "plan/plans.h"

/* Uses up `list`, which is as function_links_list() gives it. The addresses are to be freed. */
struct hooked_functions call_functions_choose(char *list, const struct plans *plans);

#endif
