#include "cli/event_lists.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/among.h"
#include "base/memory.h"
#include "base/message.h"
#include "cli/strace_spellings.h"
#include "cli/syscall_pattern.h"
#include "operation_rows.h"

#define TRACE_PREFIX "trace="

/* What a prefix has said of the rest of its list. */
struct list_state {
	bool excluding, after_trace_prefix;
};

static void mark(struct selection *selection, const struct syscall *syscall, bool exclude)
{
	if (exclude)
		selection_exclude(selection, syscall);
	else
		selection_include(selection, syscall);
}

static int add_augmenter(struct selection *selection, const char *item, bool exclude)
{
	if (exclude)
		return fail(
			"cannot exclude the augmenter '%s'; leave it out, or put it before the !",
			item);
	word_list_add(&selection->augmenters, item);
	return 0;
}

static bool names_operation(const char *item)
{
	for (u32 opcode = 0; opcode < OPCODES; opcode++)
		if (!fnmatch(item, operation_by_opcode(opcode)->name ?: "",
			     FNM_NOESCAPE | FNM_CASEFOLD))
			return !strncasecmp(item, OPERATION_PREFIX, strlen(OPERATION_PREFIX));
	return false;
}

/* The kernel's own tracepoints have the same prefix. These have words in common with operations. */
static bool names_ring_tracepoint(const char *item)
{
	const char *const *name =
		WORDS_OF("io_uring:io_uring_link", "io_uring:io_uring_poll_arm",
			 "io_uring:io_uring_short_write", "io_uring:io_uring_complete",
			 "io_uring:io_uring_file_get", "io_uring:io_uring_cqring_wait");

	while (*name && fnmatch(item, *name, FNM_NOESCAPE | FNM_CASEFOLD) != 0)
		name++;
	return *name;
}

static int add_tracepoint(struct selection *selection, const char *item, bool exclude)
{
	const char *colon = strchr(item, ':');

	if (colon == item || !colon[1])
		return fail(
			"tracepoint '%s' is incomplete; write SYSTEM:EVENT, such as sched:sched_switch or 'irq:*'",
			item);
	if (names_operation(item)) {
		word_list_add(exclude ? &selection->excluded_operations : &selection->operations,
			      item);
		if (!names_ring_tracepoint(item))
			return 0;
	}
	word_list_add(exclude ? &selection->excluded_tracepoints : &selection->tracepoints, item);
	return 0;
}

static int add_syscalls(struct selection *selection, const char *item, bool exclude)
{
	struct syscall_pattern pattern;

	if (strcasecmp(item, "none") == 0)
		return 0;
	if (strcasecmp(item, "all") == 0 || strcmp(item, "*") == 0) {
		for (size_t i = 0; i < catalog_size(); i++)
			mark(selection, catalog_at(i), exclude);
		mark(selection, NULL, exclude);
		word_list_add(exclude ? &selection->excluded_operations : &selection->operations,
			      "*");
		return 0;
	}

	if (syscall_pattern_parse(&pattern, item, selection->any_abi))
		return -1;
	for (size_t i = 0; i < catalog_size(); i++) {
		if (syscall_pattern_matches(&pattern, catalog_at(i)))
			mark(selection, catalog_at(i), exclude);
	}
	return 0;
}

static int add_item(struct selection *selection, const char *item, struct list_state state)
{
	if (!state.excluding)
		selection->narrowed = true;

	if (fnmatch("*.[co]", item, FNM_CASEFOLD) == 0)
		return add_augmenter(selection, item, state.excluding);
	if (refuse_strace_qualifier(item))
		return -1;
	if (strchr(item, ':'))
		return add_tracepoint(selection, item, state.excluding);
	/* "signal" and "ipc" are 32-bit calls too, which would quietly give an empty trace. */
	if (state.after_trace_prefix && is_bare_strace_class(item))
		return fail("'trace=%s' is strace's spelling; use -e %%%s", item, item);
	return add_syscalls(selection, item, state.excluding);
}

/* Cuts the prefixes and the surrounding space off an item. */
static char *strip_item(char *item, struct list_state *state)
{
	char *end = item + strlen(item);

	while (end > item && isspace((unsigned char)end[-1]))
		*--end = '\0';
	for (;;) {
		if (isspace((unsigned char)*item)) {
			item++;
		} else if (*item == '!') {
			state->excluding = true;
			item++;
		} else if (strncasecmp(item, TRACE_PREFIX, strlen(TRACE_PREFIX)) == 0) {
			state->after_trace_prefix = true;
			item += strlen(TRACE_PREFIX);
		} else {
			return item;
		}
	}
}

int selection_add(struct selection *selection, const char *list)
{
	char *copy = must_strdup(list), *rest = copy;
	struct list_state state = { 0 };
	bool empty = true;
	int err = 0;

	while (rest && !err) {
		const char *item = strip_item(strsep(&rest, ","), &state);

		if (*item) {
			empty = false;
			err = add_item(selection, item, state);
		}
	}
	free(copy);
	if (empty)
		return fail(
			"-e '%s' names nothing; give it names, globs or classes, such as open*,%%net",
			list);
	return err;
}

int selection_check(const struct selection *selection)
{
	if (selection->augmenters.count || selection->tracepoints.count ||
	    selection->operations.count || selection_has(selection, NULL))
		return 0;
	for (size_t i = 0; i < catalog_size(); i++) {
		if (selection_has(selection, catalog_at(i)))
			return 0;
	}
	return fail("-e leaves nothing to trace; select a call that no ! excludes");
}
