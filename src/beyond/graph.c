/* --kernel-graph. Its two links go with their fds, so nothing outlasts augtrace. */
#include <bpf/bpf.h>
#include <bpf/libbpf.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/embedded.h"
#include "base/memory.h"
#include "base/message.h"
#include "beyond/functions.h"
#include "beyond/sources.h"
#include "loader/companion.h"
#include "names.h"

static bool is_wanted(const struct options *options)
{
	return options->depth.graph.is_wanted;
}

/* A kernel that has such links looks for the name, and says that there is none. */
static const char *probe(void)
{
	static const struct bpf_insn return_zero[] = { { .code = BPF_ALU64 | BPF_MOV },
						       { .code = BPF_JMP | BPF_EXIT } };
	LIBBPF_OPTS(bpf_prog_load_opts, kind, .expected_attach_type = BPF_TRACE_KPROBE_MULTI);
	LIBBPF_OPTS(bpf_link_create_opts, link,
		    .kprobe_multi = { .cnt = 1, .syms = (const char *[]){ "no such function" } });
	int program = bpf_prog_load(BPF_PROG_TYPE_KPROBE, NULL, "MIT", return_zero,
				    ARRAY_SIZE(return_zero), &kind);
	bool works = program >= 0 &&
		     bpf_link_create(program, 0, BPF_TRACE_KPROBE_MULTI, &link) == -ESRCH;

	if (program >= 0)
		close(program);
	return works && HOOKS_USE_BTF ?
		       NULL :
		       "--kernel-graph needs kprobe.multi links, which this kernel lacks or refuses; use a 64-bit Linux 6.5 or later with CONFIG_FPROBE";
}

static int attach(struct companion *companion, const char *program,
		  const struct hooked_functions *functions, u32 flags)
{
	LIBBPF_OPTS(bpf_link_create_opts, options,
		    .kprobe_multi = { flags, functions->count, NULL, functions->addresses,
				      functions->cookies });
	int link = bpf_link_create(bpf_program__fd(companion_program(companion, program)), 0,
				   BPF_TRACE_KPROBE_MULTI, &options);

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
		 attach(companion, "function_return", &functions, BPF_F_KPROBE_MULTI_RETURN) ||
		 attach(companion, "function_entry", &functions, 0);
	if (!failed && request->options->capture.verbose)
		tell_user("hooked %zu kernel functions", functions.count);
	free(functions.addresses);
	free(functions.cookies);
	return -failed;
}

const struct event_source graph_source = {
	.name = "kernel functions",
	.purpose = "--kernel-graph",
	.is_wanted = is_wanted,
	.probe = probe,
	.load = load,
	.close = companion_free,
};
