/* Which kernel function may serve which call. Their names differ most on the 32-bit ABIs. */
#include <string.h>

#include "catalog.h"
#include "names.h"

static const char *const prefixes[] = { "ia32_", "aarch32_", "arm64_", "arm_", "_",
					"old_",	 "old",	     "old",    "new" };
static const char *const suffixes[] = { "_time32", "_time64", "_64", "16", "32", "64" };

static const struct syscall_alias unlike[] = {
	{ "umount", "umount2" },
	{ "getrlimit", "ugetrlimit" },
	{ "mmap_pgoff", "mmap2" },
};

/* The name without what only tells its versions apart. */
static const char *stem_of(const char *name, size_t *length)
{
	for (size_t i = 0; i < ARRAY_SIZE(prefixes); i++)
		if (!strncmp(name, prefixes[i], strlen(prefixes[i])))
			name += strlen(prefixes[i]);
	*length = strlen(name);
	for (size_t i = 0; i < ARRAY_SIZE(suffixes); i++) {
		size_t size = strlen(suffixes[i]);

		if (*length > size && !strncmp(name + *length - size, suffixes[i], size))
			*length -= size;
	}
	return name;
}

bool function_may_serve(const char *function, const char *call)
{
	size_t function_length, call_length;

	for (size_t i = 0; i < ARRAY_SIZE(unlike); i++)
		if (!strcmp(function, unlike[i].alias) && !strcmp(call, unlike[i].name))
			return true;
	function = stem_of(function, &function_length);
	call = stem_of(call, &call_length);
	return function_length == call_length && !strncmp(function, call, call_length);
}
