#include "cli/syscall_pattern.h"

#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

#include "base/message.h"
#include "describe/augmenter_files.h"
#include "describe/nearest_syscall.h"

static bool is_glob(const char *text)
{
	return strpbrk(text, "*?[");
}

static bool matches_on_any_abi(const struct syscall_pattern *pattern, const struct syscall *syscall)
{
	if (pattern->class)
		return syscall_classes(syscall) & pattern->class->mask;
	if (pattern->alias_of && strcmp(pattern->alias_of, syscall->name) == 0)
		return true;
	if (pattern->is_substring)
		return strcasestr(syscall->name, pattern->text);
	return fnmatch(pattern->text, syscall->name, FNM_CASEFOLD | FNM_NOESCAPE) == 0;
}

bool syscall_pattern_matches(const struct syscall_pattern *pattern, const struct syscall *syscall)
{
	return (pattern->any_abi || syscall_exists_here(syscall)) &&
	       matches_on_any_abi(pattern, syscall);
}

static const char *class_without_percent(const char *typed)
{
	for (size_t i = 0; i < class_name_count; i++) {
		if (strcasecmp(class_names[i].name + 1, typed) == 0)
			return class_names[i].name;
	}
	return NULL;
}

static int refuse_unmatched(const struct syscall_pattern *pattern)
{
	const char *text = pattern->text, *nearest;

	if (strpbrk(text, "./") && !access(text, F_OK))
		return fail("'%s' is no augmenter; name it so that it ends in .c or .o", text);
	if (strpbrk(text, " \t\n;|"))
		return fail("'%s' is not one name; join several with commas", text);
	if (augmenter_lacks_suffix(text))
		return fail("unknown syscall '%s'; for the augmenter, write '%s.c'", text, text);
	if (text[0] == '/')
		return fail(
			"'%s' is strace's spelling; use a glob, such as 'open*', for a regular expression",
			text);
	if (pattern->class || is_glob(text))
		return fail("no syscall matches '%s'; 'augtrace list' shows them all", text);

	nearest = class_without_percent(text) ?: syscall_nearest_name(text);
	if (nearest)
		return fail("unknown syscall '%s'; did you mean '%s'?", text, nearest);
	return fail(
		"unknown syscall '%s'; 'augtrace list' shows them all, a tracepoint is SYSTEM:EVENT, and an augmenter ends in .c or .o",
		text);
}

static int resolve(struct syscall_pattern *pattern)
{
	const struct syscall *foreign = NULL;

	if (pattern->text[0] == '%') {
		pattern->class = class_lookup(pattern->text);
		if (!pattern->class)
			return -1;
	}
	for (const struct syscall_alias *alias = syscall_aliases; alias->name; alias++) {
		if (strcasecmp(alias->alias, pattern->text) == 0)
			pattern->alias_of = alias->name;
	}

	for (size_t i = 0; i < catalog_size(); i++) {
		const struct syscall *syscall = catalog_at(i);

		if (!matches_on_any_abi(pattern, syscall))
			continue;
		if (pattern->any_abi || syscall_exists_here(syscall))
			return 0;
		if (syscall->abis)
			foreign = syscall;
	}
	if (foreign)
		return fail(
			"syscall '%s' exists on %s, but not on %s; 'augtrace list' shows those of this machine",
			foreign->name, abi_name((enum abi)__builtin_ctz(foreign->abis)),
			abi_name(ABI_NATIVE));
	return refuse_unmatched(pattern);
}

int syscall_pattern_parse(struct syscall_pattern *pattern, const char *text, bool any_abi)
{
	*pattern = (struct syscall_pattern){ .text = text, .any_abi = any_abi };
	/* As a glob, "?stat" would quietly select fstat and lstat, but not stat. */
	if (text[0] == '?' && catalog_by_name(text + 1))
		return fail(
			"'%s' is strace's spelling; leave out the ?, or write [a-z]%s for a glob",
			text, text + 1);
	return resolve(pattern);
}

int syscall_pattern_parse_search(struct syscall_pattern *pattern, const char *text)
{
	*pattern = (struct syscall_pattern){ .text = text, .is_substring = !is_glob(text) };
	return resolve(pattern);
}

bool syscall_search_finds(const char *text)
{
	struct syscall_pattern pattern = { .text = text, .is_substring = !is_glob(text) };

	for (size_t i = 0; i < catalog_size(); i++) {
		if (syscall_pattern_matches(&pattern, catalog_at(i)))
			return true;
	}
	return false;
}
