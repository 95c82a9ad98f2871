/* The operations of an io_uring, as rows whose arguments come from a submission entry. */
#ifndef AUGTRACE_OPERATION_ROWS_H
#define AUGTRACE_OPERATION_ROWS_H

#include "operation_plan.h"
#include "row.h"

struct operation_row {
	/* With "io_uring:". */
	const char *name;
	/* Of each argument: see SQE_FIELD(). */
	u8 sources[SYSCALL_ARGS];
	/* The syscall whose row it has, or else a row of its own. */
	const char *like;
	const struct row *row;
	/* A mask of enum operation_trait. */
	u8 traits;
	/* For one that closes a file of the ring's own table. */
	const struct row *direct_row;
};

#define OPERATION_PREFIX "io_uring:"

/* One that is not known has a row that shows the entry's main fields, and no name. */
const struct operation_row *operation_by_opcode(u32 opcode);

/* A borrowed row is copied to `room`, since no argument of an operation takes two registers. */
const struct row *operation_row_on(const struct operation_row *operation, enum abi abi,
				   struct row *room);

#endif
