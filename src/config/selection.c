#include "config/selection.h"

#include <fnmatch.h>
#include <stdlib.h>

#include "base/memory.h"

struct selection_mark {
	bool required, included;
	/* ON_ALL, or some of its bits. */
	unsigned char excluded_abis;
};

static size_t mark_index(const struct syscall *syscall)
{
	return syscall ? syscall->index : catalog_size();
}

static struct selection_mark mark_of(const struct selection *selection,
				     const struct syscall *syscall)
{
	return selection->marks ? selection->marks[mark_index(syscall)] :
				  (struct selection_mark){ 0 };
}

static struct selection_mark *mark(struct selection *selection, const struct syscall *syscall)
{
	if (!selection->marks)
		selection->marks = must_calloc(catalog_size() + 1, sizeof(*selection->marks));
	return &selection->marks[mark_index(syscall)];
}

void selection_include(struct selection *selection, const struct syscall *syscall)
{
	mark(selection, syscall)->included = true;
}

void selection_exclude(struct selection *selection, const struct syscall *syscall)
{
	mark(selection, syscall)->excluded_abis = ON_ALL;
}

void selection_limit(struct selection *selection, const struct syscall *syscall, unsigned int abis)
{
	unsigned int possible = (syscall ? syscall->abis : ON_ALL) & ON_THIS_MACHINE;

	if (possible & ~abis)
		mark(selection, syscall)->excluded_abis = possible & abis ? ON_ALL & ~abis : ON_ALL;
}

void selection_require(struct selection *selection, const struct syscall *syscall)
{
	mark(selection, syscall)->required = true;
}

static bool has_on_any(const struct selection *selection, const struct syscall *syscall,
		       unsigned int abis)
{
	struct selection_mark said = mark_of(selection, syscall);

	return abis & ~said.excluded_abis && (said.included || !selection->narrowed);
}

bool selection_has(const struct selection *selection, const struct syscall *syscall)
{
	return has_on_any(selection, syscall, ON_ALL);
}

bool selection_has_on(const struct selection *selection, const struct syscall *syscall,
		      enum abi abi)
{
	return has_on_any(selection, syscall, abi < ABI_COUNT ? 1u << abi : ON_ALL);
}

bool selection_requires(const struct selection *selection, const struct syscall *syscall)
{
	return mark_of(selection, syscall).required;
}

bool selection_excludes(const struct selection *selection, const struct syscall *syscall)
{
	return mark_of(selection, syscall).excluded_abis == ON_ALL;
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

bool selection_has_operation(const struct selection *selection, const char *name)
{
	name = name ?: "io_uring:";
	return (!selection->narrowed || any_matches(&selection->operations, name)) &&
	       !any_matches(&selection->excluded_operations, name);
}

void selection_free(struct selection *selection)
{
	word_list_free(&selection->operations);
	word_list_free(&selection->excluded_operations);
	word_list_free(&selection->augmenters);
	word_list_free(&selection->tracepoints);
	word_list_free(&selection->excluded_tracepoints);
	free(selection->marks);
	*selection = (struct selection){ 0 };
}
