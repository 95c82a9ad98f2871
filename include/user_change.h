/* What the hook of -u tells the source of tracepoints, whose samples have no user. */
#ifndef AUGTRACE_USER_CHANGE_H
#define AUGTRACE_USER_CHANGE_H

#include "integers.h"

struct user_change {
	u64 time;
	u32 tid, uid;
};

#endif
