#include <stdio.h>

#include "base/message.h"
#include "cli/list.h"
#include "cli/options.h"
#include "cli/usage.h"
#include "session/session.h"

#define VERSION "0.1.0"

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
		usage_print(stdout);
		return end_of_printing();
	case ACTION_VERSION:
		puts("augtrace " VERSION);
		return end_of_printing();
	case ACTION_LIST:
		return list_print(options->list_pattern) ? EXIT_TRACER_FAILED : 0;
	default:
		return session_run(options);
	}
}

int main(int argc, char **argv)
{
	struct options options;
	int status;

	catalog_init();
	if (options_parse(&options, argc, argv))
		return EXIT_TRACER_FAILED;
	status = act(&options);
	options_free(&options);
	return status;
}
