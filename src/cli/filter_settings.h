/* What the options of filter_options.h ask for. */
#ifndef AUGTRACE_CLI_FILTER_SETTINGS_H
#define AUGTRACE_CLI_FILTER_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

#include "base/word_list.h"
#include "record.h"

/* A call is shown if it passes all of these. */
struct filter_options {
	uint64_t least_duration_ns;
	/* A bit for each errno that passes, and bit 0 for success. All are set without a filter. */
	uint8_t results[RESULT_BITS / 8];
	struct word_list paths;
	/* A mask of 1 << enum file_kind, or 0. */
	unsigned int fd_types;
};

struct totals_options {
	/* Counts and durations are wanted, for the summary or for histograms. */
	bool counts_calls;
	/* No line is shown for a call, a signal or an exit. */
	bool hides_lines;
	uint64_t interval_ns;
};

#endif
