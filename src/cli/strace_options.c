#include "cli/strace_options.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/message.h"
#include "cli/filter_options.h"
#include "cli/inject_options.h"
#include "cli/strace_table.h"
#include "plan.h"
#include "row.h"

/* What getopt_long() returns for the long name of row 0. */
#define FIRST_NAME 256
#define SEE_HELP "'strace -h' lists the options"

static const struct {
	const char *name, *reason;
} unsupported[] = {
	{ "kvm", "augtrace does not read the state of virtual CPUs" },
	{ "namespace", "augtrace does not look up new namespaces" },
	{ "secontext", "augtrace does not look up SELinux contexts" },
};

/* Steps over the qualifier in the value of -e, and returns the row that it stands for. */
static const struct option_row *take_qualifier(const char **text)
{
	const struct option_row *row = strace_qualifier_in(*text);

	if (!row)
		return strace_option_by_name("trace");
	*text = strchr(*text, '=') + 1;
	return row;
}

/* `code` is what getopt_long() returned. */
static int apply(struct options *options, int code, const char *text)
{
	const struct option_row *row = code >= FIRST_NAME ? &strace_table[code - FIRST_NAME] :
				       code == 'e'	  ? take_qualifier(&text) :
							    strace_option_by_letter((char)code);
	char *spelling =
		code == row->letter ? must_format("-%c", code) : must_format("--%s", row->name);
	int err = option_apply(row, options, (struct option_value){ spelling, text });

	free(spelling);
	return err;
}

/* `word` is the one that getopt_long() stopped in. */
static int refuse(int code, const char *word)
{
	bool is_long = word[1] == '-';

	if (code == ':')
		return fail("%s needs a value; " SEE_HELP, word);
	if (is_long && optopt)
		return fail("'%s' takes no value; leave out the =", word);
	if (is_long)
		return fail("unknown option '%s', or too little of one; " SEE_HELP, word);
	return fail("unknown option '-%c'; " SEE_HELP, optopt);
}

/* Both are large enough for every row, and start as zeroes. */
static void describe_to_getopt(struct option *name, char *letter)
{
	int code = 0;

	letter = stpcpy(letter, "+:");
	for (size_t i = 0; i < strace_table_size; i++) {
		const struct option_row *row = &strace_table[i];
		int argument = !row->argument		  ? no_argument :
			       option_may_lack_value(row) ? optional_argument :
							    required_argument;

		/* A start that only names of one option share is not ambiguous. */
		if (row->help || !row->apply || row->apply != row[-1].apply || !row[-1].name)
			code = FIRST_NAME + (int)i;
		if (row->name)
			*name++ = (struct option){ row->name, argument, NULL, code };
		if (row->letter)
			*letter++ = row->letter;
		if (row->letter && argument == required_argument)
			*letter++ = ':';
	}
}

static int take_options(struct options *options, int argc, char **argv)
{
	struct option *names = must_calloc(strace_table_size + 1, sizeof(*names));
	char *letters = must_calloc(2, strace_table_size + 2);
	int err = 0;

	describe_to_getopt(names, letters);
	optind = 0;
	while (!err && options->action == ACTION_TRACE) {
		int word = optind ?: 1, code = getopt_long(argc, argv, letters, names, NULL);

		if (code < 0)
			break;
		if (code == '?' || code == ':') {
			err = refuse(code, argv[word]);
			optind = word;
		} else {
			err = apply(options, code, optarg);
		}
	}
	free(names);
	free(letters);
	return err;
}

static bool is_given(const struct options *options, const char *spelling)
{
	return word_list_has(&options->given, spelling);
}

/* By its letter or by its name. */
static bool has_option(const struct options *options, char letter)
{
	const char *name = strace_option_by_letter(letter)->name;

	for (size_t i = 0; i < options->given.count; i++) {
		const char *given = options->given.words[i];

		if (given[1] == letter || (given[1] == '-' && name && !strcmp(given + 2, name)))
			return true;
	}
	return false;
}

static int check_support(const struct options *options)
{
	for (size_t i = 0; i < options->given.count; i++)
		for (size_t j = 0; j < ARRAY_SIZE(unsupported); j++)
			if (!strcmp(options->given.words[i] + 2, unsupported[j].name))
				return fail(
					"-e %s and --%s are not supported, since %s; use strace itself for that",
					unsupported[j].name, unsupported[j].name,
					unsupported[j].reason);
	return 0;
}

static int check_target(const struct target_options *target)
{
	if (!target->command && !target->pids.count)
		return fail("must have PROG [ARGS] or -p PID; " SEE_HELP);
	if (!target->command && (target->launch.daemon || target->launch.argv0))
		return fail("%s needs a program to run; give one, or leave it out",
			    target->launch.daemon ? "-D" : "--argv0");
	if (target->kills_on_exit && target->pids.count)
		return fail("--kill-on-exit does not go with -p; give one of the two");
	return 0;
}

