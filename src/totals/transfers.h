/* The calls that move data, and between which of their fds. */
#ifndef AUGTRACE_TOTALS_TRANSFERS_H
#define AUGTRACE_TOTALS_TRANSFERS_H

#include "decode/decode.h"

enum flow { FLOW_IN, FLOW_OUT, FLOWS };

struct transfer {
	const char *name;
	/* The argument that is read from, and that which is written to; or -1. */
	int fds[FLOWS];
	/* Its result counts messages, not bytes. */
	bool is_batch;
};

/* NULL for any other call. */
const struct transfer *transfer_of(const struct syscall *syscall);

#endif
