#include "describe/kallsyms.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* The list has no sizes. Beyond this lies code that came later, such as a new module. */
#define FUNCTION_SIZE_MAX (128 * 1024)

/* These mark places, and share their addresses with the functions there. */
static bool is_marker(const char *name)
{
	return !strncmp(name, "__pfx_", strlen("__pfx_")) ||
	       (*name == '_' && (strstr(name, "_text_start") || strstr(name, "_text_end")));
}

/* A line is "ADDRESS TYPE NAME", and for a module a tab and "[MODULE]". */
static bool parse_line(char *line, struct kernel_symbol *symbol)
{
	char *rest;

	symbol->address = strtoull(line, &rest, 16);
	if (!symbol->address || strnlen(rest, 3) < 3 || !strchr("tTwW", rest[1]))
		return false;
	rest += 3;
	symbol->name = strsep(&rest, "\t");
	symbol->module = "";
	if (rest && *rest++ == '[')
		symbol->module = strsep(&rest, "]");
	return !is_marker(symbol->name);
}

/* Of several names for one function, the last in the list wins. */
static int compare_symbols(const void *left, const void *right)
{
	const struct kernel_symbol *a = left, *b = right;

	if (a->address != b->address)
		return a->address < b->address ? -1 : 1;
	return a->name < b->name ? -1 : 1;
}

void kallsyms_parse(struct kallsyms *table, char *text)
{
	size_t capacity = 0;

	*table = (struct kallsyms){ .text = text };
	for (char *line; (line = strsep(&text, "\n"));) {
		table->symbols =
			must_grow(table->symbols, table->count, &capacity, sizeof(*table->symbols));
		table->count += parse_line(line, &table->symbols[table->count]);
	}
	if (table->count)
		qsort(table->symbols, table->count, sizeof(*table->symbols), compare_symbols);
}

void kallsyms_clear(struct kallsyms *table)
{
	free(table->text);
	free(table->symbols);
	*table = (struct kallsyms){ 0 };
}

const struct kernel_symbol *kallsyms_find(const struct kallsyms *table, u64 address)
{
	size_t low = 0, high = table->count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (table->symbols[middle].address <= address)
			low = middle + 1;
		else
			high = middle;
	}
	if (!low || address - table->symbols[low - 1].address >= FUNCTION_SIZE_MAX)
		return NULL;
	return &table->symbols[low - 1];
}
