/* The kernel's build options. packaging/yocto/ has the same ones in a configuration fragment. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "base/memory.h"
#include "doctor/checks.h"
#include "names.h"

#define CONFIG_LINE_MAX 256

static bool lacks_bpf(const struct facts *facts)
{
	return facts->bpf_error == ENOSYS;
}

static bool lacks_perf(const struct facts *facts)
{
	return facts->perf_error == ENOSYS;
}

static bool lacks_tracepoint_programs(const struct facts *facts)
{
	return facts->bpf_error == EINVAL;
}

static bool lacks_tracefs(const struct facts *facts)
{
	return !faccessat(facts->root, "sys/kernel", F_OK, AT_EACCESS) &&
	       faccessat(facts->root, "sys/kernel/tracing", F_OK, AT_EACCESS);
}

static bool lacks_syscall_events(const struct facts *facts)
{
	return !tracefs_error(facts, "events/header_page") &&
	       tracefs_error(facts, "events/syscalls/sys_enter_close/id") == ENOENT;
}

static const struct kernel_option {
	const char *name;
	/* What goes without it, or NULL if tracing cannot work. */
	const char *loss;
	/* For a kernel that does not publish its options. False if in doubt; NULL if always so. */
	bool (*is_lacking)(const struct facts *facts);
} kernel_options[] = {
	{ "CONFIG_BPF_SYSCALL", NULL, lacks_bpf },
	{ "CONFIG_PERF_EVENTS", NULL, lacks_perf },
	{ "CONFIG_FTRACE", NULL, lacks_tracefs },
	{ "CONFIG_BPF_EVENTS", NULL, lacks_tracepoint_programs },
	{ "CONFIG_FTRACE_SYSCALLS", "--hook syscalls, and the names of calls newer than augtrace",
	  lacks_syscall_events },
	{ "CONFIG_BPF_JIT", "speed", NULL },
};

/* Returns false if the file cannot be read. zlib passes a plain file through. */
static bool read_config(int root, const char *path, bool *is_set)
{
	gzFile file = gzdopen(openat(root, path, O_RDONLY | O_CLOEXEC), "r");
	char line[CONFIG_LINE_MAX];
	bool has_options = false;

	while (file && gzgets(file, line, sizeof(line))) {
		char *value = strstr(line, "=y\n");

		if (!value)
			continue;
		*value = '\0';
		has_options = true;
		for (size_t i = 0; i < ARRAY_SIZE(kernel_options); i++)
			is_set[i] |= strcmp(line, kernel_options[i].name) == 0;
	}
	gzclose(file);
	return has_options;
}

/* Returns where the answers come from, to free. */
static char *find_options(const struct facts *facts, bool *is_set)
{
	char *boot = must_format("/boot/config-%s", facts->system.release);
	const char *paths[] = { "/proc/config.gz", boot };
	char *source = NULL;

	for (size_t i = 0; i < ARRAY_SIZE(paths) && !source; i++) {
		if (read_config(facts->root, paths[i] + 1, is_set))
			source = must_strdup(paths[i]);
	}
	free(boot);
	if (source)
		return source;
	for (size_t i = 0; i < ARRAY_SIZE(kernel_options); i++)
		is_set[i] = !kernel_options[i].is_lacking || !kernel_options[i].is_lacking(facts);
	return must_strdup("probing");
}

struct finding check_options(const struct facts *facts)
{
	bool is_set[ARRAY_SIZE(kernel_options)] = { false };
	char *source = find_options(facts, is_set), *missing = must_strdup("");
	enum check_verdict verdict = VERDICT_OK;
	struct finding finding;

	for (size_t i = 0; i < ARRAY_SIZE(kernel_options); i++) {
		const struct kernel_option *option = &kernel_options[i];
		char *before = missing;

		if (is_set[i])
			continue;
		missing = option->loss ? must_format("%s, %s (for %s)", before, option->name,
						     option->loss) :
					 must_format("%s, %s", before, option->name);
		free(before);
		if (verdict != VERDICT_FAILED)
			verdict = option->loss ? VERDICT_LIMITED : VERDICT_FAILED;
	}
	if (verdict == VERDICT_OK)
		finding = conclude(verdict, "%s shows none missing", source);
	else
		finding = conclude(verdict, "%s shows some missing; use a kernel built with%s",
				   source, missing + 1);
	free(missing);
	free(source);
	return finding;
}
