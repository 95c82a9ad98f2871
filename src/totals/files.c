/* --report files: which were read, written, only opened, or looked for and not found. */
#include <errno.h>
#include <stdlib.h>

#include "decode/directories.h"
#include "value_list.h"
#include "filter/paths.h"
#include "totals/report.h"

enum use { USE_READ, USE_WRITTEN, USE_OPENED, USE_NOT_FOUND, USES };

/* The ways to use a file's contents without moving a known number of bytes. */
enum way { WAY_NONE, WAY_MAPPED, WAY_EXECUTED, WAY_TRUNCATED, WAY_RENAMED, WAYS };

/* Its key is the path. */
struct file {
	struct {
		u64 calls, bytes;
		u8 ways;
	} uses[USES];
	bool cut;
	/* The file that an open of this path has led to, through a link. */
	struct file *real;
};

struct files {
	struct report report;
	struct table by_path;
};

static const struct column data_columns[] = {
	{ "calls", "calls", 9, NULL },
	{ "bytes", "bytes", 12, NULL },
	{ "path", "path", 0, cell_bare },
	{ "also", "", 0, NULL },
	{ 0 },
};

static const struct column lookup_columns[] = {
	{ "calls", "calls", 9, NULL },
	{ "path", "path", 0, cell_bare },
	{ 0 },
};

static const struct {
	const char *name, *title;
	const struct column *columns;
} uses[USES] = {
	[USE_READ] = { "read", "Files read", data_columns },
	[USE_WRITTEN] = { "written", "Files written", data_columns },
	[USE_OPENED] = { "opened", "Files only opened", lookup_columns },
	[USE_NOT_FOUND] = { "not_found", "Files looked for and not found", lookup_columns },
};

/* How each effect uses its file. */
static const struct usage {
	enum effect_kind effect;
	enum use use;
	enum way way;
} usages[] = {
	{ EFFECT_READS, USE_READ, WAY_NONE },
	{ EFFECT_WRITES, USE_WRITTEN, WAY_NONE },
	{ EFFECT_OPENS, USE_OPENED, WAY_NONE },
	{ EFFECT_MAPS, USE_READ, WAY_MAPPED },
	{ EFFECT_MAPS_TO_WRITE, USE_WRITTEN, WAY_MAPPED },
	{ EFFECT_RUNS, USE_READ, WAY_EXECUTED },
	{ EFFECT_LOADS, USE_READ, WAY_EXECUTED },
	{ EFFECT_TRUNCATES, USE_WRITTEN, WAY_TRUNCATED },
	{ EFFECT_RENAMES, USE_WRITTEN, WAY_RENAMED },
	{ EFFECT_LOOKS_UP, USE_NOT_FOUND, WAY_NONE },
};

#define USING \
	(EFFECT_READS | EFFECT_WRITES | EFFECT_OPENS | EFFECT_MAPS | EFFECT_MAPS_TO_WRITE | \
	 EFFECT_RUNS | EFFECT_LOADS | EFFECT_TRUNCATES | EFFECT_RENAMES)
/* A socket's address may be a path. */
#define FAILING_TO_FIND (EFFECT_LOOKS_UP | EFFECT_BINDS | EFFECT_CONNECTS)

static void open_files(struct report *report)
{
	((struct files *)report)->by_path =
		(struct table){ sizeof(struct file), .bytes = &report->bytes };
}

static void close_files(struct report *report)
{
	table_clear(&((struct files *)report)->by_path);
}

static void note_link(struct files *files, const struct effect *effect, struct file *real)
{
	char buffer[FULL_PATH_SIZE];
	struct view path = path_in_full(buffer, effect->event, effect->path);
	struct file *file = table_find(&files->by_path, path);

	if (file != real && (file || !report_is_full(&files->report)))
		((struct file *)table_get(&files->by_path, path))->real = real;
}

/* A number, or a vector of buffers. */
static u64 bytes_in(const struct value *size)
{
	u64 total = value_is_number(size) ? size->number : 0;

	for (const struct value *buffer = value_first(size); buffer; buffer = value_next(buffer))
		total += bytes_in(value_member(buffer, "iov_len"));
	return total;
}

