/* --report files: which were read, written, only opened, or looked for and not found. */
#include <errno.h>
#include <stdlib.h>

#include "decode/values.h"
#include "filter/paths.h"
#include "totals/report.h"
#include "totals/transfers.h"

enum use { USE_READ = FLOW_IN, USE_WRITTEN = FLOW_OUT, USE_OPENED, USE_NOT_FOUND, USES };

/* The ways to use a file's contents without moving a known number of bytes. */
enum way { WAY_NONE, WAY_MAPPED, WAY_EXECUTED, WAY_TRUNCATED, WAY_RENAMED, WAYS };

/* Its key is the path. */
struct file {
	struct {
		u64 calls, bytes;
		u8 ways;
	} uses[USES];
	bool cut;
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

static bool needs(const struct syscall *syscall)
{
	return syscall_classes(syscall) & CLASS_FILE || transfer_of(syscall) ||
	       IS_AMONG(syscall->name, "mmap", "mmap2", "ftruncate", "ftruncate64", "connect",
			"open_by_handle_at");
}

static void open_files(struct report *report)
{
	((struct files *)report)->by_path =
		(struct table){ sizeof(struct file), .bytes = &report->bytes };
}

static void close_files(struct report *report)
{
	table_clear(&((struct files *)report)->by_path);
}

static struct file *note(struct files *files, struct view path, enum use use, enum way way,
			 u64 bytes)
{
	struct file *file;

	if (!path.size || !path_passes(files->report.filter, path) ||
	    !file_kind_passes(files->report.filter, FILE_PATH) ||
	    !(file = report_get(&files->report, &files->by_path, path)))
		return NULL;
	file->uses[use].ways |= 1 << way;
	file->uses[use].calls += way == WAY_NONE;
	file->uses[use].bytes += bytes;
	return file;
}

static void note_fd(struct files *files, const struct value *fd, enum use use, enum way way,
		    u64 bytes)
{
	const struct open_file *open_file = value_file(fd);
	struct file *file;

	if (open_file && open_file->kind == FILE_PATH &&
	    (file = note(files, open_file->name, use, way, bytes)))
		file->cut |= open_file->cut;
}

/* Takes the first of the call's paths after `skipped` others. */
static void note_path(struct files *files, const struct event *event, int skipped, enum use use,
		      enum way way)
{
	const struct value *end = value_after(event->values);
	char buffer[FULL_PATH_SIZE];
	struct file *file;

	for (const struct value *value = event->values + 1; value < end; value++) {
		if (!value_is_path(value) || skipped--)
			continue;
		file = note(files, path_in_full(buffer, value - 1, value->text), use, way, 0);
		if (file && value->marks & MARK_CUT)
			file->cut = true;
		return;
	}
}

static void take_open(struct files *files, const struct event *event)
{
	const struct value *holder = value_member(event->values, "how") ?: event->values;

	note_fd(files, event->result, USE_OPENED, WAY_NONE, 0);
	if (!strcmp(event->name, "creat") || value_says(value_member(holder, "flags"), "TRUNC"))
		note_fd(files, event->result, USE_WRITTEN, WAY_TRUNCATED, 0);
}

static void take_mapping(struct files *files, const struct value *arguments)
{
	/* The old mmap of i386 has its arguments in a struct. */
	const struct value *holder =
		value_member(arguments, "fd") ? arguments : value_first(arguments);
	const struct value *fd = value_member(holder, "fd"), *flags = value_member(holder, "flags");

	note_fd(files, fd, USE_READ, WAY_MAPPED, 0);
	if (value_says(value_member(holder, "prot"), "WRITE") &&
	    (value_says(flags, "SHARED") || value_says(flags, "SHARED_VALIDATE")))
		note_fd(files, fd, USE_WRITTEN, WAY_MAPPED, 0);
}

static void take_success(struct files *files, const struct event *event, u64 result)
{
	const struct transfer *transfer = transfer_of(event->syscall);
	const char *name = event->name;

	if (transfer) {
		for (int flow = 0; flow < FLOWS; flow++)
			note_fd(files, value_at(event->values, transfer->fds[flow]), flow, WAY_NONE,
				result);
	} else if (IS_AMONG(name, "openat", "open", "openat2", "creat", "open_by_handle_at")) {
		take_open(files, event);
	} else if (IS_AMONG(name, "mmap", "mmap2")) {
		take_mapping(files, event->values);
	} else if (IS_AMONG(name, "execve", "execveat")) {
		note_path(files, event, 0, USE_READ, WAY_EXECUTED);
	} else if (IS_AMONG(name, "truncate", "truncate64")) {
		note_path(files, event, 0, USE_WRITTEN, WAY_TRUNCATED);
	} else if (IS_AMONG(name, "ftruncate", "ftruncate64")) {
		note_fd(files, value_first(event->values), USE_WRITTEN, WAY_TRUNCATED, 0);
	} else if (IS_AMONG(name, "rename", "renameat", "renameat2")) {
		note_path(files, event, 1, USE_WRITTEN, WAY_RENAMED);
	}
}

static void take(struct report *report, const struct event *event)
{
	const struct record_call *call = ended_call(event);

	if (call && event->outcome == OUTCOME_SUCCEEDED)
		take_success((struct files *)report, event, call->ret);
	/* What a symbolic link is to hold is not looked for. */
	else if (call && event->outcome == OUTCOME_FAILED &&
		 (call->ret == -ENOENT || call->ret == -ENOTDIR) && needs(event->syscall))
		note_path((struct files *)report, event,
			  IS_AMONG(event->name, "symlink", "symlinkat"), USE_NOT_FOUND, WAY_NONE);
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
	.needs = needs,
	.open = open_files,
	.take = take,
	.write = write_files,
	.close = close_files,
};
