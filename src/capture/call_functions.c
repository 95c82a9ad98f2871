/*
 * The hooks choose calls by their numbers, so one function too many costs only time. Hence a
 * function whose name fits no known call is hooked too.
 */
#include "capture/call_functions.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/table.h"
#include "catalog.h"
#include "names.h"

/* How the functions in the kernel's tables of calls are named. */
static const char *const wrappers[] = { "__x64_sys_", "__ia32_sys_", "__ia32_compat_sys_",
					"__arm64_sys_", "__arm64_compat_sys_" };
/* A wrapper calls one of these. For a call without arguments they are one function. */
static const char *const bodies[] = { "__do_sys_", "__do_compat_sys_" };

static const char *after_any(const char *name, const char *const *prefixes, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (!strncmp(name, prefixes[i], strlen(prefixes[i])))
			return name + strlen(prefixes[i]);
	return NULL;
}

/* What a wrapper's name has in common with its body's. */
static struct view body_key(const char *function)
{
	return text_view(strstr(function, "compat_sys_") ?: strstr(function, "sys_"));
}

static bool is_selected(const struct plans *plans, const struct syscall *syscall)
{
	for (enum abi abi = ABI_NATIVE; abi <= ABI_COMPAT; abi++) {
		s32 number = syscall_number(syscall, abi);

		if (number >= 0 && plans->table[plan_index(abi, number)].flags & PLAN_SELECTED)
			return true;
	}
	return false;
}

static bool is_needed(const char *function, const struct plans *plans)
{
	bool is_known = false;

	for (size_t i = 0; i < catalog_size(); i++) {
		if (!function_may_serve(function, catalog_at(i)->name))
			continue;
		if (is_selected(plans, catalog_at(i)))
			return true;
		is_known = true;
	}
	return !is_known;
}

static void add(struct hooked_functions *chosen, unsigned long address)
{
	chosen->addresses =
		must_reallocarray(chosen->addresses, chosen->count + 1, sizeof(address));
	chosen->addresses[chosen->count++] = address;
}

struct hooked_functions call_functions_choose(char *list, const struct plans *plans)
{
	struct table wrapped = { .value_size = sizeof(bool) };
	struct hooked_functions chosen = { 0 };
	char *again = must_strdup(list), *rest = again;

	for (char *line; (line = strsep(&list, "\n"));) {
		unsigned long address = strtoul(strsep(&line, " "), NULL, 16);
		const char *name = line ? after_any(line, wrappers, ARRAY_SIZE(wrappers)) : NULL;

		/* The compiler names the pieces that it splits off with a dot. */
		if (!name || strchr(name, '.'))
			continue;
		table_get(&wrapped, body_key(line));
		if (is_needed(name, plans))
			add(&chosen, address);
	}
	for (char *line; (line = strsep(&rest, "\n"));) {
		unsigned long address = strtoul(strsep(&line, " "), NULL, 16);
		const char *name = line ? after_any(line, bodies, ARRAY_SIZE(bodies)) : NULL;

		if (name && !strchr(name, '.') && !table_find(&wrapped, body_key(line)) &&
		    is_needed(name, plans))
			add(&chosen, address);
	}
	table_clear(&wrapped);
	free(again);
	return chosen;
}
