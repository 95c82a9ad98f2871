/*
 * The parsers of the command line, which only parse: nothing here starts a trace. Each line of the
 * input is one list, and is parsed for a command, for a replay, as the calls of a trigger, as fds,
 * and as the value of strace's -e. Then the input's words are a command line of either kind.
 */
#include <stdlib.h>

#include "base/memory.h"
#include "cli/command_line.h"
#include "cli/options.h"
#include "harness.h"

#define LISTS_MAX 4
#define WORDS_MAX 16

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

/* regcomp() takes exponential time for repeats of repeats, and regexec() for back references. */
static bool may_be_slow_expression(const char *text)
{
	const char *repeat = strchr(text, '+');

	return strchr(text, '/') && (strpbrk(text, "{\\") || repeat != strrchr(text, '+'));
}

static void parse_words(char **words, int count)
{
	struct options options;
	int status = command_line_parse(&options, count, words);
	size_t lines = check_messages();

	require(!status || lines == 1, "a refusal takes one line");
	if (status)
		return;
	for (size_t i = 0; i < catalog_size(); i++)
		require(selection_has(&options.selection, catalog_at(i)) ||
				!selection_has_on(&options.selection, catalog_at(i), ABI_NATIVE),
			"what one ABI selects is selected");
	options_free(&options);
}

static void parse_as_line(const char *line, char *name)
{
	char *copy = must_strdup(line), *rest = copy, *words[WORDS_MAX + 1] = { name };
	int count = 1;

	while (rest && count < WORDS_MAX)
		words[count++] = strsep(&rest, " ");
	parse_words(words, count);
	free(copy);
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
	parse(lists, "--fd", "-i", "input");
	if (!may_be_slow_expression(text)) {
		parse_words((char *[]){ "strace", "-e", text, "true", NULL }, 4);
		parse_as_line(text, "strace");
		parse_as_line(text, "augtrace");
	}
	free(text);
	return 0;
}
