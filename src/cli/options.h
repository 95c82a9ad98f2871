/* The command line, parsed and checked. */
#ifndef AUGTRACE_CLI_OPTIONS_H
#define AUGTRACE_CLI_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#include "base/id_list.h"
#include "cli/selection.h"
#include "record.h"

#define STACK_DEPTH_MAX 127
#define STRING_LIMIT_DEFAULT 64
#define STRING_LIMIT_MAX (1024 * 1024)
/* Of -p and -t together. */
#define TARGET_IDS_MAX 1024

enum action { ACTION_TRACE, ACTION_LIST, ACTION_DOCTOR, ACTION_HELP, ACTION_VERSION };
enum hook { HOOK_RAW, HOOK_SYSCALLS };
enum format { FORMAT_TEXT, FORMAT_JSON };
enum color_choice { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER };

struct target_options {
	/* Ends in NULL, and is itself NULL when attaching. */
	char **command;
	struct id_list pids, tids;
	bool no_inherit;
	/* As they were typed, or NULL. */
	const char *run_as, *user, *cgroup, *cpus;
	struct word_list names;
	struct id_list excluded;
	/* From -a, or from criteria that have no process to narrow. */
	bool whole_system;
};

struct capture_options {
	enum hook hook;
	/* Of each CPU's ring: a power of two, or 0 for the default. */
	size_t ring_pages;
	uint32_t string_limit;
	bool verbose;
};

struct output_options {
	/* NULL is standard error, "-" standard output. */
	const char *path;
	enum format format;
	enum color_choice color;
	bool time_of_day;
};

/* A call is shown if it passes all of these. */
struct filter_options {
	uint64_t least_duration_ns;
	/* A bit for each errno that passes, and bit 0 for success. All are set without a filter. */
	uint8_t results[RESULT_BITS / 8];
	struct word_list paths;
	/* A mask of 1 << enum file_kind, or 0. */
	unsigned int fd_types;
};

enum call_graph { CALL_GRAPH_NONE, CALL_GRAPH_FP, CALL_GRAPH_DWARF };

struct depth_options {
	enum call_graph call_graph;
	uint32_t max_stack;
	bool why;
};

struct totals_options {
	/* Counts and durations are wanted, for the summary or for histograms. */
	bool counts_calls;
	/* No line is shown for a call, a signal or an exit. */
	bool hides_lines;
	uint64_t interval_ns;
};

struct options {
	enum action action;
	const char *list_pattern;
	struct target_options target;
	struct selection selection;
	struct capture_options capture;
	struct output_options output;
	struct filter_options filter;
	struct depth_options depth;
	struct totals_options totals;
	bool snapshot;
	/* 0 is no limit. */
	uint64_t run_for_ns, max_events;
};

/* Returns 0, or -1 after one line that says what is wrong. Needs catalog_init(). */
int options_parse(struct options *options, int argc, char **argv);
void options_free(struct options *options);

#endif
