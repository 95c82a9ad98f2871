#include "unwind/expression.h"

#include <dwarf.h>

#define DEPTH_MAX 16

struct operands {
	u64 values[DEPTH_MAX];
	size_t depth;
};

static bool push(struct operands *operands, u64 value)
{
	if (operands->depth == DEPTH_MAX)
		return false;
	operands->values[operands->depth++] = value;
	return true;
}

static bool pop(struct operands *operands, u64 *value)
{
	if (!operands->depth)
		return false;
	*value = operands->values[--operands->depth];
	return true;
}

static bool combine(struct operands *operands, u8 operation)
{
	u64 a, b;

	if (!pop(operands, &b) || !pop(operands, &a))
		return false;
	switch (operation) {
	case DW_OP_plus:
		return push(operands, a + b);
	case DW_OP_minus:
		return push(operands, a - b);
	case DW_OP_mul:
		return push(operands, a * b);
	case DW_OP_and:
		return push(operands, a & b);
	case DW_OP_shl:
		return push(operands, b < 64 ? a << b : 0);
	case DW_OP_ge:
		return push(operands, (s64)a >= (s64)b);
	default:
		return false;
	}
}

/* These are what compilers, PLTs, signal trampolines and OpenSSL's assembly use. */
static bool apply(struct walk *walk, struct operands *operands, const Dwarf_Op *operation,
		  u64 frame_address)
{
	u64 value;

	switch (operation->atom) {
	case DW_OP_call_frame_cfa:
		return push(operands, frame_address);
	case DW_OP_lit0 ... DW_OP_lit31:
		return push(operands, operation->atom - DW_OP_lit0);
	case DW_OP_const1u ... DW_OP_consts:
		return push(operands, operation->number);
	case DW_OP_breg0 ... DW_OP_breg31:
		return walk_register(walk, operation->atom - DW_OP_breg0, &value) &&
		       push(operands, value + operation->number);
	case DW_OP_bregx:
		return walk_register(walk, operation->number, &value) &&
		       push(operands, value + operation->number2);
	case DW_OP_plus_uconst:
		return pop(operands, &value) && push(operands, value + operation->number);
	case DW_OP_deref:
		return pop(operands, &value) && walk_read(walk, value, &value) &&
		       push(operands, value);
	case DW_OP_drop:
		return pop(operands, &value);
	default:
		return combine(operands, operation->atom);
	}
}

bool expression_evaluate(struct walk *walk, const Dwarf_Op *operations, size_t count,
			 u64 frame_address, u64 *value)
{
	struct operands operands;

	operands.depth = 0;
	for (size_t i = 0; i < count; i++)
		if (!apply(walk, &operands, &operations[i], frame_address))
			return false;
	return pop(&operands, value);
}

bool expression_locate(struct walk *walk, const Dwarf_Op *operations, size_t count,
		       u64 frame_address, u64 *value)
{
	const Dwarf_Op *last = &operations[count - 1];

	if (last->atom == DW_OP_regx)
		return walk_register(walk, last->number, value);
	if (last->atom == DW_OP_stack_value)
		return expression_evaluate(walk, operations, count - 1, frame_address, value);
	return expression_evaluate(walk, operations, count, frame_address, value) &&
	       walk_read(walk, *value, value);
}
