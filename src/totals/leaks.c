/* --report leaks: the fds that were opened and not closed, by what they are of and who opened them.
 */
#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "value_list.h"
#include "filter/paths.h"
#include "output/text_values.h"
#include "totals/open_fds.h"

#define FDS_LISTED 16

/* The fd's name follows it in the key. It has no padding. */
struct leak_key {
	char comm[COMM_SIZE];
	/* The serial number of the stack. */
	u64 stack;
};

struct leak {
	u64 count, processes;
	/* The first process, its fds, and the latest process. */
	u32 pid, fds[FDS_LISTED], listed, latest_holder;
	bool has_more_fds, is_cut;
	enum file_kind kind;
	struct kept_stack *stack;
	struct kept_stacks *stacks;
};

struct leaks {
	struct report report;
	struct open_fds open;
	/* A limit of their own, so that open fds which fill theirs can still be told of. */
	struct report groups_report;
	struct table groups;
	u32 holders_seen;
};

static const struct column columns[] = {
	{ "count", "open", 7, NULL },
	{ "processes", "processes", 9, NULL },
	{ "pid", "first", 7, NULL },
	{ "comm", "comm", -15, cell_bare },
	{ "path", "path", 0, cell_bare },
	{ "fds", "", 0, NULL },
	{ 0 },
};

static void release_leak(void *value)
{
	struct leak *leak = value;

	stack_release(leak->stacks, leak->stack);
}

static void open_leaks(struct report *report)
{
	struct leaks *leaks = (struct leaks *)report;

	open_fds_init(&leaks->open, report);
	leaks->groups = (struct table){ sizeof(struct leak), release_leak,
					.bytes = &leaks->groups_report.bytes };
}

static void close_leaks(struct report *report)
{
	table_clear(&((struct leaks *)report)->groups);
	table_clear(&((struct leaks *)report)->open.holders);
}

/* NULL if there is no room. */
static struct leak *group_of(struct leaks *leaks, const struct fd_holder *holder,
			     const struct open_fd *fd)
{
	struct leak_key *key = must_calloc(1, sizeof(*key) + fd->name.size);
	struct leak *leak;

	memcpy(key->comm, holder->task.comm, comm_of(&holder->task).size);
	key->stack = fd->stack ? fd->stack->serial : 0;
	if (fd->name.size)
		memcpy(key + 1, fd->name.data, fd->name.size);
	leak = report_get(&leaks->groups_report, &leaks->groups,
			  (struct view){ (const u8 *)key, sizeof(*key) + fd->name.size });
	free(key);
	if (!leak || leak->count)
		return leak;
	*leak = (struct leak){ .pid = holder->task.pid,
			       .is_cut = fd->is_cut,
			       .kind = fd->kind,
			       .stack = fd->stack,
			       .stacks = &leaks->open.stacks };
	if (fd->stack)
		fd->stack->users++;
	return leak;
}

static void add_leaks_of(struct leaks *leaks, const struct fd_holder *holder)
{
	const struct filter_options *filter = leaks->report.filter;
	void **sorted = table_sorted(&holder->fds, NULL);

	leaks->holders_seen++;
	for (void **next = sorted; *next; next++) {
		const struct open_fd *fd = *next;
		struct leak *leak;

		if (!file_kind_passes(filter, fd->kind) ||
		    !(fd->passes_paths || path_passes(filter, fd->name)) ||
		    !(leak = group_of(leaks, holder, fd)))
			continue;
		leak->count++;
		leak->processes += leak->latest_holder != leaks->holders_seen;
		leak->latest_holder = leaks->holders_seen;
		if (leak->processes == 1 && leak->listed < FDS_LISTED)
			leak->fds[leak->listed++] = fd->number;
		else
			leak->has_more_fds = true;
	}
	free(sorted);
}

static void take(struct report *report, const struct event *event)
{
	struct leaks *leaks = (struct leaks *)report;
	struct fd_holder *holder;

	if (event->outcome != OUTCOME_UNKNOWN) {
		effects_visit(event, OPEN_FDS_EFFECTS, open_fds_follow, &leaks->open);
	} else if (ends_process(event) &&
		   (holder = open_fds_holder(&leaks->open, event->task->pid))) {
		add_leaks_of(leaks, holder);
		table_remove(&leaks->open.holders, holder);
	}
}

/* Each frame comes after a newline, and the row has been given its own already. */
static void write_stack(struct page *page, const struct kept_stack *stack)
{
	struct sink *sink = page->renderer->sink;
	size_t offset = sink->cursor - sink->start;
	char *at = put_text_stack(page->renderer, sink->cursor, stack->values);
	char *first = sink->start + offset;

	if (at > first) {
		memmove(first, first + 1, at - first - 1);
		at[-1] = '\n';
	}
	sink_end_line(sink, at);
}

static void write_row(struct page *page, const struct leak *leak)
{
	struct view key = table_key(leak);
	size_t name_size = key.size - sizeof(struct leak_key);

	row_begin(page);
	row_string(
		page, "path",
		(struct view){ name_size ? key.data + sizeof(struct leak_key) : NULL, name_size },
		leak->is_cut ? MARK_CUT : 0);
	row_word(page, "kind", file_kind_name(leak->kind));
	row_number(page, "count", leak->count);
	row_number(page, "processes", leak->processes);
	row_number(page, "pid", leak->pid);
	row_string(page, "comm", text_view_within((const char *)key.data, COMM_SIZE), 0);
	row_add(page, "fds", VALUE_ARRAY)->marks = leak->has_more_fds ? MARK_CUT : 0;
	for (u32 i = 0; i < leak->listed; i++)
		row_number(page, NULL, leak->fds[i]);
	row_close(page);
	for (size_t i = 0; leak->stack && i < leak->stack->count; i++) {
		struct value *value = row_add(page, NULL, VALUE_END);

		*value = leak->stack->values[i];
		value->label = i ? value->label : "stack";
	}
	row_end(page);
	if (leak->stack && !page->is_json)
		write_stack(page, leak->stack);
}

static int compare_leaks(const void *first, const void *second)
{
	return COMPARE(((const struct leak *)second)->count, ((const struct leak *)first)->count);
}

static void write_leaks(struct report *report, struct page *page)
{
	struct leaks *leaks = (struct leaks *)report;
	void **sorted = table_sorted(&leaks->open.holders, NULL);
	u64 count = 0;

	for (void **holder = sorted; *holder; holder++)
		add_leaks_of(leaks, *holder);
	free(sorted);
	page->caveats.omitted += leaks->groups_report.omitted;
	leaks->groups_report.omitted = 0;

	sorted = table_sorted(&leaks->groups, compare_leaks);
	for (void **leak = sorted; *leak; leak++)
		count += ((const struct leak *)*leak)->count;
	page_table(page, count ? columns : NULL, "Fds opened and not closed: %" PRIu64, count);
	for (void **leak = sorted; *leak; leak++)
		write_row(page, *leak);
	free(sorted);
	table_clear(&leaks->groups);
}

const struct report_type leaks_report = {
	.size = sizeof(struct leaks),
	.needs = OPEN_FDS_EFFECTS,
	.remembers = true,
	.open = open_leaks,
	.take = take,
	.write = write_leaks,
	.close = close_leaks,
};
