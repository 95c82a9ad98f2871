#include "cli/depth_options.h"

#include "base/among.h"
#include "base/message.h"
#include "span_records.h"

int set_faults(struct options *options, struct option_value value)
{
	int choice = value.text ? parse_keyword(value, WORDS_OF("maj", "min", "all")) : 0;

	options->depth.faults |= choice + 1;
	return choice < 0 ? -1 : 0;
}

static int add_glob(void *list, struct option_value item)
{
	word_list_add(list, item.text);
	return 0;
}

int set_kernel_graph(struct options *options, struct option_value value)
{
	options->depth.graph.is_wanted = true;
	return value.text ?
		       parse_items(value, "try_to_wake_up", &options->depth.graph.roots, add_glob) :
		       0;
}

int add_kernel_functions(struct options *options, struct option_value value)
{
	options->depth.graph.is_wanted = true;
	return parse_items(value, "'vfs_*,ext4_*'", &options->depth.graph.functions, add_glob);
}

int set_kernel_depth(struct options *options, struct option_value value)
{
	uint64_t depth = 0;

	if (parse_count(value, 1, GRAPH_DEPTH_MAX, &depth))
		return -1;
	options->depth.graph.is_wanted = true;
	options->depth.graph.depth = depth;
	return 0;
}

int settle_depth(struct options *options)
{
	struct depth_options *depth = &options->depth;

	depth->graph.depth = depth->graph.depth ?: GRAPH_DEPTH_MAX;
	if (options->snapshot && (depth->faults || depth->graph.is_wanted))
		return fail(
			"a --snapshot has no %s, since it watches nothing; trace for a while with --for",
			depth->faults ? "page faults" : "kernel graph");
	/* As with tracepoints, only the calls that -e names come beside the roots. */
	options->selection.narrowed |= depth->graph.roots.count;
	return 0;
}
