#include "list/list.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/kernel_files.h"
#include "base/message.h"
#include "cli/classes.h"
#include "cli/syscall_pattern.h"
#include "describe/augmenter_files.h"
#include "integers.h"

#define SIGNATURE_MAX 512

static void print_syscall(const struct syscall *syscall)
{
	bool native = syscall->abis & (1u << ABI_NATIVE);
	unsigned int unnamed = syscall_classes(syscall);
	const char *separator = "  ";
	char signature[SIGNATURE_MAX];

	syscall_signature(syscall, native ? ABI_NATIVE : ABI_COMPAT, signature, sizeof(signature));
	printf("  %s", signature);
	for (size_t i = 0; i < class_name_count; i++) {
		if (unnamed & class_names[i].mask) {
			printf("%s%s", separator, class_names[i].name);
			unnamed &= ~class_names[i].mask;
			separator = " ";
		}
	}
	puts(native ? "" : "  (32-bit programs only)");
}

static void print_syscalls(const struct syscall_pattern *pattern)
{
	puts("Syscalls:");
	for (size_t i = 0; i < catalog_size(); i++) {
		if (syscall_pattern_matches(pattern, catalog_at(i)))
			print_syscall(catalog_at(i));
	}
}

static void print_classes(const struct class_name *classes, size_t count)
{
	puts("\nClasses:");
	for (size_t i = 0; i < count; i++)
		printf("  %-10s %s\n", classes[i].name, classes[i].description);
}

struct example_listing {
	/* A glob, or part of a name. */
	const char *pattern;
	size_t found;
};

static bool example_matches(const struct example_listing *search, const char *name)
{
	return strcasestr(name, search->pattern) || !fnmatch(search->pattern, name, FNM_CASEFOLD);
}

static void count_example(void *context, const char *name, const char *path UNUSED)
{
	struct example_listing *search = context;

	search->found += example_matches(search, name);
}

/* An example says what it is for in a comment on its first line. */
static void print_example(void *context, const char *name, const char *path)
{
	const char *purpose;
	char *source;

	if (!example_matches(context, name))
		return;
	source = read_text_at(AT_FDCWD, "%s", path);
	purpose = source && !strncmp(source, "/* ", 3) ? source + 3 : "";
	printf("  %-21s %.*s\n", name, (int)strcspn(purpose, ".*\n"), purpose);
	free(source);
}

int list_print(const char *pattern)
{
	struct example_listing examples = { .pattern = pattern ? pattern : "" };
	struct syscall_pattern search;
	bool has_syscalls;

	examples_visit(count_example, &examples);
	has_syscalls = !examples.found || syscall_search_finds(examples.pattern);
	if (has_syscalls) {
		if (syscall_pattern_parse_search(&search, examples.pattern))
			return -1;
		print_syscalls(&search);
		if (search.class)
			print_classes(search.class, 1);
		if (!search.text[0])
			print_classes(class_names, class_name_count);
	}
	if (examples.found) {
		printf("%sAugmenters:\n", has_syscalls ? "\n" : "");
		examples_visit(print_example, &examples);
	}

	/* A reader that has left, as head does, has all that it wanted. */
	if ((fflush(stdout) || ferror(stdout)) && errno != EPIPE)
		return fail("cannot write the list: %s; redirect standard output elsewhere",
			    strerror(errno));
	return 0;
}
