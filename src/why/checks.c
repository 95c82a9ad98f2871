#include "why/checks.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "base/embedded.h"
#include "base/memory.h"
#include "loader/companion.h"
#include "names.h"

#define CAPABILITY_TRACEPOINT "cap_capable"

static const struct attachment attachments[] = {
	{ "landlock_refusal", "landlock_deny_access_fs", true },
	{ "landlock_refusal", "landlock_deny_access_net", true },
	{ "landlock_refusal", "landlock_deny_ptrace", true },
	{ "landlock_refusal", "landlock_deny_scope_signal", true },
	{ "landlock_refusal", "landlock_deny_scope_abstract_unix_socket", true },
	{ "netlink_message", "netlink_extack", true },
};

static const struct attachment capabilities = { "capability_check", CAPABILITY_TRACEPOINT, true };

struct check_hooks {
	struct companion companion;
	bool sees_capabilities;
};

static bool is_wanted(const struct options *options)
{
	return HOOKS_USE_BTF && !options->snapshot &&
	       (options->depth.why || options->totals.reports & 1u << REPORT_NEEDS);
}

static const char *shortfall(void)
{
	if (!kernel_has_tracepoint(CAPABILITY_TRACEPOINT))
		return "this kernel has no tracepoints for capabilities and Landlock, so neither is named; use a newer one";
	if (!kernel_has_tracepoint(attachments[0].event))
		return "this kernel has no tracepoints for Landlock, so its refusals are not named; use a newer one";
	return NULL;
}

/* Shows the hook the two paths by which it is to know the accounting of memory. */
static void have_memory_accounted(void)
{
	void *closed = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	mprotect(closed, 1, PROT_WRITE);
	munmap(mmap(NULL, 1, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 1);
	munmap(closed, 1);
}

static int load(void **state, const struct source_request *request)
{
	struct check_hooks *hooks = *state = must_calloc(1, sizeof(*hooks));
	struct companion *companion = &hooks->companion;
	size_t links;

	companion->option = request->options->depth.why ? "--why" : "--report needs";
	if (companion_open(companion, EMBEDDED(checks_object), request->object) ||
	    companion_load(companion) ||
	    companion_attach(companion, attachments, ARRAY_SIZE(attachments)))
		return -1;
	links = companion->link_count;
	if (companion_attach(companion, &capabilities, 1))
		return -1;
	have_memory_accounted();
	hooks->sees_capabilities = companion->link_count > links;
	return 0;
}

bool checks_see_capabilities(const void *state)
{
	return state && ((const struct check_hooks *)state)->sees_capabilities;
}

static void close_hooks(void *state)
{
	companion_close(&((struct check_hooks *)state)->companion);
	free(state);
}

const struct event_source checks_source = {
	.name = "checks",
	.purpose = "capabilities and refusals in --why and --report needs",
	.is_wanted = is_wanted,
	.shortfall = shortfall,
	.load = load,
	.close = close_hooks,
};
