#include "cli/command_line.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "cli/options.h"
#include "cli/strace_options.h"
#include "target/program.h"

#define STRACE "strace"

static int parse_as_strace(struct options *options, int argc, char **argv)
{
	int taken;

	return strace_options_parse(options, argc, argv, &taken) ? EXIT_STRACE_FAILED : 0;
}

static bool can_be_run(const char *name)
{
	char *path;
	bool found = !program_find(name, &path);

	free(path);
	return found;
}

/*
 * A line that augtrace refused after `taken` words is strace's if strace reads further, or accepts
 * it. Its program must then exist: strace would take the FILE of `-i FILE --mistake` for one.
 */
static bool is_meant_for_strace(int argc, char **argv, int taken, bool *is_valid)
{
	struct options options;
	bool is_meant;
	int further;

	*is_valid = !strace_options_parse(&options, argc, argv, &further);
	if (!*is_valid)
		return further > taken;
	is_meant = options.action == ACTION_TRACE && (further > taken || !options.target.command ||
						      can_be_run(options.target.command[0]));
	options_free(&options);
	return is_meant;
}

/* Each reading is tried in silence, and the one that is chosen is repeated aloud. */
static int parse_as_either(struct options *options, int argc, char **argv)
{
	bool is_straces = false, is_valid = false;
	int taken, err;

	messages_mute();
	err = options_parse_counting(options, argc, argv, &taken);
	if (err && argc > 1 && argv[1][0] == '-') {
		argv[0] = STRACE;
		is_straces = is_meant_for_strace(argc, argv, taken, &is_valid);
	}
	if (!messages_unmute())
		return 0;
	options_free(options);
	if (is_straces && is_valid)
		tell_user(
			"taking these as strace's options; put --strace first to leave out this line");
	err = is_straces ? parse_as_strace(options, argc, argv) :
			   options_parse(options, argc, argv);
	return err ? EXIT_TRACER_FAILED : 0;
}

int command_line_parse(struct options *options, int argc, char **argv)
{
	if (argc > 1 && !strcmp(argv[1], "--" STRACE)) {
		argv[1] = fnmatch("*" STRACE, argv[0], 0) ? STRACE : argv[0];
		return parse_as_strace(options, argc - 1, argv + 1);
	}
	if (argc && !fnmatch("*" STRACE, argv[0], 0))
		return parse_as_strace(options, argc, argv);
	return parse_as_either(options, argc, argv);
}
