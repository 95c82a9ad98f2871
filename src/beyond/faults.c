/* -F: an event on each CPU for the start of a page fault, and one for each kind of end. */
#include <bpf/libbpf.h>
#include <errno.h>
#include <sys/ioctl.h>

#include "base/embedded.h"
#include "base/kernel_files.h"
#include "base/memory.h"
#include "base/message.h"
#include "base/ring.h"
#include "beyond/sources.h"
#include "loader/companion.h"

static bool is_wanted(const struct options *options)
{
	return options->depth.faults;
}

static const char *probe(void)
{
	return HOOKS_USE_BTF && kernel_is_at_least(5, 17) ?
		       NULL :
		       "-F needs bpf_find_vma(), which this kernel lacks; use a 64-bit Linux 5.17 or later";
}

static int attach(struct companion *companion, u32 cpus, const char *program, u64 event)
{
	struct perf_event_attr attributes = { .type = PERF_TYPE_SOFTWARE,
					      .config = event,
					      .sample_period = 1,
					      .sample_type = PERF_SAMPLE_ADDR };

	for (u32 cpu = 0; cpu < cpus; cpu++) {
		int fd = perf_open(attributes, -1, (int)cpu);

		if (fd < 0 && errno == ENODEV)
			continue;
		if (fd >= 0)
			companion_keep_link(companion, fd);
		if (fd < 0 || ioctl(fd, PERF_EVENT_IOC_SET_BPF,
				    bpf_program__fd(companion_program(companion, program))))
			return fail(
				"cannot watch page faults: %m; run as root with a higher ulimit -n, or leave -F out");
	}
	return 0;
}

static int load(void **state, const struct source_request *request)
{
	struct companion *companion = *state = must_calloc(1, sizeof(*companion));
	unsigned int kinds = request->options->depth.faults;
	u32 cpus = request->object->cpus;

	companion->option = "-F";
	return -(companion_open(companion, EMBEDDED(faults_object), request->object) ||
		 companion_load(companion) ||
		 attach(companion, cpus, "fault_begin", PERF_COUNT_SW_PAGE_FAULTS) ||
		 (kinds & FAULTS_MAJOR &&
		  attach(companion, cpus, "major_fault_end", PERF_COUNT_SW_PAGE_FAULTS_MAJ)) ||
		 (kinds & FAULTS_MINOR &&
		  attach(companion, cpus, "minor_fault_end", PERF_COUNT_SW_PAGE_FAULTS_MIN)));
}

const struct event_source faults_source = {
	.name = "page faults",
	.purpose = "-F",
	.is_wanted = is_wanted,
	.probe = probe,
	.load = load,
	.close = companion_free,
};
