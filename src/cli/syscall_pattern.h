/* One name, glob or class, and the syscalls of this machine that it stands for. */
#ifndef AUGTRACE_CLI_SYSCALL_PATTERN_H
#define AUGTRACE_CLI_SYSCALL_PATTERN_H

#include <stdbool.h>

#include "catalog.h"
#include "cli/classes.h"

struct syscall_pattern {
	const char *text;
	/* NULL unless the text names a class. */
	const struct class_name *class;
	/* The call that the text is another name for, or NULL. */
	const char *alias_of;
	bool is_substring, any_abi;
};

/* Borrows `text`. Returns 0, or -1 after one line if it stands for no call of this machine, or
 * with `any_abi` of any. */
int syscall_pattern_parse(struct syscall_pattern *pattern, const char *text, bool any_abi);

/* The same, but a plain word stands for every name that contains it. */
int syscall_pattern_parse_search(struct syscall_pattern *pattern, const char *text);

/* Whether a search for a word or a glob has results. It prints nothing. */
bool syscall_search_finds(const char *text);

bool syscall_pattern_matches(const struct syscall_pattern *pattern, const struct syscall *syscall);

#endif
