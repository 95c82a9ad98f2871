/* What a run is to do, whichever command line asked for it. */
#ifndef AUGTRACE_CONFIG_OPTIONS_H
#define AUGTRACE_CONFIG_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#include "base/id_list.h"
#include "config/filter_settings.h"
#include "config/injections.h"
#include "config/recording_settings.h"
#include "config/selection.h"
#include "config/strace_style.h"

#define STACK_DEPTH_MAX 127
#define STRING_LIMIT_DEFAULT 64
#define STRING_LIMIT_MAX (1024 * 1024)
/* Of -p and -t together. */
#define TARGET_IDS_MAX 1024

enum action {
	ACTION_TRACE,
	ACTION_REPLAY,
	ACTION_DIFF,
	ACTION_LIST,
	ACTION_DOCTOR,
	ACTION_HELP,
	ACTION_VERSION
};
enum hook { HOOK_RAW, HOOK_SYSCALLS, HOOK_FUNCTIONS };
enum format {
	FORMAT_TEXT,
	FORMAT_JSON,
	FORMAT_PERFETTO,
	FORMAT_STRACE,
	FORMAT_FOLDED,
	FORMAT_SECCOMP
};
enum color_choice { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER };

/* strace's -D, -DD and -DDD: the command takes over our process, and a grandchild traces it. */
enum daemon_kind { DAEMON_NONE, DAEMON_GRANDCHILD, DAEMON_IN_OWN_GROUP, DAEMON_IN_OWN_SESSION };

struct launch_options {
	/* NULL for the command's name. */
	const char *argv0;
	/* In order: NAME=VALUE sets one, and NAME removes it. */
	const char **variables;
	size_t variable_count;
	enum daemon_kind daemon;
	/* Standard streams that are a terminal become /dev/null. */
	bool is_off_terminal;
};

struct target_options {
	/* Ends in NULL, and is itself NULL when attaching. */
	char **command;
	struct id_list pids, tids;
	bool no_inherit;
	/* With `pids`, the descendants that they already have. */
	bool children;
	/* As they were typed, or NULL. */
	const char *run_as, *user, *cgroup, *cpus;
	struct word_list names;
	struct id_list excluded;
	/* From -a, or from criteria that have no process to narrow. */
	bool whole_system;
	/*
	 * The options were strace's, so commands start, ids are attached and the trace ends as with
	 * strace. Then `no_inherit` leaves out new threads too.
	 */
	bool like_strace;
	bool detaches_on_exec, kills_on_exit;
	struct launch_options launch;
};

struct capture_options {
	enum hook hook;
	/* Of each CPU's ring: a power of two, or 0 for the default. */
	size_t ring_pages;
	uint32_t string_limit;
	bool lossless, verbose;
};

/* What is not reported. A process that a signal kills always is. */
enum quiet_message {
	QUIET_EXIT = 1 << 0,
	/* The end of a thread when another of its process calls execve. */
	QUIET_SUPERSEDED = 1 << 1,
	/* These three are strace's own. */
	QUIET_ATTACH = 1 << 2,
	QUIET_PATH_RESOLUTION = 1 << 3,
	QUIET_PERSONALITY = 1 << 4,
};

struct output_options {
	/* NULL is standard error, "-" standard output. */
	const char *path;
	/* A shell command that reads the trace, or NULL. */
	const char *command;
	/* The second writes PATH.TID for each thread. */
	bool appends, per_thread;
	enum format format;
	enum color_choice color;
	bool time_of_day;
	/* A mask of enum quiet_message. */
	unsigned int quiet;
	bool shows_environment;
	struct fd_choice dumped_reads, dumped_writes;
};

enum call_graph { CALL_GRAPH_NONE, CALL_GRAPH_FP, CALL_GRAPH_DWARF };

enum fault_choice { FAULTS_MAJOR = 1 << 0, FAULTS_MINOR = 1 << 1 };

struct graph_options {
	bool is_wanted;
	/* Globs. Without any of the second, a usual set is hooked. */
	struct word_list roots, functions;
	uint32_t depth;
};

struct depth_options {
	/* A mask of enum fault_choice. */
	unsigned int faults;
	struct graph_options graph;
	enum call_graph call_graph;
	uint32_t max_stack;
	bool why;
};

/* What SIGINT, SIGTERM and the like do. All but the first are the levels of strace's -I. */
enum interruption {
	INTERRUPTION_ENDS_COMMAND,
	INTERRUPTION_KILLS,
	INTERRUPTION_DETACHES,
	INTERRUPTION_IGNORED,
	INTERRUPTION_IGNORED_WITH_STOP,
};

struct options {
	enum action action;
	const char *list_pattern;
	/* The two recordings of --diff. */
	const char *compared[2];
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
	struct injections injections;
	struct strace_style strace;
	enum interruption interruption;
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

static inline bool traces_whole_machine(const struct options *options)
{
	const struct target_options *target = &options->target;

	return target->whole_system && options->selection.tracepoints.count && !target->user &&
	       !target->cgroup && !target->names.count;
}

/* The configuration of a command line without options. */
void options_init(struct options *options);
void options_free(struct options *options);

#endif
