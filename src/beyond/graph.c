/* --kernel-graph. Its two links go with their fds, so nothing outlasts augtrace. */
#include <stdlib.h>

#include "base/embedded.h"
#include "base/memory.h"
#include "base/message.h"
#include "beyond/functions.h"
#include "beyond/sources.h"
#include "loader/companion.h"

static bool is_wanted(const struct options *options)
{
	return options->depth.graph.is_wanted;
}

static const char *probe(void)
{
	return function_links_work() ? NULL : "--kernel-graph" NEEDS_FUNCTION_LINKS;
}

static int attach(struct companion *companion, const char *program,
		  const struct hooked_functions *functions, bool at_return)
{
	int link =
		function_links_attach(companion_program(companion, program), functions, at_return);

	if (link < 0)
		return fail(
			"cannot hook %zu kernel functions: %m; name others with --kernel-functions",
			functions->count);
	companion_keep_link(companion, link);
	return 0;
}

static int load(void **state, const struct source_request *request)
{
	struct companion *companion = *state = must_calloc(1, sizeof(*companion));
	struct hooked_functions functions = { 0 };
	bool failed;

	companion->option = "--kernel-graph";
	failed = functions_choose(&functions, request->events, &request->options->depth.graph) ||
		 companion_open(companion, EMBEDDED(graph_object), request->object) ||
		 companion_load(companion) ||
		 attach(companion, "function_return", &functions, true) ||
		 attach(companion, "function_entry", &functions, false);
	if (!failed && request->options->capture.verbose)
		tell_user("hooked %zu kernel functions", functions.count);
	free(functions.addresses);
	free(functions.cookies);
	return -failed;
}

const struct event_source graph_source = {
	.name = "kernel functions",
	.purpose = "--kernel-graph and --hook functions",
	.is_wanted = is_wanted,
	.probe = probe,
	.load = load,
	.close = companion_free,
};
