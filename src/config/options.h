/* What a run is to do, whichever command line asked for it. */
#ifndef AUGTRACE_CONFIG_OPTIONS_H
#define AUGTRACE_CONFIG_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#include "base/id_list.h"
#include "config/filter_settings.h"
#include "config/recording_settings.h"
#include "config/selection.h"

#define STACK_DEPTH_MAX 127
#define STRING_LIMIT_DEFAULT 64
#define STRING_LIMIT_MAX (1024 * 1024)
/* Of -p and -t together. */
#define TARGET_IDS_MAX 1024

enum action {
	ACTION_TRACE,
	ACTION_REPLAY,
	ACTION_LIST,
	ACTION_DOCTOR,
	ACTION_HELP,
	ACTION_VERSION
};
enum hook { HOOK_RAW, HOOK_SYSCALLS };
enum format { FORMAT_TEXT, FORMAT_JSON, FORMAT_PERFETTO };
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

enum call_graph { CALL_GRAPH_NONE, CALL_GRAPH_FP, CALL_GRAPH_DWARF };

struct depth_options {
	enum call_graph call_graph;
	uint32_t max_stack;
	bool why;
};

struct options {
	enum action action;
	const char *list_pattern;
	struct target_options target;
	/* The options that were given, as they were spelled. */
	struct word_list given;
	/* The -e lists wait here until it is known whether they are for this machine. */
	struct word_list event_lists;
	struct selection selection;
	struct capture_options capture;
	struct output_options output;
	struct filter_options filter;
	struct depth_options depth;
	struct totals_options totals;
	struct recording_options recording;
	bool snapshot;
	/* 0 is no limit. */
	uint64_t run_for_ns, max_events;
};

/* In a live trace it is the hooks that choose. */
static inline bool replay_chooses_threads(const struct options *options)
{
	const struct target_options *target = &options->target;

	return options->action == ACTION_REPLAY && (target->pids.count || target->tids.count ||
						    target->names.count || target->excluded.count);
}

#endif
