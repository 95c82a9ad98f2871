#include "cli/option_table.h"

#include <string.h>
#include <unistd.h>

#include "base/among.h"
#include "base/message.h"
#include "cli/depth_options.h"
#include "cli/filter_options.h"
#include "cli/flight_options.h"
#include "cli/inject_options.h"
#include "cli/recording_options.h"
#include "integers.h"
#include "names.h"

static int add_pids(struct options *options, struct option_value value)
{
	return parse_ids(value, &options->target.pids);
}

static int add_tids(struct options *options, struct option_value value)
{
	return parse_ids(value, &options->target.tids);
}

static int set_once(const char **text, struct option_value value)
{
	if (!value.text[0])
		return fail("%s got an empty value; give one, or leave the option out",
			    value.option);
	if (*text)
		return fail("%s is given twice; give it once", value.option);
	*text = value.text;
	return 0;
}

static int set_cpus(struct options *options, struct option_value value)
{
	return set_once(&options->target.cpus, value);
}

static int set_user(struct options *options, struct option_value value)
{
	return set_once(&options->target.user, value);
}

static int set_cgroup(struct options *options, struct option_value value)
{
	return set_once(&options->target.cgroup, value);
}

static int set_run_as(struct options *options, struct option_value value)
{
	return set_once(&options->target.run_as, value);
}

static int add_word(struct word_list *list, struct option_value value)
{
	const char *word = NULL;

	if (set_once(&word, value))
		return -1;
	word_list_add(list, word);
	return 0;
}

static int add_name(struct options *options, struct option_value value)
{
	return add_word(&options->target.names, value);
}

static int add_excluded(struct options *options, struct option_value value)
{
	return parse_ids(value, &options->target.excluded);
}

static int add_events(struct options *options, struct option_value value)
{
	word_list_add(&options->event_lists, value.text);
	return 0;
}

static int set_run_for(struct options *options, struct option_value value)
{
	return parse_time(value, &options->run_for_ns);
}

static int set_max_events(struct options *options, struct option_value value)
{
	return parse_count(value, 1, UINT64_MAX, &options->max_events);
}

static int set_output(struct options *options, struct option_value value)
{
	if (!value.text[0])
		return fail("%s got an empty name; give a file, or - for standard output",
			    value.option);
	if (value.text[0] == '|' || value.text[0] == '!')
		return fail(
			"%s does not start a command as strace's does; write -o >(%s) in bash, or pipe from -o -",
			value.option, value.text + 1);
	options->output.path = value.text;
	return 0;
}

static int set_format(struct options *options, struct option_value value)
{
	static const char *const formats[] = { [FORMAT_TEXT] = "text",
					       [FORMAT_JSON] = "json",
					       [FORMAT_PERFETTO] = "perfetto",
					       [FORMAT_STRACE] = "strace",
					       [FORMAT_FOLDED] = "folded",
					       [FORMAT_SECCOMP] = "seccomp",
					       NULL };
	int format = parse_keyword(value, formats);

	if (format < 0)
		return -1;
	options->output.format = (enum format)format;
	return 0;
}

static int set_json(struct options *options, struct option_value value UNUSED)
{
	options->output.format = FORMAT_JSON;
	return 0;
}

static int set_dump(struct options *options, struct option_value value UNUSED)
{
	options->output.dumped_reads.inverted = options->output.dumped_writes.inverted = true;
	return 0;
}

static int set_quiet(struct options *options, struct option_value value UNUSED)
{
	options->output.quiet |= QUIET_EXIT | QUIET_SUPERSEDED;
	return 0;
}

static int set_string_limit(struct options *options, struct option_value value)
{
	uint64_t limit;

	if (parse_count(value, 0, (uint64_t)STRING_LIMIT_MAX, &limit))
		return -1;
	options->capture.string_limit = (uint32_t)limit;
	return 0;
}

int set_color(struct options *options, struct option_value value)
{
	static const char *const choices[] = {
		[COLOR_AUTO] = "auto", [COLOR_ALWAYS] = "always", [COLOR_NEVER] = "never", NULL
	};
	int choice = value.text ? parse_keyword(value, choices) : COLOR_AUTO;

	if (choice < 0)
		return -1;
	options->output.color = (enum color_choice)choice;
	return 0;
}

static int set_ring_pages(struct options *options, struct option_value value)
{
	return parse_ring_pages(value, (size_t)getpagesize(), &options->capture.ring_pages);
}

int set_lossless(struct options *options, struct option_value value)
{
	int choice = value.text ? parse_keyword(value, WORDS_OF("yes", "no")) : 0;

	options->capture.lossless = !choice;
	return choice < 0 ? -1 : 0;
}

