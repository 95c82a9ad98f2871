#include "cli/strace_table.h"

#include <string.h>

#include "base/among.h"
#include "base/memory.h"
#include "base/message.h"
#include "cli/inject_options.h"
#include "cli/strace_sets.h"
#include "cli/strace_text_options.h"
#include "names.h"

static int add_variable(struct options *options, struct option_value value)
{
	struct launch_options *launch = &options->target.launch;

	launch->variables = (const char **)must_reallocarray(
		(void *)launch->variables, launch->variable_count + 1, sizeof(*launch->variables));
	launch->variables[launch->variable_count++] = value.text;
	return 0;
}

/* "$(pidof PROGRAM)" may be empty. */
static int add_pids(struct options *options, struct option_value value)
{
	if (!value.text[strspn(value.text, LIST_SEPARATORS)])
		return 0;
	return parse_ids(value, &options->target.pids);
}

static int set_user(struct options *options, struct option_value value)
{
	options->target.run_as = value.text;
	return 0;
}

static int set_argv0(struct options *options, struct option_value value)
{
	options->target.launch.argv0 = value.text;
	return 0;
}

static int set_detach_on(struct options *options, struct option_value value)
{
	options->target.detaches_on_exec = true;
	return parse_keyword(value, WORDS_OF("execve"));
}

static int set_daemon(struct options *options, struct option_value value)
{
	enum daemon_kind *daemon = &options->target.launch.daemon;
	int index;

	if (!value.text && value.option[1] == 'D') {
		if (*daemon == DAEMON_IN_OWN_SESSION)
			return fail("-D is given more than three times; give -D, -DD or -DDD");
		++*daemon;
		return 0;
	}
	if (value.text && !strcasecmp(value.text, "pgrp"))
		value.text = "pgroup";
	index = value.text ? parse_keyword(value, WORDS_OF("grandchild", "pgroup", "session")) : 0;
	*daemon = (enum daemon_kind)(DAEMON_GRANDCHILD + index);
	return index < 0 ? -1 : 0;
}

static int follow_forks(struct options *options, struct option_value value)
{
	if (value.option[1] == 'f' && !options->target.no_inherit)
		options->output.per_thread = true;
	options->target.no_inherit = false;
	return 0;
}

static int set_interruption(struct options *options, struct option_value value)
{
	int index = parse_keyword(
		value, WORDS_OF("1", "2", "3", "4", "anywhere", "waiting", "never", "never_tstp"));

	if (index < 0)
		return -1;
	options->interruption = (enum interruption)(INTERRUPTION_KILLS + index % 4);
	return 0;
}

static int set_syscall_limit(struct options *options, struct option_value value)
{
	return parse_count(value, 1, INT64_MAX, &options->max_events);
}

static int set_traced(struct options *options, struct option_value value)
{
	return parse_syscall_set(value, &options->selection);
}

static int set_traced_fds(struct options *options, struct option_value value)
{
	options->filter.chooses_fds = true;
	return parse_fd_set(value, &options->filter.fds);
}

static int set_signals(struct options *options, struct option_value value)
{
	return parse_signal_set(value, &options->strace.signals);
}

static int set_statuses(struct options *options, struct option_value value)
{
	static const struct set_member statuses[] = {
		{ "successful", STATUS_SUCCESSFUL }, { "failed", STATUS_FAILED },
		{ "unfinished", STATUS_UNFINISHED }, { "unavailable", STATUS_UNAVAILABLE },
		{ "detached", STATUS_DETACHED },     { NULL, 0 },
	};

	if (!value.text)
		value.text =
			IS_AMONG(value.option, "-z", "--successful-only") ? "successful" : "failed";
	return parse_member_set(value, statuses, &options->strace.statuses);
}

static int add_literal_path(struct options *options, struct option_value value)
{
	word_list_add(&options->filter.paths, value.text);
	return 0;
}

static int set_abbreviated(struct options *options, struct option_value value)
{
	value.text = value.text ?: "none";
	return parse_syscall_set(value, &options->strace.abbreviated);
}

