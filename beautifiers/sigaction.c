/* Handling, blocking and waiting for signals. */
#include "plan.h"
#include "row.h"

/* The result is whatever the interrupted code had in that register. */
ROW(rt_sigreturn, .abis = ON_ALL, .result = LONG, .classes = CLASS_SIGNAL,
    .hook_flags = PLAN_SIGRETURNS);
ROW(sigreturn, .abis = ON_ALL, .result = LONG, .classes = CLASS_SIGNAL,
    .hook_flags = PLAN_SIGRETURNS);
