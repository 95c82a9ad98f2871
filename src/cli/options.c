/*
 * The words are walked here, not by getopt_long(): it accepts abbreviations, which every new
 * option could break, and it hides the neighbouring letters that tell -tt from -t TID.
 */
#include "cli/options.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/message.h"
#include "base/among.h"
#include "cli/depth_options.h"
#include "cli/event_lists.h"
#include "base/suggestion.h"
#include "cli/filter_options.h"
#include "cli/flight_options.h"
#include "cli/inject_options.h"
#include "cli/strace_spellings.h"
#include "cli/option_table.h"
#include "cli/recording_options.h"

struct parser {
	struct options *options;
	char **next, **end;
};

/* NULL after the last word. */
static const char *peek_word(const struct parser *parser)
{
	return parser->next < parser->end ? *parser->next : NULL;
}

static const char *take_word(struct parser *parser)
{
	return parser->next < parser->end ? *parser->next++ : NULL;
}

static bool is_option(const char *word)
{
	return word && word[0] == '-' && word[1] && strcmp(word, "--") != 0;
}

/* `attached` is the value that came in the option's own word, or NULL. */
static int apply_option(struct parser *parser, const struct option_row *row, const char *spelling,
			const char *attached)
{
	struct option_value value = { spelling, attached };

	if (attached && !row->argument)
		return fail("%s takes no value; leave out '=%s'", spelling, attached);
	/* As in perf trace, this one's optional value may also be the next word. */
	if (!attached && row->apply == set_faults &&
	    IS_AMONG(peek_word(parser) ?: "", "maj", "min", "all"))
		value.text = take_word(parser);
	if (!attached && row->argument && !option_may_lack_value(row)) {
		value.text = take_word(parser);
		if (!value.text)
			return fail("%s needs a value; write %s %s", spelling, spelling,
				    row->argument);
	}
	return option_apply(row, parser->options, value);
}

static int refuse_long_option(const char *name)
{
	struct suggestion suggestion = { .typed = name };
	const char *completion = NULL;

	if (refuse_strace_name(name))
		return -1;
	for (size_t i = 0; i < option_table_size; i++) {
		const char *candidate = option_table[i].name;

		if (!candidate)
			continue;
		if (!completion && *name && strncmp(candidate, name, strlen(name)) == 0)
			completion = candidate;
		suggestion_offer(&suggestion, candidate);
	}
	if (completion || suggestion.best)
		return fail("unknown option '--%s'; did you mean '--%s'?", name,
			    completion ? completion : suggestion.best);
	return fail("unknown option '--%s'; 'augtrace --help' lists the options", name);
}

static int parse_long_option(struct parser *parser, const char *word)
{
	size_t length = strcspn(word, "=");
	char *spelling = must_format("%.*s", (int)length, word);
	const struct option_row *row = option_by_name(spelling + 2);
	int err;

	if (row)
		err = apply_option(parser, row, spelling, word[length] ? word + length + 1 : NULL);
	else
		err = refuse_long_option(spelling + 2);
	free(spelling);
	return err;
}

static int parse_short_options(struct parser *parser, const char *word)
{
	/* Read letter by letter, "-output" would quietly write to a file named "utput". */
	if (option_by_name(word + 1))
		return fail("unknown option '%s'; did you mean '-%s'?", word, word);

	for (const char *letter = word + 1; *letter; letter++) {
		const struct option_row *row = option_by_letter(*letter);
		const char spelling[] = { '-', *letter, '\0' };

		if (refuse_strace_letters(letter, peek_word(parser)))
			return -1;
		if (!row)
			return fail("unknown option '%s'; 'augtrace --help' lists the options",
				    *letter & 0x80 ? word : spelling);
		if (row->argument)
			return apply_option(parser, row, spelling, letter[1] ? letter + 1 : NULL);
		if (apply_option(parser, row, spelling, NULL))
			return -1;
	}
	return 0;
}

static int parse_list(struct parser *parser)
{
	struct options *options = parser->options;
	const char *word;

	options->action = ACTION_LIST;
	while ((word = take_word(parser))) {
		if (strcmp(word, "-h") == 0 || strcmp(word, "--help") == 0) {
			options->action = ACTION_HELP;
			return 0;
		}
		if (word[0] == '-')
			return fail("'list' takes no options; write 'augtrace list [PATTERN]'");
		if (options->list_pattern)
			return fail(
				"'list' takes one pattern, but got '%s' too; quote a glob so that the shell leaves it alone",
				word);
		options->list_pattern = word;
	}
	return 0;
}

static int parse_doctor(struct parser *parser)
{
	const char *word = take_word(parser);

	parser->options->action = word ? ACTION_HELP : ACTION_DOCTOR;
	if (word && strcmp(word, "-h") != 0 && strcmp(word, "--help") != 0)
		return fail(
			"'doctor' takes no arguments; to trace a program of that name, put -- before it");
	return 0;
}

