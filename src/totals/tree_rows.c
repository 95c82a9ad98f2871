#include "totals/tree_rows.h"

#include <inttypes.h>
#include <stdio.h>

#include "value_list.h"

#define INDENTS_MAX 32
#define ENDING_TEXT_SIZE 64

static bool needs_quotes(struct view word)
{
	return !word.size || memchr(word.data, ' ', word.size);
}

/* `value` is the depth. The comm and the argv come next. */
static char *cell_command(struct renderer *renderer, char *at, const struct value *value)
{
	const struct value *comm = value_next(value), *argv = value_next(comm);
	size_t indent = 2 * (value->number < INDENTS_MAX ? value->number : INDENTS_MAX);

	at = (char *)memset(at, ' ', indent) + indent;
	if (value->number > INDENTS_MAX)
		at += sprintf(at, "(depth %" PRIu64 ") ", value->number);
	if (!value_first(argv))
		return stpcpy(cell_bare(renderer, stpcpy(at, "["), comm), "]");
	for (const struct value *word = value_first(argv); word; word = value_next(word)) {
		const char *quote = needs_quotes(word->text) ? "\"" : "";

		at = stpcpy(stpcpy(cell_bare(renderer, stpcpy(at, quote), word), quote), " ");
	}
	return argv->marks & MARK_CUT ? stpcpy(at, "...") : at - 1;
}

const struct column tree_columns[] = {
	{ "pid", "pid", 7, NULL },
	{ "ts", "start", 7, cell_duration },
	{ "dur", "time", 7, cell_duration },
	{ "ending", "end", -9, NULL },
	{ "depth", "command", 0, cell_command },
	{ 0 },
};

static void add_command(struct page *page, const struct run *run)
{
	const char *word = run->command, *end;

	if (!word) {
		row_add(page, "argv", VALUE_UNKNOWN);
		return;
	}
	end = word + run->command_size;
	row_add(page, "argv", VALUE_ARRAY)->marks = run->is_cut ? MARK_CUT : 0;
	while ((word += strlen(word) + 1) < end)
		row_string(page, NULL, text_view(word), 0);
	row_close(page);
	row_string(page, "path", text_view(run->command), 0);
}

/* Its exit may have been lost, or left out of a recording. */
static bool is_end_unknown(const struct page *page, const struct run *run)
{
	return run->ending == STILL_RUNNING &&
	       (page->caveats.is_filtered || page->caveats.lost_events);
}

/* `text` must last until the row's end. */
static void add_ending(struct page *page, const struct run *run, char *text)
{
	static const char *const names[] = { [STILL_RUNNING] = "running",
					     [REPLACED] = "replaced",
					     [EXITED] = "exited",
					     [KILLED] = "killed",
					     [ENDED_SOMEHOW] = "exited" };
	const char *end = run->dumped_core ? "dumped" : names[run->ending];

	if (is_end_unknown(page, run)) {
		row_add(page, "end", VALUE_UNKNOWN);
		end = "?";
	} else {
		row_word(page, "end", end);
	}
	if (run->ending == EXITED) {
		row_number(page, "status", run->status);
		sprintf(text, "exit %u", run->status);
	} else if (run->ending == KILLED) {
		snprintf(text, ENDING_TEXT_SIZE, "SIG%s", run->signal);
		row_word(page, "signal", text);
	} else if (run->ending == ENDED_SOMEHOW) {
		row_add(page, "status", VALUE_UNKNOWN);
		sprintf(text, "exit ?");
	} else {
		sprintf(text, "%s", end);
	}
	if (!page->is_json)
		row_word(page, "ending", text);
}

void write_run(struct page *page, const struct run *run, u64 depth)
{
	u64 began = since_start(page->renderer, run->began);
	u64 ended = run->ending ? since_start(page->renderer, run->ended) : page->until;
	bool is_timed = run->began && !is_end_unknown(page, run);
	char ending[ENDING_TEXT_SIZE];

	row_begin(page);
	row_number(page, "pid", run->task.pid);
	row_add(page, "ppid", run->parent ? VALUE_UNSIGNED : VALUE_UNKNOWN)->number =
		run->parent_pid;
	row_add(page, "ts", run->began ? VALUE_UNSIGNED : VALUE_UNKNOWN)->number = began;
	row_add(page, "dur", is_timed ? VALUE_UNSIGNED : VALUE_UNKNOWN)->number =
		ended > began ? ended - began : 0;
	row_number(page, "depth", depth);
	row_string(page, "comm", comm_of(&run->task), 0);
	add_command(page, run);
	add_ending(page, run, ending);
	row_end(page);
}