static int set_dereferenced(struct options *options, struct option_value value)
{
	return parse_syscall_set(value, &options->strace.dereferenced);
}

static int set_raw(struct options *options, struct option_value value)
{
	return parse_syscall_set(value, &options->strace.raw);
}

static int set_dumped_reads(struct options *options, struct option_value value)
{
	return parse_fd_set(value, &options->output.dumped_reads);
}

static int set_dumped_writes(struct options *options, struct option_value value)
{
	return parse_fd_set(value, &options->output.dumped_writes);
}

static int set_output(struct options *options, struct option_value value)
{
	bool is_command = *value.text == '|' || *value.text == '!';

	options->output.command = is_command ? value.text + 1 : NULL;
	/* To strace, - is a file like any other. */
	options->output.path = is_command ? NULL : strcmp(value.text, "-") ? value.text : "./-";
	return 0;
}

static int set_stacks(struct options *options, struct option_value value)
{
	options->depth.call_graph = CALL_GRAPH_DWARF;
	return value.text && parse_keyword(value, WORDS_OF("symbol", "source")) < 0 ? -1 : 0;
}

static int set_frame_limit(struct options *options, struct option_value value)
{
	uint64_t limit;

	if (parse_count(value, 1, INT32_MAX, &limit))
		return -1;
	options->depth.max_stack = limit < STACK_DEPTH_MAX ? (uint32_t)limit : STACK_DEPTH_MAX;
	return 0;
}

static int set_table(struct options *options, struct option_value value)
{
	options->strace.table.choice =
		IS_AMONG(value.option, "-c", "--summary-only") ? TABLE_ONLY : TABLE_AND_LINES;
	return 0;
}

#define STARTUP "Startup"
#define TRACING "Tracing"
#define FILTERING "Filtering"
#define OUTPUT "Output format"
#define STATISTICS "Statistics"
#define OTHER "Miscellaneous"
#define ALIAS(name, argument, function) \
	{ \
		NULL, 0, name, argument, NULL, .apply = function \
	}