static int check_output(const struct options *options)
{
	const struct output_options *output = &options->output;
	bool has_table = options->strace.table.choice;

	if (has_option(options, 'c') && has_option(options, 'C'))
		return fail("-c leaves out the lines that -C keeps; give one of the two");
	if (output->per_thread && (has_table || output->command))
		return fail("-ff writes a file for each thread, so it does not go with %s; use -f",
			    has_table ? "-c or -C" : "output to a command");
	for (const char *letter = "wU"; *letter && !has_table; letter++)
		if (has_option(options, *letter))
			return fail("-%c is about the table of calls; add -c or -C", *letter);
	if (has_option(options, 'S') && !has_table)
		warn_user("-S has no effect without -c or -C");
	if (output->appends && !output->path)
		warn_user("-A has no effect without -o FILE");
	for (const char *letter = "iknNrtTy"; *letter; letter++)
		if (options->strace.table.choice == TABLE_ONLY && has_option(options, *letter))
			warn_user("-%c has no effect with -c", *letter);
	if (has_option(options, 'z') && has_option(options, 'Z'))
		warn_user("only the last of -z and -Z counts; --status takes several");
	return 0;
}

static void settle_target(struct options *options)
{
	struct target_options *target = &options->target;
	bool has_output = options->output.path || options->output.command;

	if (is_given(options, "-F"))
		target->no_inherit = false;
	/* Without -f, an id stands for one thread. */
	if (target->no_inherit) {
		target->tids = target->pids;
		target->pids = (struct id_list){ 0 };
	}
	if (!options->interruption && target->launch.daemon)
		options->interruption = INTERRUPTION_IGNORED_WITH_STOP;
	if (!options->interruption)
		options->interruption = has_output && target->command ? INTERRUPTION_IGNORED :
									INTERRUPTION_DETACHES;
}

static bool shows_environments(const struct strace_style *style)
{
	for (size_t i = 0; i < catalog_size(); i++) {
		const struct row *row = catalog_at(i)->rows[ABI_NATIVE];

		if (row && row->hook_flags & PLAN_EXECS &&
		    !selection_has(&style->abbreviated, catalog_at(i)))
			return true;
	}
	return false;
}

static void settle_output(struct options *options)
{
	const struct target_options *target = &options->target;
	struct output_options *output = &options->output;
	struct strace_style *style = &options->strace;
	bool has_output = output->path || output->command;
	size_t attached = target->pids.count + target->tids.count;

	output->per_thread &= output->path != NULL;
	if (has_output && !output->per_thread &&
	    (!target->no_inherit || attached + (target->command != NULL) > 1))
		style->always_shows_pid = true;
	if (has_output && !attached && !has_option(options, 'q'))
		output->quiet |= QUIET_ATTACH | QUIET_PERSONALITY;
	output->shows_environment = shows_environments(style);
	if (style->table.choice) {
		options->totals.keeps_lines = style->table.choice == TABLE_AND_LINES;
		options->totals.hides_lines = !options->totals.keeps_lines;
		options->totals.counts_calls = true;
	}
	/* A call's address is the first frame of its stack. */
	if (style->shows_address && !options->depth.call_graph) {
		options->depth.call_graph = CALL_GRAPH_FP;
		options->depth.max_stack = 1;
		style->hides_stacks = true;
	}
	if (options->totals.hides_lines)
		options->depth.call_graph = CALL_GRAPH_NONE;
}

/* An fd is known by its file's real path. */
static void add_real_paths(struct options *options)
{
	struct word_list *paths = &options->filter.paths;

	for (size_t i = 0, typed = paths->count; i < typed; i++) {
		char *real = realpath(paths->words[i], NULL);

		if (!real)
			continue;
		if (strcmp(real, paths->words[i]) != 0 &&
		    !(options->output.quiet & QUIET_PATH_RESOLUTION))
			tell_as(options->strace.voice, "Requested path \"%s\" resolved into \"%s\"",
				paths->words[i], real);
		word_list_add(paths, real);
		free(real);
	}
}

static int settle(struct options *options)
{
	if (check_support(options) || check_target(&options->target) || check_output(options) ||
	    settle_injections(options))
		return -1;
	settle_target(options);
	settle_output(options);
	add_real_paths(options);
	/* The hooks can drop the calls that have the other result. */
	options->filter.keeps_successes = options->strace.statuses == STATUS_SUCCESSFUL;
	options->filter.keeps_failures = options->strace.statuses == STATUS_FAILED;
	return settle_results(&options->filter);
}

int strace_options_parse(struct options *options, int argc, char **argv, int *taken)
{
	int err;

	options_init(options);
	options->target.like_strace = options->filter.like_strace = true;
	options->target.no_inherit = true;
	options->capture.string_limit = STRACE_STRING_LIMIT;
	options->capture.lossless = true;
	options->output.format = FORMAT_STRACE;
	options->strace.voice = argv[0];
	err = take_options(options, argc, argv);
	*taken = optind;
	if (!err && options->action == ACTION_TRACE) {
		options->target.command = optind < argc ? argv + optind : NULL;
		err = settle(options);
	}
	if (err)
		options_free(options);
	return err;
}
