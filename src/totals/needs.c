/* --report needs: the syscalls, files, addresses and capabilities that a sandbox must allow. */
#include <errno.h>
#include <stdlib.h>

#include "base/memory.h"
#include "decode/directories.h"
#include "decode/endpoints.h"
#include "decoder.h"
#include "filter/paths.h"
#include "names.h"
#include "totals/needed_files.h"
#include "totals/report.h"
#include "value_list.h"

#define PROTOCOL_MAX 15

/* It is the key of its table. */
struct needed_address {
	struct endpoint endpoint;
	char protocol[PROTOCOL_MAX];
	bool is_own;
};

struct needs {
	struct report report;
	/* The first has a mask of ABIs for each name. */
	struct table calls, files, addresses;
	u64 capabilities;
};

static const struct {
	unsigned int effects;
	enum file_access access;
	const char *name;
} accesses[] = {
	{ EFFECT_OPENS_TO_READ, ACCESS_READ, "read" },
	{ EFFECT_OPENS_TO_WRITE | EFFECT_TRUNCATES, ACCESS_WRITE, "write" },
	{ EFFECT_RUNS | EFFECT_LOADS | EFFECT_MAPS_CODE, ACCESS_EXECUTE, "execute" },
	{ EFFECT_CREATES | EFFECT_RENAMES | EFFECT_BINDS, ACCESS_CREATE, "create" },
	{ EFFECT_REMOVES, ACCESS_REMOVE, "remove" },
};

static char *cell_words(UNUSED struct renderer *renderer, char *at, const struct value *words)
{
	for (const struct value *word = value_first(words); word; word = value_next(word))
		at = mempcpy(put_name(at, word == words + 1 ? "" : ","), word->text.data,
			     word->text.size);
	return at;
}

static char *cell_target(struct renderer *renderer, char *at, const struct value *target)
{
	return cell_bare(renderer, put_name(at, "-> "), target);
}

static const struct column call_columns[] = {
	{ "name", "syscall", -24, NULL },
	{ "abis", "ABI", 0, cell_words },
	{ 0 },
};

static const struct column file_columns[] = {
	{ "kind", "kind", -9, NULL },
	{ "access", "access", -24, cell_words },
	{ "path", "path", 0, cell_bare },
	{ "target", "", 0, cell_target },
	{ 0 },
};

static const struct column address_columns[] = {
	{ "use", "use", -7, NULL },
	{ "protocol", "protocol", -14, cell_bare },
	{ "address", "address", 0, cell_bare },
	{ 0 },
};

static const struct column capability_columns[] = {
	{ "name", "capability", 0, NULL },
	{ 0 },
};

static void open_needs(struct report *report)
{
	struct needs *needs = (struct needs *)report;

	needs->calls = (struct table){ sizeof(u64), .bytes = &report->bytes };
	needs->files = needed_files_new(&report->bytes);
	needs->addresses = (struct table){ .bytes = &report->bytes };
}

static void close_needs(struct report *report)
{
	struct needs *needs = (struct needs *)report;

	table_clear(&needs->calls);
	table_clear(&needs->files);
	table_clear(&needs->addresses);
}

static void need_file(struct needs *needs, struct view path, const struct open_file *real,
		      unsigned int access)
{
	struct needed_file *file;

	if (!path.size || !path_passes(needs->report.filter, path) ||
	    !(file = report_get(&needs->report, &needs->files, path)))
		return;
	file->access |= access;
	if (real && !real->deleted && !real->cut && !file->target)
		file->target = must_format("%.*s", (int)real->name.size, real->name.data);
}

static void take_file(void *context, const struct effect *effect)
{
	const struct open_file *file = value_file(effect->fd);
	const struct value *path = effect->path ?: value_member(effect->address, "path");
	char buffer[FULL_PATH_SIZE];
	unsigned int access = 0;

	for (size_t i = 0; i < ARRAY_SIZE(accesses); i++)
		access |= effect->kind & accesses[i].effects ? accesses[i].access : 0;
	if (file && file->kind != FILE_PATH)
		file = NULL;
	if (value_is_looked_up(path) && path->text.size)
		need_file(context, path_in_full(buffer, effect->event, path), file, access);
	else if (file && !file->deleted && access & ACCESS_EXECUTE)
		need_file(context, file->name, file, access);
	if (effect->kind == EFFECT_RENAMES && value_is_looked_up(effect->other))
		need_file(context, path_in_full(buffer, effect->event, effect->other), NULL,
			  ACCESS_REMOVE);
}

static void take_address(void *context, const struct effect *effect)
{
	const struct open_file *file = value_file(effect->fd);
	struct needed_address address = { endpoint_at(effect->event, effect->address),
					  .is_own = effect->kind == EFFECT_BINDS };
	struct needs *needs = context;

	if (!address.endpoint.size ||
	    !endpoint_passes(needs->report.filter, endpoint_text(&address.endpoint)))
		return;
	if (file && file->protocol.size)
		memcpy(address.protocol, file->protocol.data,
		       AT_MOST(file->protocol.size, PROTOCOL_MAX));
	report_get(&needs->report, &needs->addresses, KEY_OF(address));
}