static int check_target(struct target_options *target)
{
	size_t id_count = target->pids.count + target->tids.count;
	const char *option = target->pids.count ? "-p" : "-t";

	if (target->user && target->command)
		return fail(
			"-u picks a user's running processes here; to run '%s' as %s, use --run-as %s",
			target->command[0], target->user, target->user);
	if (target->run_as && !target->command)
		return fail("--run-as needs a command; to trace a user's processes, use -u %s",
			    target->run_as);
	if (target->children && !target->pids.count)
		return fail("--children needs -p; a command's children are traced without it");
	if (target->whole_system && id_count)
		return fail(
			"cannot both trace everything with -a and attach with %s; give one of the two",
			option);
	/* As in perf, a command beside -a, -C or -G only says for how long. */
	if (!id_count && (target->cpus || target->user || target->cgroup ||
			  (target->names.count && !target->command)))
		target->whole_system = true;
	if (!target->command && !id_count && !target->whole_system)
		return fail("nothing to trace; give a command or -p PID, or see 'augtrace --help'");
	if (target->excluded.count > TARGET_IDS_MAX)
		return fail("--filter-pids got more than %d ids; give fewer", TARGET_IDS_MAX);
	if (target->command && id_count)
		return fail(
			"cannot both run '%s' and attach with %s; give one of the two, and join several ids with commas",
			target->command[0], option);
	if (id_count > TARGET_IDS_MAX)
		return fail("-p and -t got more than %d ids together; give fewer", TARGET_IDS_MAX);
	return 0;
}

static int settle_selection(struct options *options)
{
	options->selection.any_abi = options->action != ACTION_TRACE;
	for (size_t i = 0; i < options->event_lists.count; i++)
		if (selection_add(&options->selection, options->event_lists.words[i]))
			return -1;
	return 0;
}

/* --format strace is the text of `strace -f -tt -T -y`. */
static void settle_strace_style(struct options *options)
{
	struct strace_style *style = &options->strace;

	if (options->output.format != FORMAT_STRACE)
		return;
	style->always_shows_pid = true;
	style->time_of_day = style->duration = (struct time_column){ true, PRECISION_US };
	style->fd_details = FD_DETAIL_PATH;
	options->output.quiet |= QUIET_ATTACH | QUIET_PERSONALITY;
	if (word_list_has(&options->given, "--string-limit"))
		style->string_limit = options->capture.string_limit;
}

/* Options may stand between and after the recordings of --diff. Returns the next word. */
static const char *take_compared(struct parser *parser)
{
	struct options *options = parser->options;
	const char *word;

	while ((word = peek_word(parser)) && options->action == ACTION_DIFF &&
	       !options->compared[1] && !is_option(word))
		options->compared[options->compared[0] != NULL] = take_word(parser);
	return word;
}

static int parse_trace(struct parser *parser)
{
	struct options *options = parser->options;
	const char *word;

	while (is_option(word = take_compared(parser))) {
		parser->next++;
		if (word[1] == '-' ? parse_long_option(parser, word) :
				     parse_short_options(parser, word))
			return -1;
		if (options->action == ACTION_HELP || options->action == ACTION_VERSION)
			return 0;
	}

	if (word && (strcmp(word, "list") == 0 || strcmp(word, "doctor") == 0))
		return fail(
			"'%s' takes no options; to trace a program of that name, put -- before it",
			word);
	if (word && strcmp(word, "record") == 0)
		return fail(
			"'record' comes before the options; to trace a program of that name, put -- before it");
	if (word && strcmp(word, "--") == 0)
		parser->next++;
	if (peek_word(parser))
		options->target.command = parser->next;

	settle_strace_style(options);
	if (settle_selection(options) || settle_depth(options) || settle_recording(options) ||
	    (options->action == ACTION_TRACE && check_target(&options->target)) ||
	    settle_filters(options) || settle_flight(options) || settle_injections(options))
		return -1;
	if (options->snapshot && options->target.command)
		return fail(
			"--snapshot looks at a process that is already running; give it -p PID");
	if (options->capture.lossless && options->capture.hook != HOOK_RAW)
		return fail(
			"--lossless needs the raw hooks, since the kernel skips others while one waits; leave --hook out");
	if (options->capture.hook == HOOK_FUNCTIONS && options->output.format == FORMAT_SECCOMP)
		return fail(
			"a seccomp profile needs the raw hooks, which see every call; leave --hook out");
	if (options->capture.hook == HOOK_FUNCTIONS && options->selection.operations.count &&
	    !options->selection.tracepoints.count &&
	    !word_list_has(&options->selection.operations, "*"))
		return fail(
			"--hook functions does not see the operations of io_uring; leave --hook out");
	if (options->depth.faults || options->depth.graph.roots.count)
		return 0;
	return selection_check(&options->selection);
}

int options_parse_counting(struct options *options, int argc, char **argv, int *taken)
{
	struct parser parser = { options, argv, argv + argc };
	const char *first;
	int err;

	options_init(options);
	take_word(&parser);
	first = peek_word(&parser);
	if (first && strcmp(first, "list") == 0) {
		parser.next++;
		err = parse_list(&parser);
	} else if (first && strcmp(first, "doctor") == 0) {
		parser.next++;
		err = parse_doctor(&parser);
	} else {
		options->recording.records = first && strcmp(first, "record") == 0;
		parser.next += options->recording.records;
		err = parse_trace(&parser);
	}
	*taken = (int)(parser.next - argv);
	if (err)
		options_free(options);
	return err;
}

int options_parse(struct options *options, int argc, char **argv)
{
	int taken;

	return options_parse_counting(options, argc, argv, &taken);
}
