/* What the hooks do with an operation of an io_uring. */
#ifndef AUGTRACE_OPERATION_PLAN_H
#define AUGTRACE_OPERATION_PLAN_H

#include "span_records.h"

#define SQE_SIZE 64

/* A field of a submission entry, in a byte. The first two bytes are no argument, so 0 is none. */
#define SQE_FIELD(offset, size) ((offset) | ((size) == 8 ? 3 : (size) / 2) << 6)

enum operation_trait {
	/* It shoots many times if these bits are set: always; 1 in `len`; 1 or 2 in `ioprio`. */
	SHOOTS_ALWAYS = 1 << 0,
	SHOOTS_BY_LENGTH = 1 << 1,
	SHOOTS_AS_ACCEPT = 1 << 2,
	SHOOTS_AS_RECEIVE = 1 << 3,
	/* The kernel may choose its buffer, which is its second argument, with the third as size.
	 */
	FILLS_AS_READ = 1 << 4,
	FILLS_AS_RECEIVE = 1 << 5,
	/* `file_index` may name a place in the ring's own table. */
	MAY_BE_DIRECT = 1 << 6,
	/* And 0x40 in its flags. */
	SHOOTS_AS_TIMEOUT = 1 << 7,
};

struct __attribute__((aligned(8))) operation_plan {
	u32 enter, succeeded, failed;
	u8 sources[CALL_REGISTERS];
	u8 traits;
	bool is_selected;
};

/* Native, then compat. */
#define OPERATION_PLANS (2 * OPCODES)
/* Operations in progress, in all traced processes. */
#define OPERATIONS_MAX 32768
#define OPERATION_SEATS 1024

#endif
