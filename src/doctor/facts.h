/* All that the checks know of the machine: its files, and the answers to some probes. */
#ifndef AUGTRACE_DOCTOR_FACTS_H
#define AUGTRACE_DOCTOR_FACTS_H

#include <sys/resource.h>
#include <sys/utsname.h>

#include "integers.h"

enum compiler { COMPILER_WORKS, COMPILER_ABSENT, COMPILER_LACKS_BPF };

struct facts {
	/* The directory that holds proc, sys and boot. */
	int root;
	/* The root of a private mount of tracefs, or -1. */
	int tracefs;
	struct utsname system;
	u64 capabilities;
	rlim_t locked_bytes_max;
	/* The errno from loading an empty tracepoint program, and from opening a ring's event. */
	int bpf_error, perf_error;
	enum compiler compiler;
	/* Whether the kernel can preempt, and so skip, the hooks that a trace would use. */
	bool may_skip_hooks;
	/* Of the temporary file of --lossless: how large it may grow, or why it cannot be made. */
	u64 spill_bytes;
	int spill_error;
};

/* Privileges are raised from the one to the other. */
void facts_open(struct facts *facts);
void facts_close(struct facts *facts);

#endif
