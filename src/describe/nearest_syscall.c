#include "describe/nearest_syscall.h"

#include <stdio.h>
#include <string.h>

#include "base/suggestion.h"
#include "names.h"

/* What libc's name for a call may lack: pread64, newfstatat, rt_sigqueueinfo, pselect6. */
static const struct {
	const char *prefix, *suffix;
} affixes[] = { { "", "64" }, { "new", "" }, { "rt_", "" }, { "", "6" } };

static const char *const kernel_prefixes[] = { "sys_enter_", "sys_exit_", "sys_", "__NR_" };

const char *syscall_nearest_name(const char *typed)
{
	struct suggestion suggestion = { .typed = typed };

	for (size_t i = 0; i < ARRAY_SIZE(affixes); i++) {
		const struct syscall *syscall;
		char name[64];

		snprintf(name, sizeof(name), "%s%s%s", affixes[i].prefix, typed, affixes[i].suffix);
		syscall = catalog_by_name(name);
		if (syscall_exists_here(syscall))
			return syscall->name;
	}
	for (size_t i = 0; i < ARRAY_SIZE(kernel_prefixes); i++) {
		size_t length = strlen(kernel_prefixes[i]);

		if (strncasecmp(typed, kernel_prefixes[i], length) == 0) {
			suggestion.typed += length;
			break;
		}
	}
	for (size_t i = 0; i < catalog_size(); i++) {
		if (syscall_exists_here(catalog_at(i)))
			suggestion_offer(&suggestion, catalog_at(i)->name);
	}
	return suggestion.best;
}
