/* --report tree: what ran what, with its arguments, its time and how it ended. */
#include <stdlib.h>
#include <sys/wait.h>

#include "base/memory.h"
#include "value_list.h"
#include "decoder.h"
#include "totals/report.h"
#include "totals/tree_rows.h"

#define COMMAND_BYTES_MAX 4096

struct tree {
	struct report report;
	/* The second has the serial number of the latest run of each pid. */
	struct table runs, latest;
	u64 serials;
};

static void release_run(void *value)
{
	struct run *run = value;

	*run->bytes -= run->command_size;
	free(run->command);
}

static void open_tree(struct report *report)
{
	struct tree *tree = (struct tree *)report;

	tree->runs = (struct table){ sizeof(struct run), release_run, .bytes = &report->bytes };
	tree->latest = (struct table){ sizeof(u64), .bytes = &report->bytes };
}

static void close_tree(struct report *report)
{
	table_clear(&((struct tree *)report)->runs);
	table_clear(&((struct tree *)report)->latest);
}

static struct run *run_numbered(const struct tree *tree, u64 serial)
{
	return table_find(&tree->runs, KEY_OF(serial));
}

static struct run *latest_run(const struct tree *tree, u32 pid)
{
	const u64 *serial = table_find(&tree->latest, KEY_OF(pid));

	return serial ? run_numbered(tree, *serial) : NULL;
}

/* NULL if there is no room. */
static struct run *add_run(struct tree *tree, const struct record_task *task, u64 began)
{
	u64 serial = ++tree->serials;
	struct run *run = report_get(&tree->report, &tree->runs, KEY_OF(serial));

	if (!run)
		return NULL;
	*run = (struct run){ .serial = serial,
			     .born = began,
			     .began = began,
			     .task = *task,
			     .bytes = &tree->report.bytes };
	*(u64 *)table_get(&tree->latest, KEY_OF(task->pid)) = serial;
	return run;
}

static void take_birth(struct tree *tree, const struct record_birth *birth)
{
	struct run *parent =
		latest_run(tree, birth->parent.pid) ?: add_run(tree, &birth->parent, 0);
	struct run *run;

	/* A child tells of its birth when it first runs, and its parent may have gone on since. */
	while (parent && parent->began > birth->forked && run_numbered(tree, parent->previous))
		parent = run_numbered(tree, parent->previous);
	run = add_run(tree, &birth->task, birth->forked);
	if (!run || !parent)
		return;
	run->parent = parent->serial;
	run->parent_pid = parent->task.pid;
	parent->has_children = true;
}

/* Returns false unless the whole of it was known, and found room. */
static bool append_string(char *command, size_t *size, const struct value *string)
{
	size_t room = COMMAND_BYTES_MAX - *size, length;

	if (!string || string->kind != VALUE_STRING || !room)
		return false;
	length = strnlen((const char *)string->text.data,
			 string->text.size < room ? string->text.size : room - 1);
	*(char *)mempcpy(command + *size, string->text.data, length) = '\0';
	*size += length + 1;
	return length == string->text.size && !(string->marks & MARK_CUT);
}

static void keep_command(struct run *run, const struct effect *effect)
{
	const struct value *argv = effect->other;
	char command[COMMAND_BYTES_MAX];
	size_t size = 0;

	append_string(command, &size, effect->path);
	if (!size)
		command[size++] = '\0';
	run->is_cut = !argv || argv->marks & MARK_CUT ||
		      (argv->kind != VALUE_ARRAY && argv->kind != VALUE_NULL);
	for (const struct value *word = value_first(argv); word; word = value_next(word)) {
		if (!append_string(command, &size, word)) {
			run->is_cut = true;
			break;
		}
	}
	run->command = memcpy(must_calloc(1, size), command, size);
	run->command_size = size;
	*run->bytes += size;
}

/* A process that has only forked and then calls execve gets one row, not two. */
static void take_exec(void *context, const struct effect *effect)
{
	const struct event *event = effect->event;
	struct tree *tree = context;
	struct run *before = latest_run(tree, event->task->pid), *run;
	u64 time = event->began ?: event->record->time;

	if (before && before->ending != STILL_RUNNING)
		before = NULL;
	if (before && before->began && !before->command && !before->has_children &&
	    !report_is_full(&tree->report)) {
		before->task = *event->task;
		keep_command(before, effect);
		return;
	}
	run = add_run(tree, event->task, time);
	if (run)
		keep_command(run, effect);
	if (!before)
		return;
	before->ending = REPLACED;
	before->ended = time;
	if (!run)
		return;
	run->parent = before->parent;
	run->parent_pid = before->parent_pid;
	run->previous = before->serial;
	run->born = before->born;
}

/* The threads of a process may tell of its end twice. */
static void take_end(struct tree *tree, const struct event *event, const struct record_exit *exit)
{
	struct run *run = latest_run(tree, exit->task.pid) ?: add_run(tree, &exit->task, 0);

	if (!run || run->ending != STILL_RUNNING)
		return;
	run->ended = exit->head.time;
	run->ending = event->signal ? KILLED : EXITED;
	if (exit->head.flags & EXIT_STATUS_UNKNOWN)
		run->ending = ENDED_SOMEHOW;
	run->status = WEXITSTATUS(exit->status);
	run->signal = event->signal ? signal_name(event->signal) ?: "UNKNOWN" : NULL;
	run->dumped_core = event->signal && WCOREDUMP(exit->status);
}

static void take(struct report *report, const struct event *event)
{
	struct tree *tree = (struct tree *)report;

	if (event->record->type == RECORD_BIRTH)
		take_birth(tree, (const void *)event->record);
	else if (ends_process(event))
		take_end(tree, event, (const void *)event->record);
	else if (event->outcome == OUTCOME_SUCCEEDED)
		effects_visit(event, EFFECT_RUNS, take_exec, tree);
}

/* The latest first, since each is then put before its siblings. */
static int compare_runs(const void *first, const void *second)
{
	const struct run *a = first, *b = second;

	return COMPARE(b->born, a->born) ?: COMPARE(b->serial, a->serial);
}

static void forget_if_ended(struct tree *tree, struct run *run)
{
	u64 *latest = table_find(&tree->latest, KEY_OF(run->task.pid));

	run->first_child = NULL;
	if (run->ending == STILL_RUNNING)
		return;
	if (latest && *latest == run->serial)
		table_remove(&tree->latest, latest);
	table_remove(&tree->runs, run);
}

/* Without recursion: a chain of processes can be as long as the trace. */
static void write_tree(struct report *report, struct page *page)
{
	struct tree *tree = (struct tree *)report;
	void **runs = table_sorted(&tree->runs, compare_runs);
	struct run root = { 0 }, *run;
	u64 depth = 0;

	for (void **next = runs; (run = *next); next++) {
		run->above = run_numbered(tree, run->parent) ?: &root;
		run->sibling = run->above->first_child;
		run->above->first_child = run;
	}
	page_table(page, *runs ? tree_columns : NULL, "Programs run: %zu", tree->runs.count);
	for (run = root.first_child; run;) {
		write_run(page, run, depth);
		if (run->first_child) {
			run = run->first_child;
			depth++;
			continue;
		}
		for (; run != &root && !run->sibling; depth--)
			run = run->above;
		run = run->sibling;
	}
	for (void **next = runs; *next; next++)
		forget_if_ended(tree, *next);
	free(runs);
}

const struct report_type tree_report = {
	.size = sizeof(struct tree),
	.needs = EFFECT_RUNS,
	.remembers = true,
	.open = open_tree,
	.take = take,
	.write = write_tree,
	.close = close_tree,
};
