#include <stdio.h>

#include "base/crash.h"
#include "base/message.h"
#include "cli/usage.h"
#include "cli/command_line.h"
#include "diff/diff.h"
#include "doctor/doctor.h"
#include "list/list.h"
#include "session/replay.h"
#include "session/session.h"
#include "target/privileges.h"

static int end_of_printing(void)
{
	if (!fflush(stdout) && !ferror(stdout))
		return 0;
	fail("cannot write to standard output: %m; send it somewhere else");
	return EXIT_TRACER_FAILED;
}

static int act(struct options *options)
{
	switch (options->action) {
	case ACTION_HELP:
		if (options->target.like_strace)
			usage_print_strace(stdout);
		else
			usage_print(stdout);
		return end_of_printing();
	case ACTION_VERSION:
		version_print(stdout, options->target.like_strace);
		return end_of_printing();
	case ACTION_DOCTOR:
		return doctor_run();
	case ACTION_LIST:
		return list_print(options->list_pattern) ? EXIT_TRACER_FAILED : 0;
	case ACTION_REPLAY:
		return replay_run(options);
	case ACTION_DIFF:
		privileges_renounce();
		return diff_run(options);
	default:
		return session_run(options);
	}
}

int main(int argc, char **argv)
{
	struct options options;
	int status;

	crashes_announce();
	if (privileges_init(argc, argv))
		return EXIT_TRACER_FAILED;
	catalog_init();
	status = command_line_parse(&options, argc, argv);
	if (status)
		return status;
	status = act(&options);
	options_free(&options);
	return status;
}