const struct option_row strace_table[] = {
	{ STARTUP, 'E', "env", "VAR=VAL", "set a variable; VAR alone removes it",
	  .apply = add_variable },
	{ STARTUP, 'p', "attach", "PID,...", "attach to these threads", .apply = add_pids },
	{ STARTUP, 'u', "user", "USER", "run PROG as this user, or UID:GID", .apply = set_user },
	{ STARTUP, 0, "argv0", "NAME", "give PROG this as its argv[0]", .apply = set_argv0 },

	{ TRACING, 'b', "detach-on", "SYSCALL", "let go of a thread at this call: execve",
	  .apply = set_detach_on },
	{ TRACING, 'D', "daemonize", "[=HOW]", "trace as a grandchild; also -DD, -DDD",
	  .apply = set_daemon },
	ALIAS("daemonise", "[=]", set_daemon),
	ALIAS("daemonized", "[=]", set_daemon),
	ALIAS("daemonised", "[=]", set_daemon),
	{ TRACING, 'f', "follow-forks", NULL, "trace threads and children too",
	  .apply = follow_forks },
	{ NULL, 'F', NULL, NULL, NULL, .apply = NULL },
	{ TRACING, 0, "output-separately", NULL, "write FILE.PID for each; -ff is both",
	  SETS(output.per_thread) },
	{ TRACING, 'I', "interruptible", "N", "which signals end the trace: 1 to 4",
	  .apply = set_interruption },
	{ TRACING, 0, "syscall-limit", "N", "stop after this many calls",
	  .apply = set_syscall_limit },
	{ TRACING, 0, "kill-on-exit", NULL, "kill what is traced when the tracer ends",
	  SETS(target.kills_on_exit) },

	{ FILTERING, 'e', NULL, "NAME=SET", "as --NAME=SET; a bare SET is for --trace",
	  .apply = NULL },
	{ FILTERING, 0, "trace", "SET", "only these calls, classes or /REGEX",
	  .apply = set_traced },
	{ FILTERING, 0, "trace-fds", "SET", "only calls on these fds", .apply = set_traced_fds },
	{ FILTERING, 0, "signal", "SET", "only these signals", .apply = set_signals },
	ALIAS("signals", "SET", set_signals),
	{ FILTERING, 0, "status", "SET", "only calls that end so", .apply = set_statuses },
	{ FILTERING, 'P', "trace-path", "PATH", "only calls on this path",
	  .apply = add_literal_path },
	{ FILTERING, 'z', "successful-only", NULL, "only calls that succeed",
	  .apply = set_statuses },
	{ FILTERING, 'Z', "failed-only", NULL, "only calls that fail", .apply = set_statuses },
	ALIAS("failing-only", NULL, set_statuses),

	{ OUTPUT, 'o', "output", "FILE", "write here, or to '|COMMAND'", .apply = set_output },
	{ OUTPUT, 'A', "output-append-mode", NULL, "append to the file", SETS(output.appends) },
	{ OUTPUT, 'a', "columns", "N", "put results in this column (default 40)",
	  .apply = set_result_column },
	{ OUTPUT, 's', "string-limit", "N", "cut strings at N bytes (default 32)",
	  .apply = set_string_size },
	{ OUTPUT, 'v', "no-abbrev", NULL, "show structs and environments whole",
	  .apply = set_abbreviated },
	{ OUTPUT, 0, "abbrev", "SET", "abbreviate only these calls", .apply = set_abbreviated },
	{ OUTPUT, 0, "verbose", "SET", "show structs only for these calls",
	  .apply = set_dereferenced },
	{ OUTPUT, 0, "raw", "SET", "do not decode these calls", .apply = set_raw },
	{ OUTPUT, 0, "read", "SET", "dump what is read from these fds", .apply = set_dumped_reads },
	{ OUTPUT, 0, "write", "SET", "dump what is written to these fds",
	  .apply = set_dumped_writes },
	{ OUTPUT, 'q', "quiet", "[=SET]", "leave out messages; also -qq, -qqq",
	  .apply = set_quiet_messages },
	ALIAS("silent", "[=]", set_quiet_messages),
	ALIAS("silence", "[=]", set_quiet_messages),
	{ OUTPUT, 'y', "decode-fds", "[=SET]", "name fds; -yy names sockets too",
	  .apply = set_fd_details },
	{ OUTPUT, 0, "decode-pids", "SET", "say more of pids", .apply = set_pid_details },
	{ OUTPUT, 'Y', NULL, NULL, "the same as --decode-pids=comm", .apply = set_pid_details },
	ALIAS("pidns-translation", NULL, set_pid_details),
	{ OUTPUT, 0, "always-show-pid", NULL, "start every line with its thread",
	  SETS(strace.always_shows_pid) },
	{ OUTPUT, 'i', "instruction-pointer", NULL, "show where each call was made",
	  SETS(strace.shows_address) },
	{ OUTPUT, 'n', "syscall-number", NULL, "show each call's number",
	  SETS(strace.shows_number) },
	{ OUTPUT, 'N', "arg-names", NULL, "show the names of arguments",
	  SETS(strace.shows_argument_names) },
	{ OUTPUT, 'k', "stack-trace", "[=symbol]", "show each call's stack", .apply = set_stacks },
	ALIAS("stack-traces", "[=]", set_stacks),
	{ OUTPUT, 0, "stack-trace-frame-limit", "N", "show at most N frames",
	  .apply = set_frame_limit },
	{ OUTPUT, 't', "absolute-timestamps", "[=HOW]", "show the time of day; also -tt, -ttt",
	  .apply = set_timestamps },
	ALIAS("timestamps", "[=]", set_timestamps),
	{ OUTPUT, 'r', "relative-timestamps", "[=UNIT]", "show the time since the last line",
	  .apply = set_relative_timestamps },
	{ OUTPUT, 'T', "syscall-times", "[=UNIT]", "show how long each call took",
	  .apply = set_syscall_times },
	{ OUTPUT, 'x', "strings-in-hex", "[=WHICH]", "show binary strings in hex; -xx all",
	  .apply = set_hex_style },
	{ OUTPUT, 'X', "const-print-style", "HOW", "constants: raw, abbrev or verbose",
	  .apply = set_constant_style },
	ALIAS("color", "[=]", set_color),

	{ STATISTICS, 'c', "summary-only", NULL, "show a table of calls, and no lines",
	  .apply = set_table },
	{ STATISTICS, 'C', "summary", NULL, "show the lines, and then the table",
	  .apply = set_table },
	{ STATISTICS, 'S', "summary-sort-by", "COLUMN", "sort the table by this",
	  .apply = set_table_order },
	{ STATISTICS, 'U', "summary-columns", "COLUMN,...", "show these columns",
	  .apply = set_table_columns },
	{ STATISTICS, 'O', "summary-syscall-overhead", "TIME", "take this off each call's time",
	  .apply = set_table_overhead },
	{ STATISTICS, 'w', "summary-wall-clock", NULL, "no effect: times are elapsed ones",
	  .apply = NULL },

	{ OTHER, 0, "inject", "SET:ACTION...", "fail or delay these calls",
	  .apply = add_injection },
	{ OTHER, 0, "fault", "SET[:ACTION...]", "the same, with ENOSYS", .apply = add_fault },
	{ OTHER, 'd', "debug", NULL, "show which hooks load", SETS(capture.verbose) },
	{ OTHER, 0, "seccomp-bpf", NULL, "no effect: the kernel always filters", .apply = NULL },
	{ OTHER, 0, "lossless", "[=no]", "the default; with no, PROG never waits",
	  .apply = set_lossless },
	{ OTHER, 'h', "help", NULL, "print this help", .apply = ask_for_help },
	{ OTHER, 'V', "version", NULL, "print the version", .apply = ask_for_version },
	ALIAS("tips", "[=]", NULL),
	ALIAS("kvm", "SET", NULL),
	ALIAS("namespace", "SET", NULL),
	ALIAS("secontext", "[=]", NULL),
};

