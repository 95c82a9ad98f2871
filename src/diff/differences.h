/* What was found to differ, and its table. */
#ifndef AUGTRACE_DIFF_DIFFERENCES_H
#define AUGTRACE_DIFF_DIFFERENCES_H

#include "base/table.h"
#include "diff/side.h"
#include "totals/page.h"

/* Past this, the tables of a comparison take nothing new. */
#define COMPARISON_BYTES_MAX (400 << 20)

/* In the order in which they are shown. */
enum difference_kind {
	DIFFERENCE_OUTCOME,
	DIFFERENCE_FILE,
	DIFFERENCE_PROGRAM,
	DIFFERENCE_ARGUMENTS,
	DIFFERENCE_LIBRARY,
	DIFFERENCE_PEER,
	DIFFERENCE_VARIABLE,
	DIFFERENCE_EXIT,
	DIFFERENCE_SLOWER,
	/* These may explain a difference, but identical runs have them too. */
	DIFFERENCE_CONTENTS,
	DIFFERENCE_SOUGHT,
	DIFFERENCE_KINDS,
};

struct differences {
	struct table table;
	u64 counts[DIFFERENCE_KINDS];
	/* What all the comparison's tables hold, and the events that found no room in them. */
	size_t bytes;
	u64 omitted;
};

void differences_init(struct differences *differences);

/* Finds the value or adds it; or returns NULL if there is no room. */
void *differences_make_room(struct differences *differences, struct table *table, struct view key);

/*
 * Copies the texts. A side whose text has no `data` lacks the subject. Lower ranks come first, and
 * only the first difference of one kind and subject is kept.
 */
void differences_add(struct differences *differences, enum difference_kind kind, u64 rank,
		     struct view subject, struct view in_a, struct view in_b);

bool differences_matter(const struct differences *differences);
void differences_write(const struct differences *differences, struct page *page);

#endif
