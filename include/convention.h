/*
 * How a call's result tells of an error, where it is not simply by lying from -4095 to -1. The exit
 * hook applies this, so that its filters and tallies agree with the line.
 */
#ifndef AUGTRACE_CONVENTION_H
#define AUGTRACE_CONVENTION_H

#include "integers.h"

enum convention_flag {
	/* The result has 32 bits, which the kernel does not extend by their sign. */
	CONVENTION_INT = 1 << 0,
	/* A result in the range of the errors is a value, unless it is among `errors`. */
	CONVENTION_VALUES = 1 << 1,
	/* That holds only if argument `selector` equals `selected`. */
	CONVENTION_SELECTS = 1 << 2,
	/* And only if the result repeats argument `repeated`. */
	CONVENTION_REPEATS = 1 << 3,
};

#define CONVENTION_ERRORS 4

struct convention {
	u8 flags, selector, selected, repeated;
	u8 errors[CONVENTION_ERRORS];
};

/* clang-format off */

/* These stand for a row's result type. Arguments are counted from 0. */
#define BY_CONVENTION(type, ...) type, .convention = { __VA_ARGS__ }
#define UNEXTENDED(type) BY_CONVENTION(type, .flags = CONVENTION_INT)
#define NEVER_AN_ERROR(type) BY_CONVENTION(type, .flags = CONVENTION_VALUES)
#define ONLY_ERROR(error, type) \
	BY_CONVENTION(type, .flags = CONVENTION_VALUES, .errors = { error })
/* `error` is 0 for a command that cannot fail. */
#define ONLY_ERROR_IF(argument, command, error, type) \
	BY_CONVENTION(type, .flags = CONVENTION_VALUES | CONVENTION_SELECTS, \
		      .selector = (argument), .selected = (command), .errors = { error })

/* clang-format on */

#endif
