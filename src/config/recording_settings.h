/* What the options of recording_options.h and flight_options.h ask for. */
#ifndef AUGTRACE_CONFIG_RECORDING_SETTINGS_H
#define AUGTRACE_CONFIG_RECORDING_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

#include "config/selection.h"
#include "record.h"

#define FLIGHT_BEFORE_MAX 100000

struct flight_options {
	bool enabled;
	uint64_t before, after;
	/* As they were typed. settle_flight() makes the rest of them. */
	struct word_list triggers;
	/* A bit for each errno, and bit N - 1 for signal N. */
	uint8_t errnos[RESULT_BITS / 8];
	uint64_t signals;
	/* 0 is none. */
	uint64_t duration_ns;
	bool has_calls;
	struct selection calls;
};

static inline bool fires_on_signal(const struct flight_options *flight, u32 signal)
{
	return signal - 1 < 64 && flight->signals >> (signal - 1) & 1;
}

struct recording_options {
	/* The output is a recording. */
	bool records;
	/* From -i, or NULL. */
	const char *input;
	struct flight_options flight;
};

#endif
