#include "unwind/sources.h"

#include <dwarf.h>
#include <elfutils/libdwelf.h>
#include <stdlib.h>

#include "base/memory.h"

/* Of namespaces, classes, functions and blocks. */
#define NESTING_MAX 64

struct unit_range {
	u64 start, end;
	Dwarf_Off unit;
};

struct sources {
	Dwarf *dwarf;
	/* What dwz has moved to a file that several objects share. */
	Dwarf *shared;
	/* libdw's own look-up needs .debug_aranges, which clang leaves out. */
	struct unit_range *ranges;
	size_t count, capacity;
};

/* Left to itself, libdw exits with 1 when it runs out of memory, as if the command had. */
static Dwarf *dwarf_of(Elf *elf)
{
	Dwarf *dwarf = elf ? dwarf_begin_elf(elf, DWARF_C_READ, NULL) : NULL;

	if (dwarf)
		dwarf_new_oom_handler(dwarf, out_of_memory);
	return dwarf;
}

/* Returns false if it is missing. libdw would then open whatever is at the path that is named. */
static bool read_shared(struct sources *sources, Elf *shared)
{
	const char *path;
	const void *id;

	if (!dwelf_dwarf_gnu_debugaltlink(sources->dwarf, &path, &id))
		return true;
	sources->shared = dwarf_of(shared);
	dwarf_setalt(sources->dwarf, sources->shared);
	return sources->shared;
}

static void add_ranges(struct sources *sources, Dwarf_Die *unit)
{
	Dwarf_Addr base, start, end;

	for (ptrdiff_t at = 0; (at = dwarf_ranges(unit, at, &base, &start, &end)) > 0;) {
		/* The linker leaves the code that it has discarded at 0. */
		if (!start || start >= end)
			continue;
		sources->ranges = must_grow(sources->ranges, sources->count, &sources->capacity,
					    sizeof(struct unit_range));
		sources->ranges[sources->count++] =
			(struct unit_range){ start, end, dwarf_dieoffset(unit) };
	}
}

struct sources *sources_read(Elf *elf, Elf *shared)
{
	Dwarf *dwarf = dwarf_of(elf);
	struct sources *sources;
	Dwarf_Die unit;

	if (!dwarf)
		return NULL;
	sources = must_calloc(1, sizeof(*sources));
	sources->dwarf = dwarf;
	if (!read_shared(sources, shared))
		return sources;
	for (Dwarf_CU *at = NULL; !dwarf_get_units(dwarf, at, &at, NULL, NULL, &unit, NULL);)
		if (unit.addr)
			add_ranges(sources, &unit);
	return sources;
}

void sources_free(struct sources *sources)
{
	if (!sources)
		return;
	dwarf_end(sources->dwarf);
	dwarf_end(sources->shared);
	free(sources->ranges);
	free(sources);
}

Dwarf_CFI *sources_debug_frame(struct sources *sources)
{
	return dwarf_getcfi(sources->dwarf);
}

static bool find_unit(struct sources *sources, u64 address, Dwarf_Die *unit)
{
	for (size_t i = 0; i < sources->count; i++)
		if (address >= sources->ranges[i].start && address < sources->ranges[i].end)
			return dwarf_offdie(sources->dwarf, sources->ranges[i].unit, unit);
	return false;
}

static u32 number_of(Dwarf_Die *entry, unsigned int name)
{
	Dwarf_Attribute attribute;
	Dwarf_Word number;

	return dwarf_formudata(dwarf_attr(entry, name, &attribute), &number) ? 0 : (u32)number;
}

static const char *name_of(Dwarf_Die *function)
{
	Dwarf_Attribute attribute;

	return dwarf_formstring(dwarf_attr_integrate(function, DW_AT_name, &attribute));
}

struct inline_search {
	u64 address;
	Dwarf_Files *files;
	struct position *positions;
	size_t count;
};

/* The position so far lies in this function, which was called at the next one. */
static void add_inlined(struct inline_search *search, Dwarf_Die *function)
{
	struct position *inner = &search->positions[search->count - 1];

	if (search->count < POSITIONS_MAX) {
		inner->function = name_of(function);
		search->count++;
	}
	search->positions[search->count - 1] = (struct position){
		.file = dwarf_filesrc(search->files, number_of(function, DW_AT_call_file), NULL,
				      NULL),
		.line = number_of(function, DW_AT_call_line),
	};
}

static bool may_hold_functions(int tag)
{
	return tag == DW_TAG_namespace || tag == DW_TAG_module || tag == DW_TAG_class_type ||
	       tag == DW_TAG_structure_type;
}

/* Returns whether a child of `scope` has the address. */
static bool find_inlined(struct inline_search *search, Dwarf_Die *scope, int nesting)
{
	Dwarf_Die child;

	if (nesting == NESTING_MAX || dwarf_child(scope, &child))
		return false;
	do {
		int tag = dwarf_tag(&child);

		if (dwarf_haspc(&child, search->address) > 0) {
			find_inlined(search, &child, nesting + 1);
			if (tag == DW_TAG_inlined_subroutine)
				add_inlined(search, &child);
			return true;
		}
		if (may_hold_functions(tag) && find_inlined(search, &child, nesting + 1))
			return true;
	} while (!dwarf_siblingof(&child, &child));
	return false;
}

size_t sources_find(struct sources *sources, u64 address, struct position *positions)
{
	struct inline_search search = { .address = address, .positions = positions, .count = 1 };
	Dwarf_Line *line;
	Dwarf_Die unit;
	int number;

	if (!find_unit(sources, address, &unit))
		return 1;
	line = dwarf_getsrc_die(&unit, address);
	if (line && !dwarf_lineno(line, &number))
		positions[0] = (struct position){ .file = dwarf_linesrc(line, NULL, NULL),
						  .line = (u32)number };
	if (!dwarf_getsrcfiles(&unit, &search.files, NULL))
		find_inlined(&search, &unit, 0);
	return search.count;
}
