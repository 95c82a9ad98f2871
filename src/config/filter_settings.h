/* What the options of filter_options.h ask for. */
#ifndef AUGTRACE_CONFIG_FILTER_SETTINGS_H
#define AUGTRACE_CONFIG_FILTER_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

#include "base/bits.h"
#include "base/id_list.h"
#include "base/word_list.h"
#include "record.h"

/* All zeroes is none. */
struct fd_choice {
	struct id_list listed;
	/* It is the fds that are not listed. */
	bool inverted;
};

static inline bool fd_is_chosen(const struct fd_choice *choice, int fd)
{
	return fd >= 0 && id_list_has(&choice->listed, fd) != choice->inverted;
}

static inline bool fd_choice_is_empty(const struct fd_choice *choice)
{
	return !choice->listed.count && !choice->inverted;
}

/* A call is shown if it passes all of these. */
struct filter_options {
	uint64_t least_duration_ns;
	/* Whether -z, -Z and --errno were given. */
	bool keeps_successes, keeps_failures, names_errnos;
	/* A bit for each errno that passes, and bit 0 for success. All are set without a filter. */
	uint8_t results[RESULT_BITS / 8];
	/* What --errno named after a `!`. settle_filters() takes them out of `results`. */
	uint8_t excluded_results[RESULT_BITS / 8];
	struct word_list paths;
	/* A mask of 1 << enum file_kind, or 0. */
	unsigned int fd_types;
	bool chooses_fds;
	struct fd_choice fds;
	/*
	 * As in strace: paths are no globs, and must equal an argument or the path of an fd among
	 * the arguments; a path or an fd is enough; and signals and exits always pass.
	 */
	bool like_strace;
};

static inline bool result_is_wanted(const struct filter_options *filter, uint64_t error)
{
	return error < RESULT_BITS && bit_is_set(filter->results, error);
}

static inline bool filters_results(const struct filter_options *filter)
{
	return filter->keeps_successes || filter->keeps_failures;
}

/* The kernel can decide on these. */
static inline bool filters_outcomes(const struct filter_options *filter)
{
	return filter->least_duration_ns || filters_results(filter);
}

static inline bool filters_files(const struct filter_options *filter)
{
	return filter->paths.count || filter->fd_types || filter->chooses_fds;
}

static inline bool filters_calls(const struct filter_options *filter)
{
	return filters_outcomes(filter) || filters_files(filter);
}

/* In the order in which they are written. */
enum report_kind {
	REPORT_SUMMARY,
	REPORT_HIST,
	REPORT_FILES,
	REPORT_PEERS,
	REPORT_TREE,
	REPORT_LEAKS,
	REPORT_NEEDS,
	REPORT_DISK,
	REPORT_KINDS
};

/* By kind, and then a NULL. */
extern const char *const report_names[REPORT_KINDS + 1];

struct totals_options {
	/* A mask of 1 << enum report_kind. */
	unsigned int reports;
	bool top;
	/* From -S. */
	bool keeps_lines;
	/* Counts and durations are wanted, for the summary or for histograms. */
	bool counts_calls;
	/* No line is shown for a call, a signal or an exit. */
	bool hides_lines;
	uint64_t interval_ns;
};

#endif
