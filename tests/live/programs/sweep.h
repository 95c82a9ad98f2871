/* For programs that make calls with arbitrary values, so that two tracers' texts can be compared.
 */
#ifndef AUGTRACE_TESTS_SWEEP_H
#define AUGTRACE_TESTS_SWEEP_H

#include <sched.h>
#include <stdint.h>

#include "seccomp.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define UNMAPPED 8
#define LONG_TEXT "a text that is longer than strace's limit for strings"
#define POINTER(target) ((uint64_t)(uintptr_t)(target))

/* Room for any struct. */
static union {
	uint8_t bytes[1024];
	uint16_t halves[512];
	uint32_t words[256];
	uint64_t longs[128];
} room;

/* Zeros; all ones; and words that differ from each other, none being an open fd or an address. */
enum filling { ZEROS, ONES, COUNTING, FILLINGS };

static inline void *filled(enum filling filling)
{
	for (size_t i = 0; i < COUNT(room.words); i++)
		room.words[i] = filling == ZEROS ? 0 : filling == ONES ? UINT32_MAX : 1000 + i;
	return &room;
}

/* From then on, the kernel refuses whatever needs root's power over the machine. */
static inline void give_up_power(void)
{
	REQUIRE(!unshare(CLONE_NEWUSER));
}

/* The call will return 0 without running, so what its buffers hold passes for its output. */
static inline void pretend_success(int number)
{
	filter_call(number, SECCOMP_RET_ERRNO, 0);
}

#endif
