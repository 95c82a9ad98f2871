#include "config/options.h"

#include <stdlib.h>
#include <string.h>

const char *const report_names[REPORT_KINDS + 1] = { "summary", "hist",	 "files", "peers",
						     "tree",	"leaks", "needs", "disk" };

void options_init(struct options *options)
{
	*options = (struct options){ .capture.string_limit = STRING_LIMIT_DEFAULT,
				     .depth.max_stack = STACK_DEPTH_MAX,
				     .strace = strace_style_default() };
	memset(options->filter.results, 0xff, sizeof(options->filter.results));
}

void options_free(struct options *options)
{
	free(options->target.pids.ids);
	free(options->target.tids.ids);
	free(options->target.excluded.ids);
	free((void *)options->target.launch.variables);
	free(options->filter.fds.listed.ids);
	free(options->output.dumped_reads.listed.ids);
	free(options->output.dumped_writes.listed.ids);
	word_list_free(&options->target.names);
	word_list_free(&options->filter.paths);
	word_list_free(&options->depth.graph.roots);
	word_list_free(&options->depth.graph.functions);
	word_list_free(&options->given);
	word_list_free(&options->event_lists);
	word_list_free(&options->recording.flight.triggers);
	selection_free(&options->recording.flight.calls);
	for (size_t i = 0; i < options->injections.count; i++)
		selection_free(&options->injections.list[i].calls);
	free(options->injections.list);
	selection_free(&options->selection);
	selection_free(&options->strace.abbreviated);
	selection_free(&options->strace.dereferenced);
	selection_free(&options->strace.raw);
	*options = (struct options){ 0 };
}
