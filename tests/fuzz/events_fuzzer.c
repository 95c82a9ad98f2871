/*
 * The parser of -e, which only parses: nothing here starts a trace. Each line of the input is one
 * list, and is parsed for a command, for a replay, and as the calls of a trigger.
 */
#include <stdlib.h>

#include "base/memory.h"
#include "cli/options.h"
#include "harness.h"

#define LISTS_MAX 4

static void check_selection(const struct selection *selection)
{
	bool selects = selection->augmenters.count || selection->tracepoints.count ||
		       selection_has(selection, NULL);

	for (size_t i = 0; i < catalog_size(); i++) {
		bool has = selection_has(selection, catalog_at(i));

		require(!has || !selection_excludes(selection, catalog_at(i)), "exclusions win");
		selects |= has;
	}
	require(selects, "lists that are accepted select something");
	selection_has_tracepoint(selection, "sched:sched_switch");
}

static void parse(char **lists, char *option, char *last_but_one, char *last)
{
	char *words[2 * LISTS_MAX + 4] = { "augtrace" };
	struct options options;
	int count = 1, err;

	for (; *lists; lists++) {
		words[count++] = option;
		words[count++] = *lists;
	}
	words[count++] = last_but_one;
	words[count++] = last;
	err = options_parse(&options, count, words);
	require(check_messages() == (err ? 1 : 0), "a refusal takes one line, and a success none");
	if (err)
		return;
	check_selection(&options.selection);
	options_free(&options);
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	char *text = memcpy(must_calloc(1, size + 1), data, size), *rest = text;
	char *lists[LISTS_MAX + 1] = { 0 };

	for (int i = 0; rest && i < LISTS_MAX; i++)
		lists[i] = strsep(&rest, i + 1 < LISTS_MAX ? "\n" : "");
	parse(lists, "-e", "--", "true");
	parse(lists, "-e", "-i", "input");
	parse(lists, "--trigger", "-i", "input");
	free(text);
	return 0;
}