static int set_hook(struct options *options, struct option_value value)
{
	static const char *const hooks[] = { [HOOK_RAW] = "raw",
					     [HOOK_SYSCALLS] = "syscalls",
					     [HOOK_FUNCTIONS] = "functions",
					     NULL };
	int hook = parse_keyword(value, hooks);

	if (hook < 0)
		return -1;
	options->capture.hook = (enum hook)hook;
	return 0;
}

static int set_call_graph(struct options *options, struct option_value value)
{
	static const char *const methods[] = { "fp", "dwarf", NULL };
	int method = value.text ? parse_keyword(value, methods) : 1;

	if (method < 0)
		return -1;
	options->depth.call_graph = method ? CALL_GRAPH_DWARF : CALL_GRAPH_FP;
	return 0;
}

static int set_max_stack(struct options *options, struct option_value value)
{
	uint64_t depth;

	if (parse_count(value, 1, STACK_DEPTH_MAX, &depth))
		return -1;
	options->depth.max_stack = (uint32_t)depth;
	if (!options->depth.call_graph)
		options->depth.call_graph = CALL_GRAPH_DWARF;
	return 0;
}

static int refuse_late_strace(struct options *options UNUSED, struct option_value value)
{
	return fail("%s must be the first argument; only strace's options may follow it",
		    value.option);
}

int ask_for_help(struct options *options, struct option_value value UNUSED)
{
	options->action = ACTION_HELP;
	return 0;
}

int ask_for_version(struct options *options, struct option_value value UNUSED)
{
	options->action = ACTION_VERSION;
	return 0;
}

#define WHOM "Whom to trace"
#define WHICH "Which calls"
#define HOW_LONG "How long"
#define OUTPUT "Output"
#define DEPTH "Depth"
#define TOTALS "Totals"
#define FLIGHT "Flight recorder"
#define INJECTION "Injection"
#define TUNING "Tuning"
#define OTHER "Other"