static void take_effect(void *context, const struct effect *effect)
{
	const struct open_file *open_file = value_file(effect->fd);
	const struct usage *usage = usages;
	struct files *files = context;
	char buffer[FULL_PATH_SIZE];
	struct view path = { 0 };
	struct file *file;

	if (open_file && open_file->kind == FILE_PATH)
		path = open_file->name;
	else if (!effect->fd && value_is_path(effect->path))
		path = path_in_full(buffer, effect->event, effect->path);
	if (!path.size || !path_passes(files->report.filter, path) ||
	    !file_kind_passes(files->report.filter, FILE_PATH) ||
	    !(file = report_get(&files->report, &files->by_path, path)))
		return;
	while (usage->effect != effect->kind)
		usage++;
	file->uses[usage->use].ways |= 1 << usage->way;
	file->uses[usage->use].calls += usage->way == WAY_NONE;
	if (effect->kind & (EFFECT_READS | EFFECT_WRITES))
		file->uses[usage->use].bytes += bytes_in(effect->other);
	file->cut |= open_file ? open_file->cut : effect->path->marks & MARK_CUT;
	if (effect->kind == EFFECT_OPENS && value_is_path(effect->path))
		note_link(files, effect, file);
}

static void take(struct report *report, const struct event *event)
{
	struct effect first;

	if (event->outcome == OUTCOME_SUCCEEDED) {
		effects_visit(event, USING, take_effect, report);
	} else if (error_of(event) == ENOENT || error_of(event) == ENOTDIR) {
		first = effect_find(event, EFFECT_LOOKS_UP);
		if (first.kind)
			take_effect(report, &first);
	}
}

/* A script is run by the name of a link, and read as the file behind it. Both make one row. */
static void follow_link(struct file *file)
{
	const u8 followed = 1 << WAY_EXECUTED | 1 << WAY_TRUNCATED;

	for (int use = 0; file->real && use < USES; use++) {
		file->real->uses[use].ways |= file->uses[use].ways & followed;
		file->uses[use].ways &= ~followed;
	}
}

static bool has_use(const struct file *file, enum use use)
{
	return file->uses[use].ways &&
	       (use != USE_OPENED || !(file->uses[USE_READ].ways | file->uses[USE_WRITTEN].ways));
}

static void write_row(struct page *page, const struct file *file, enum use use)
{
	static const char *const ways[WAYS] = { NULL, "mapped", "executed", "truncated",
						"renamed" };

	row_begin(page);
	row_word(page, "use", uses[use].name);
	row_string(page, "path", table_key(file), file->cut ? MARK_CUT : 0);
	row_number(page, "calls", file->uses[use].calls);
	if (uses[use].columns == data_columns)
		row_number(page, "bytes", file->uses[use].bytes);
	if (file->uses[use].ways & ~(1 << WAY_NONE)) {
		row_add(page, "also", VALUE_ARRAY);
		for (int way = WAY_NONE + 1; way < WAYS; way++)
			if (file->uses[use].ways & 1 << way)
				row_word(page, NULL, ways[way]);
		row_close(page);
	}
	row_end(page);
}

static void write_files(struct report *report, struct page *page)
{
	void **sorted = table_sorted(&((struct files *)report)->by_path, NULL);

	for (void **file = sorted; *file; file++)
		follow_link(*file);
	for (int use = 0; use < USES; use++) {
		size_t count = 0;

		for (void **file = sorted; *file; file++)
			count += has_use(*file, use);
		page_table(page, count ? uses[use].columns : NULL, "%s: %zu", uses[use].title,
			   count);
		for (void **file = sorted; *file; file++)
			if (has_use(*file, use))
				write_row(page, *file, use);
	}
	free(sorted);
	close_files(report);
}

const struct report_type files_report = {
	.size = sizeof(struct files),
	.needs = USING | FAILING_TO_FIND,
	.open = open_files,
	.take = take,
	.write = write_files,
	.close = close_files,
};
