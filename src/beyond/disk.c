/* Block requests, for --why and --report disk. */
#include "base/embedded.h"
#include "base/kernel_files.h"
#include "base/memory.h"
#include "beyond/sources.h"
#include "loader/companion.h"
#include "names.h"

/* Each end comes before its beginning. ext4 may be a module that is not loaded. */
static const struct attachment attachments[] = {
	{ "request_completed", "block_rq_complete", false },
	{ "request_issued", "block_rq_issue", false },
	{ "request_merged", "block_rq_merge", false },
	{ "request_made", "block_getrq", false },
	{ "commit_awaited", "sched_waking", false },
	{ "commit_begun", "jbd2_start_commit", true },
};

static const char *probe(void)
{
	return HOOKS_USE_BTF && kernel_is_at_least(5, 12) && kernel_has_tracepoint("block_getrq") ?
		       NULL :
		       "this kernel lacks the block tracepoints that --report disk and the disk's part of --why need; use a 64-bit Linux 5.12 or later";
}

static bool is_wanted(const struct options *options)
{
	return options->totals.reports & 1u << REPORT_DISK ||
	       (options->depth.why && !options->snapshot && HOOKS_USE_BTF &&
		kernel_is_at_least(5, 12));
}

static int load(void **state, const struct source_request *request)
{
	struct companion *companion = *state = must_calloc(1, sizeof(*companion));

	companion->option = request->options->depth.why ? "--why" : "--report disk";
	return companion_open(companion, EMBEDDED(disk_object), request->object) ?:
		       companion_load(companion)				 ?:
		       companion_attach(companion, attachments, ARRAY_SIZE(attachments));
}

const struct event_source disk_source = {
	.name = "disk",
	.purpose = "block requests in --why and --report disk",
	.is_wanted = is_wanted,
	.probe = probe,
	.load = load,
	.skipped = companion_skipped,
	.close = companion_free,
};
