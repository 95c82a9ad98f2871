#include "config/selection.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/message.h"
#include "cli/habits.h"
#include "cli/syscall_pattern.h"
#include "names.h"

#define TRACE_PREFIX "trace="

struct selection_mark {
	bool required;
	bool included, excluded;
};

/* What a prefix has said of the rest of its list. */
struct list_state {
	bool excluding, after_trace_prefix;
};

static size_t mark_index(const struct syscall *syscall)
{
	return syscall ? syscall->index : catalog_size();
}

static void mark(struct selection *selection, const struct syscall *syscall, bool exclude)
{
	if (!selection->marks)
		selection->marks = must_calloc(catalog_size() + 1, sizeof(*selection->marks));
	if (exclude)
		selection->marks[mark_index(syscall)].excluded = true;
	else
		selection->marks[mark_index(syscall)].included = true;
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

static int add_tracepoint(struct selection *selection, const char *item, bool exclude)
{
	const char *colon = strchr(item, ':');

	if (colon == item || !colon[1])
		return fail(
			"tracepoint '%s' is incomplete; write SYSTEM:EVENT, such as sched:sched_switch or 'irq:*'",
			item);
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

/* "signal" and "ipc" are 32-bit calls too, which would quietly give an empty trace. */
static bool is_bare_strace_class(const char *item)
{
	static const char *const classes[] = { "file",	 "desc",   "network", "process",
					       "signal", "memory", "ipc" };

	for (size_t i = 0; i < ARRAY_SIZE(classes); i++) {
		if (strcasecmp(item, classes[i]) == 0)
			return true;
	}
	return false;
}

static int add_item(struct selection *selection, const char *item, struct list_state state)
{
	if (!state.excluding)
		selection->narrowed = true;

	if (fnmatch("*.[co]", item, 0) == 0)
		return add_augmenter(selection, item, state.excluding);
	if (refuse_qualifier_habit(item))
		return -1;
	if (strchr(item, ':'))
		return add_tracepoint(selection, item, state.excluding);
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
	    selection_has(selection, NULL))
		return 0;
	for (size_t i = 0; i < catalog_size(); i++) {
		if (selection_has(selection, catalog_at(i)))
			return 0;
	}
	return fail("-e leaves nothing to trace; select a call that no ! excludes");
}

void selection_include(struct selection *selection, const struct syscall *syscall)
{
	mark(selection, syscall, false);
}

bool selection_has(const struct selection *selection, const struct syscall *syscall)
{
	struct selection_mark said = { 0 };

	if (selection->marks)
		said = selection->marks[mark_index(syscall)];
	return !said.excluded && (said.included || !selection->narrowed);
}

static bool any_matches(const struct word_list *globs, const char *name)
{
	for (size_t i = 0; i < globs->count; i++)
		if (!fnmatch(globs->words[i], name, FNM_NOESCAPE | FNM_CASEFOLD))
			return true;
	return false;
}

bool selection_has_tracepoint(const struct selection *selection, const char *name)
{
	return (!selection->narrowed || any_matches(&selection->tracepoints, name)) &&
	       !any_matches(&selection->excluded_tracepoints, name);
}

void selection_require(struct selection *selection, const struct syscall *syscall)
{
	if (!selection->marks)
		selection->marks = must_calloc(catalog_size() + 1, sizeof(*selection->marks));
	selection->marks[mark_index(syscall)].required = true;
}

bool selection_requires(const struct selection *selection, const struct syscall *syscall)
{
	return selection->marks && selection->marks[mark_index(syscall)].required;
}

bool selection_excludes(const struct selection *selection, const struct syscall *syscall)
{
	return selection->marks && selection->marks[mark_index(syscall)].excluded;
}

void selection_free(struct selection *selection)
{
	word_list_free(&selection->augmenters);
	word_list_free(&selection->tracepoints);
	word_list_free(&selection->excluded_tracepoints);
	free(selection->marks);
	*selection = (struct selection){ 0 };
}
