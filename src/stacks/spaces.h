/* The code that each process has mapped, as of the record that the printing thread has come to. */
#ifndef AUGTRACE_STACKS_SPACES_H
#define AUGTRACE_STACKS_SPACES_H

#include "record.h"
#include "stacks/files.h"

struct mapping {
	u64 start, end, offset;
	/* Held; NULL for anonymous memory. */
	struct mapped_file *file;
};

/* The flags of a RECORD_MAPPING. */
enum space_change {
	SPACE_MAPPED,
	SPACE_FORKED,
	/* By an execve; or for what /proc lists, which was read by the time `until`. */
	SPACE_EMPTIED,
	/* The kernel no longer reports on the first thread: it ended, or gained privileges. */
	SPACE_LEFT,
	SPACE_GONE,
	/* Changes to any process may be missing, up to the time `until`. */
	SPACE_CHANGES_LOST,
};

struct record_mapping {
	struct record head;
	u32 pid, parent;
	u64 until;
	struct mapping mapping;
};

struct spaces;
struct space;

struct spaces *spaces_new(void);
void spaces_free(struct spaces *spaces);

/* Takes the records in time order, and with each the hold on its file. */
void spaces_change(struct spaces *spaces, const struct record_mapping *change);

/* Each is valid until the next change, and NULL if nothing is known for certain. */
const struct space *spaces_find(struct spaces *spaces, const struct record_task *task, u64 time);
const struct mapping *space_find(const struct space *space, u64 address);

#endif
