#include "catalog.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/message.h"
#include "numbers.h"
#include "plan.h"
#include "row.h"

/* The linker's bounds for the section that ROW() fills. */
extern const struct row *const first_row[] __asm__("__start_syscall_rows");
extern const struct row *const rows_end[] __asm__("__stop_syscall_rows");

static const struct syscall_numbers *const numbers[ABI_COUNT] = { &x86_64_numbers, &i386_numbers,
								  &arm64_numbers, &arm_numbers };

static struct syscall *syscalls;
static size_t syscall_count;
static const struct syscall *by_number[ABI_COUNT][PLANS_PER_ABI];

static int compare_names(const void *a, const void *b)
{
	return strcmp(((const struct syscall *)a)->name, ((const struct syscall *)b)->name);
}

static struct syscall *find(const char *name)
{
	return bsearch(&(struct syscall){ .name = name }, syscalls, syscall_count,
		       sizeof(*syscalls), compare_names);
}

static void collect_names(void)
{
	size_t total = 0;

	for (int abi = 0; abi < ABI_COUNT; abi++)
		total += numbers[abi]->count;
	syscalls = must_calloc(total, sizeof(*syscalls));
	total = 0;
	for (int abi = 0; abi < ABI_COUNT; abi++)
		for (size_t i = 0; i < numbers[abi]->count; i++)
			syscalls[total++].name = numbers[abi]->list[i].name;
	qsort(syscalls, total, sizeof(*syscalls), compare_names);
	for (size_t i = 0; i < total; i++)
		if (!i || compare_names(&syscalls[i], &syscalls[syscall_count - 1]))
			syscalls[syscall_count++].name = syscalls[i].name;
	for (size_t i = 0; i < syscall_count; i++)
		syscalls[i].index = i;
}

static void admit_subcalls(const struct row *row)
{
	unsigned int abis = find(row->name)->abis & row->abis;

	for (const struct subcall *subcall = row->subcalls; subcall && subcall->name; subcall++)
		find(subcall->name)->abis |= abis;
}

static void file_row(const struct row *row)
{
	struct syscall *syscall = find(row->name);

	for (int abi = 0; abi < ABI_COUNT; abi++) {
		const struct row *rival = syscall->rows[abi];

		if (syscall->abis & row->abis & 1u << abi &&
		    (!rival || __builtin_popcount(row->abis) < __builtin_popcount(rival->abis)))
			syscall->rows[abi] = row;
	}
}

static void forget_number(struct syscall *syscall)
{
	syscall->abis = 0;
	for (int abi = 0; abi < ABI_COUNT; abi++)
		for (size_t i = 0; i < PLANS_PER_ABI; i++)
			if (by_number[abi][i] == syscall)
				by_number[abi][i] = NULL;
}

static void hide(char *item)
{
	const char *name = strsep(&item, ":");
	struct syscall *syscall = find(name);
	const struct row *row = syscall ? syscall->rows[ABI_NATIVE] : NULL;

	if (!syscall || (item && strcmp(item, "number") != 0)) {
		warn_user(
			"AUGTRACE_HIDE cannot hide '%s%s%s'; give it NAME or NAME:number of a syscall",
			name, item ? ":" : "", item ?: "");
	} else if (row && row->hook_flags) {
		warn_user(
			"AUGTRACE_HIDE cannot hide %s, whose row tells the hooks how to follow a task",
			name);
	} else {
		memset(syscall->rows, 0, sizeof(syscall->rows));
		if (item)
			forget_number(syscall);
	}
}

/* Makes known calls take the path of those that are newer than our tables. */
static void hide_all(const char *list)
{
	char *copy = must_strdup(list);

	for (char *rest = copy, *item; (item = strsep(&rest, ","));)
		if (*item)
			hide(item);
	free(copy);
}

void catalog_init(void)
{
	if (syscalls)
		return;
	collect_names();
	for (int abi = 0; abi < ABI_COUNT; abi++) {
		for (size_t i = 0; i < numbers[abi]->count; i++) {
			const struct syscall_number *entry = &numbers[abi]->list[i];
			struct syscall *syscall = find(entry->name);

			syscall->abis |= 1u << abi;
			by_number[abi][plan_index(ABI_NATIVE, entry->number)] = syscall;
		}
	}
	for (const struct row *const *row = first_row; row != rows_end; row++) {
		if (!find((*row)->name)) {
			fprintf(stderr, "the row for '%s' names no syscall\n", (*row)->name);
			abort();
		}
		admit_subcalls(*row);
	}
	for (const struct row *const *row = first_row; row != rows_end; row++)
		file_row(*row);
	hide_all(secure_getenv("AUGTRACE_HIDE") ?: "");
}

size_t catalog_size(void)
{
	return syscall_count;
}

const struct syscall *catalog_at(size_t index)
{
	return &syscalls[index];
}

const struct syscall *catalog_by_name(const char *name)
{
	return find(name);
}

const struct syscall *catalog_by_number(enum abi abi, int32_t number)
{
	return by_number[abi][plan_index(ABI_NATIVE, number)];
}

const struct syscall *catalog_by_tracepoint(const char *name)
{
	for (const struct syscall_alias *alias = syscall_aliases; alias->name; alias++)
		if (!strcmp(alias->alias, name))
			return find(alias->name);
	return find(name);
}

int32_t syscall_number(const struct syscall *syscall, enum abi abi)
{
	for (size_t i = 0; i < numbers[abi]->count; i++)
		if (catalog_by_number(abi, (int32_t)numbers[abi]->list[i].number) == syscall)
			return (int32_t)numbers[abi]->list[i].number;
	return -1;
}