const size_t strace_table_size = ARRAY_SIZE(strace_table);

const struct option_row *strace_option_by_letter(char letter)
{
	return option_find(strace_table, strace_table_size, letter, NULL);
}

const struct option_row *strace_option_by_name(const char *name)
{
	return option_find(strace_table, strace_table_size, 0, name);
}

/* The names that -e takes before a =. The first of each is that of the option. */
static const char *const *const qualifiers[] = {
	WORDS_OF("trace", "t"),
	WORDS_OF("trace-fds", "trace-fd", "fds", "fd"),
	WORDS_OF("abbrev", "a"),
	WORDS_OF("verbose", "v"),
	WORDS_OF("raw", "x"),
	WORDS_OF("signal", "signals", "s"),
	WORDS_OF("read", "reads", "r"),
	WORDS_OF("write", "writes", "w"),
	WORDS_OF("quiet", "silent", "silence", "q"),
	WORDS_OF("decode-fds", "decode-fd"),
	WORDS_OF("decode-pids", "decode-pid"),
	WORDS_OF("status"),
	WORDS_OF("inject"),
	WORDS_OF("fault"),
	WORDS_OF("kvm"),
	WORDS_OF("namespace"),
	WORDS_OF("secontext"),
};

const struct option_row *strace_qualifier_in(const char *text)
{
	size_t length = strcspn(text, "=");

	for (size_t i = 0; i < ARRAY_SIZE(qualifiers) && text[length]; i++)
		for (const char *const *name = qualifiers[i]; *name; name++)
			if (strlen(*name) == length && !memcmp(*name, text, length))
				return strace_option_by_name(qualifiers[i][0]);
	return NULL;
}