static void need_call(struct needs *needs, const char *name, u32 abi)
{
	u64 *abis = report_get(&needs->report, &needs->calls, text_view(name));

	if (abis && abi < ABI_COUNT)
		*abis |= 1u << abi;
}

/* What failed was not needed, but the call itself; and a name that was taken has to stay so. */
static void take(struct report *report, const struct event *event)
{
	const unsigned int on_addresses = EFFECT_BINDS | EFFECT_CONNECTS | EFFECT_WRITES;
	unsigned int on_files = EFFECT_LOOKS_UP;
	struct needs *needs = (struct needs *)report;

	if (event->kind->shape != SHAPE_SPAN)
		return;
	if (event->is_syscall)
		need_call(needs, event->multiplexer ? event->multiplexer->name : event->name,
			  ((const struct record_call *)event->record)->abi);
	for (size_t i = 0; i < ARRAY_SIZE(accesses) && event->outcome == OUTCOME_SUCCEEDED; i++)
		on_files |= accesses[i].effects;
	if (event->outcome == OUTCOME_SUCCEEDED || error_of(event) == EEXIST)
		effects_visit(event, on_files, take_file, needs);
	if (event->outcome == OUTCOME_FAILED && error_of(event) != EINPROGRESS)
		return;
	effects_visit(event, on_addresses, take_address, needs);
	needs->capabilities |= event->capabilities;
}

static void write_call(struct page *page, const void *abis)
{
	row_word(page, "need", "syscall");
	row_add(page, "name", VALUE_WORD)->text = table_key(abis);
	row_add(page, "abis", VALUE_ARRAY);
	for (int abi = 0; abi < ABI_COUNT; abi++)
		if (*(const u64 *)abis & 1u << abi)
			row_word(page, NULL, abi_name(abi));
	row_close(page);
}

static void write_file(struct page *page, const void *value)
{
	const struct needed_file *file = value;

	row_word(page, "need", "file");
	row_string(page, "path", table_key(file), 0);
	row_word(page, "kind", file->target ? "link" : file->is_directory ? "directory" : "file");
	if (file->target)
		row_string(page, "target", text_view(file->target), 0);
	row_add(page, "access", VALUE_ARRAY);
	for (size_t i = 0; i < ARRAY_SIZE(accesses); i++)
		if (file->access & accesses[i].access)
			row_word(page, NULL, accesses[i].name);
	row_close(page);
	if (file->is_checked_later)
		row_word(page, "checked", "later");
}

static void write_address(struct page *page, const void *value)
{
	const struct needed_address *address = (const void *)table_key(value).data;

	row_word(page, "need", "address");
	row_word(page, "use", address->is_own ? "bind" : "connect");
	row_string(page, "protocol", text_view_within(address->protocol, PROTOCOL_MAX), 0);
	row_string(page, "address", endpoint_text(&address->endpoint), 0);
}

static void write_table(struct page *page, const char *title, const struct column *columns,
			const struct table *table, void (*write_row)(struct page *, const void *))
{
	void **sorted = table_sorted(table, NULL);

	page_table(page, *sorted ? columns : NULL, "%s needed: %zu", title, table->count);
	for (void **value = sorted; *value; value++) {
		row_begin(page);
		write_row(page, *value);
		row_end(page);
	}
	free(sorted);
}

static void write_capabilities(struct needs *needs, struct page *page)
{
	if (!needs->report.sees_capabilities) {
		page_note(
			page,
			"Capabilities are not known. They take Linux 6.14, and a recording has them only if it was made with --why.");
		return;
	}
	page_table(page, needs->capabilities ? capability_columns : NULL, "Capabilities needed: %d",
		   __builtin_popcountll(needs->capabilities));
	for (; needs->capabilities; needs->capabilities &= needs->capabilities - 1) {
		const struct name *name = names_find(&capability_names, ABI_NATIVE,
						     __builtin_ctzll(needs->capabilities), ~0ULL);

		row_begin(page);
		row_word(page, "need", "capability");
		row_word(page, "name", name ? name->text - name->full_offset : "unknown");
		row_end(page);
	}
}

static void write_needs(struct report *report, struct page *page)
{
	struct needs *needs = (struct needs *)report;
	struct table files = needed_files_new(NULL);
	bool is_here = needed_files_resolve(&needs->files, &files);

	write_table(page, "Syscalls", call_columns, &needs->calls, write_call);
	write_table(page, "Files", file_columns, &files, write_file);
	page_note(
		page,
		is_here ?
			"Links and directories were looked up afterwards, on this machine." :
			"The traced programs are not on this machine, so links are guessed from real paths, and those to interpreters are missing.");
	write_table(page, "Addresses", address_columns, &needs->addresses, write_address);
	write_capabilities(needs, page);
	table_clear(&files);
	close_needs(report);
}

const struct report_type needs_report = {
	.size = sizeof(struct needs),
	.needs = EVERY_CALL,
	.open = open_needs,
	.take = take,
	.write = write_needs,
	.close = close_needs,
};
