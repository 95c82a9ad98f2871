/* Which number each syscall has on each ABI. scripts/generate-numbers writes the tables. */
#ifndef AUGTRACE_NUMBERS_H
#define AUGTRACE_NUMBERS_H

#include <stddef.h>
#include <stdint.h>

struct syscall_number {
	uint32_t number;
	/* As in the kernel's __NR_ macros. */
	const char *name;
};

/* In ascending order of number. */
struct syscall_numbers {
	const struct syscall_number *list;
	size_t count;
};

extern const struct syscall_numbers x86_64_numbers, i386_numbers, arm64_numbers, arm_numbers;

#endif