const struct option_row option_table[] = {
	{ WHOM, 'p', "pid", "PID,...", "attach to these processes, with all threads",
	  .apply = add_pids },
	{ WHOM, 't', "tid", "TID,...", "attach to these threads", .apply = add_tids },
	{ WHOM, 'a', "all-cpus", NULL, "trace the whole system", SETS(target.whole_system) },
	{ WHOM, 'C', "cpu", "CPU,...", "trace what runs on these CPUs, such as 0,2-3",
	  .apply = set_cpus },
	{ WHOM, 'u', "uid", "USER", "trace this user's processes", .apply = set_user },
	{ WHOM, 'G', "cgroup", "CGROUP", "trace this cgroup and those below it",
	  .apply = set_cgroup },
	{ WHOM, 0, "name", "GLOB", "trace threads with this name; may be repeated",
	  .apply = add_name },
	{ WHOM, 0, "filter-pids", "PID,...", "never trace these processes", .apply = add_excluded },
	{ WHOM, 0, "children", NULL, "with -p, also the descendants that already exist",
	  SETS(target.children) },
	{ WHOM, 0, "no-inherit", NULL, "do not follow child processes", SETS(target.no_inherit) },
	{ WHOM, 0, "run-as", "USER", "run the command as this user", .apply = set_run_as },
	{ WHOM, 'i', "input", "FILE", "read a recording; - is stdin", .apply = set_input },
	{ WHOM, 0, "diff", NULL, "show where the two recordings that follow differ",
	  .apply = set_diff },

	{ WHICH, 'e', "event", "LIST", "trace only these calls; may be repeated",
	  .apply = add_events },
	{ WHICH, 0, "duration", "TIME", "only calls that take this long or longer",
	  .apply = set_duration },
	{ WHICH, 'Z', "failure", NULL, "only calls that fail", SETS(filter.keeps_failures) },
	{ WHICH, 'z', NULL, NULL, "only calls that succeed", SETS(filter.keeps_successes) },
	{ WHICH, 0, "errno", "ERRNO,...", "only calls that fail with these", .apply = add_errnos },
	{ WHICH, 'P', "path", "GLOB", "only calls on such a path; may be repeated",
	  .apply = add_path },
	{ WHICH, 0, "fd", "FD,...", "only calls on these fds", .apply = add_fds },
	{ WHICH, 0, "fd-type", "TYPE,...", "only calls on these: file, socket or pipe",
	  .apply = add_fd_types },

	{ HOW_LONG, 0, "for", "TIME", "stop after this time", .apply = set_run_for },
	{ HOW_LONG, 0, "max-events", "N", "stop after this many events", .apply = set_max_events },
	{ HOW_LONG, 0, "snapshot", NULL, "show the calls in progress, and leave", SETS(snapshot) },

	{ OUTPUT, 'o', "output", "FILE", "write here, not to stderr; - is stdout",
	  .apply = set_output },
	{ OUTPUT, 0, "format", "FORMAT", "text, json, perfetto, strace, folded or seccomp",
	  .apply = set_format },
	{ OUTPUT, 0, "json", NULL, "the same as --format json", .apply = set_json },
	{ OUTPUT, 'T', "time", NULL, "show the time of day", SETS(output.time_of_day) },
	{ OUTPUT, 0, "string-limit", "N", "cut buffers at N bytes (default 64)",
	  .apply = set_string_limit },
	{ OUTPUT, 0, "env", NULL, "show the variables of execve", SETS(output.shows_environment) },
	{ OUTPUT, 0, "dump", NULL, "show all data that is read or written, in hex",
	  .apply = set_dump },
	{ OUTPUT, 0, "quiet", NULL, "show no lines for exits", .apply = set_quiet },
	{ OUTPUT, 0, "color", "WHEN", "auto (the default), always or never", .apply = set_color },

	{ DEPTH, 0, "why", NULL, "show why a call was slow, or failed", SETS(depth.why) },
	{ DEPTH, 0, "call-graph", "METHOD", "show user stacks, found by: fp or dwarf",
	  .apply = set_call_graph },
	{ DEPTH, 'k', NULL, NULL, "the same as --call-graph dwarf", .apply = set_call_graph },
	{ DEPTH, 0, "max-stack", "N", "show at most N frames (default 127)",
	  .apply = set_max_stack },
	{ DEPTH, 'F', "pf", "[=KIND]", "show page faults: maj (the default), min or all",
	  .apply = set_faults },
	{ DEPTH, 0, "kernel-graph", "[=ROOT,...]",
	  "show the kernel's functions under calls or roots", .apply = set_kernel_graph },
	{ DEPTH, 0, "kernel-functions", "GLOB,...", "hook these functions for it",
	  .apply = add_kernel_functions },
	{ DEPTH, 0, "kernel-depth", "N", "show at most N levels of it (default 14)",
	  .apply = set_kernel_depth },

	{ TOTALS, 's', "summary", NULL, "show totals for each syscall, and no lines",
	  .apply = set_summary },
	{ TOTALS, 'c', NULL, NULL, "the same as --summary", .apply = set_summary },
	{ TOTALS, 'S', "with-summary", NULL, "show the lines, and then the totals",
	  .apply = set_with_summary },
	{ TOTALS, 0, "report", "NAME,...", "hist, files, peers, tree, leaks, needs or disk",
	  .apply = add_reports },
	{ TOTALS, 0, "top", NULL, "show the busiest calls on a screen that redraws",
	  SETS(totals.top) },
	{ TOTALS, 0, "interval", "TIME", "show the totals this often", .apply = set_interval },

	{ FLIGHT, 0, "trigger", "EVENT", "show only the calls around this; may be repeated",
	  .apply = add_trigger },
	{ FLIGHT, 0, "before", "N", "how many before it (default 200)", .apply = set_before },
	{ FLIGHT, 0, "after", "N", "how many after it (default 20)", .apply = set_after },

	{ INJECTION, 0, "inject", "SPEC", "fail or delay calls: openat:error=ENOENT:when=3+",
	  .apply = add_injection },

	{ TUNING, 0, "lossless", "[=no]", "slow the program down rather than lose a call",
	  .apply = set_lossless },
	{ TUNING, 'm', "mmap-pages", "SIZE", "each CPU's ring: pages, or bytes with K, M or G",
	  .apply = set_ring_pages },
	{ TUNING, 0, "hook", "HOOK", "raw (the default), syscalls or functions",
	  .apply = set_hook },
	{ TUNING, 'v', "verbose", NULL, "show which hooks load, and what libbpf says",
	  SETS(capture.verbose) },

	{ OTHER, 0, "strace", NULL, "as the first argument: act as strace",
	  .apply = refuse_late_strace },
	{ OTHER, 'f', NULL, NULL, "no effect: children are followed by default", .apply = NULL },
	{ OTHER, 'y', NULL, NULL, "no effect, nor has -yy: fds are always named", .apply = NULL },
	{ OTHER, 'h', "help", NULL, "print this help", .apply = ask_for_help },
	{ OTHER, 'V', "version", NULL, "print the version", .apply = ask_for_version },
};

const size_t option_table_size = ARRAY_SIZE(option_table);

const struct option_row *option_find(const struct option_row *rows, size_t count, char letter,
				     const char *name)
{
	for (const struct option_row *row = rows; row < rows + count; row++)
		if (name ? row->name && !strcmp(row->name, name) : letter && row->letter == letter)
			return row;
	return NULL;
}

int option_apply(const struct option_row *row, struct options *options, struct option_value value)
{
	word_list_add(&options->given, value.option);
	if (row->flag)
		*(bool *)((char *)options + row->flag) = true;
	return row->apply ? row->apply(options, value) : 0;
}
