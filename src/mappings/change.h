/* The record in which a change to a process's code travels to the printing thread. */
#ifndef AUGTRACE_MAPPINGS_CHANGE_H
#define AUGTRACE_MAPPINGS_CHANGE_H

#include "mappings/files.h"
#include "record.h"

/* The flags of a RECORD_MAPPING. */
enum space_change {
	SPACE_MAPPED,
	/* No code is left in that range. */
	SPACE_UNMAPPED,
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

#endif
