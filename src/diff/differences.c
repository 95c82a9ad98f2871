#include "diff/differences.h"

#include <stdlib.h>

#include "base/memory.h"

/* So that each kind is on the first screen. */
#define LEADING_ROWS 3

/* Its key is the kind, in one byte, and the subject. */
struct difference {
	enum difference_kind kind;
	u64 rank;
	struct view sides[SIDES];
};

static const char *const kind_names[DIFFERENCE_KINDS] = {
	"outcome",  "file", "program", "arguments", "library", "peer",
	"variable", "exit", "slower",  "contents",  "sought",
};

static char *cell_or_dash(struct renderer *renderer, char *at, const struct value *value)
{
	return value->kind == VALUE_STRING ? cell_bare(renderer, at, value) : put_name(at, "-");
}

static const struct column columns[] = {
	{ "kind", "what", -9, NULL },
	{ "a", "in A", -14, cell_or_dash },
	{ "b", "in B", -14, cell_or_dash },
	{ "subject", "of", 0, cell_bare },
	{ 0 },
};

static void release(void *value)
{
	struct difference *difference = value;

	for (int side = 0; side < SIDES; side++)
		free((void *)difference->sides[side].data);
}

void differences_init(struct differences *differences)
{
	*differences = (struct differences){ .table = { sizeof(struct difference), release,
							.bytes = &differences->bytes } };
}

void *differences_make_room(struct differences *differences, struct table *table, struct view key)
{
	void *value = differences->bytes < COMPARISON_BYTES_MAX ? table_get(table, key) :
								  table_find(table, key);

	differences->omitted += !value;
	return value;
}

static struct view copy_of(struct view text)
{
	if (text.data)
		text.data = memcpy(must_calloc(1, text.size + 1), text.data, text.size);
	return text;
}

void differences_add(struct differences *differences, enum difference_kind kind, u64 rank,
		     struct view subject, struct view in_a, struct view in_b)
{
	const u64 most_of_a_kind = 50000;
	u8 *bytes = must_calloc(1, subject.size + 1);
	struct view key = { bytes, subject.size + 1 };

	bytes[0] = kind;
	memcpy(bytes + 1, subject.data, subject.size);
	if (differences->counts[kind] == most_of_a_kind) {
		differences->omitted++;
	} else if (!table_find(&differences->table, key)) {
		*(struct difference *)table_get(&differences->table, key) =
			(struct difference){ kind, rank, { copy_of(in_a), copy_of(in_b) } };
		differences->counts[kind]++;
	}
	free(bytes);
}

bool differences_matter(const struct differences *differences)
{
	for (int kind = 0; kind < DIFFERENCE_CONTENTS; kind++)
		if (differences->counts[kind])
			return true;
	return false;
}

static int compare_differences(const void *first, const void *second)
{
	const struct difference *a = first, *b = second;

	return COMPARE(a->kind, b->kind) ?: COMPARE(a->rank, b->rank);
}

static void write_row(struct page *page, const struct difference *difference)
{
	row_begin(page);
	row_word(page, "kind", kind_names[difference->kind]);
	row_string(page, "subject", view_slice(table_key(difference), 1, SIZE_MAX), 0);
	row_string(page, "a", difference->sides[SIDE_A], 0);
	row_string(page, "b", difference->sides[SIDE_B], 0);
	row_end(page);
}

static void write_rows(struct page *page, void **sorted, u64 from, u64 below)
{
	u64 seen[DIFFERENCE_KINDS] = { 0 };

	for (struct difference **next = (void *)sorted; *next; next++) {
		u64 place = seen[(*next)->kind]++;

		if (place >= from && place < below)
			write_row(page, *next);
	}
}

void differences_write(const struct differences *differences, struct page *page)
{
	void **sorted = table_sorted(&differences->table, compare_differences);
	u64 leading = page->is_json ? UINT64_MAX : LEADING_ROWS;
	size_t further = 0;

	for (int kind = 0; kind < DIFFERENCE_KINDS; kind++)
		further += differences->counts[kind] - AT_MOST(differences->counts[kind], leading);
	page_table(page, columns,
		   further ? "Differences: %zu, with the first of each kind here" :
			     "Differences: %zu",
		   differences->table.count);
	write_rows(page, sorted, 0, leading);
	if (further) {
		page_table(page, columns, "The other %zu", further);
		write_rows(page, sorted, leading, UINT64_MAX);
	}
	free(sorted);
}
