/* The machine's processes and what they have open, as far as /proc shows them to this user. */
#ifndef AUGTRACE_CAUSES_CENSUS_H
#define AUGTRACE_CAUSES_CENSUS_H

#include "base/table.h"
#include "causes/allowance.h"
#include "record.h"

#define HELD_AS_PROGRAM (-1)

struct held_file {
	struct held_file *next;
	pid_t pid;
	int fd;
	/* R_OK and W_OK. */
	unsigned int access;
};

struct counted_process {
	struct record_task task;
	pid_t parent;
	/* Its id and its group's, as its parent knows them. */
	pid_t id, group;
};

/* Nothing is read until it is asked for. */
struct census {
	int proc;
	struct allowance allowance;
	bool has_processes, has_files;
	/* The files of some process could not be listed. */
	bool has_gaps;
	/* By pid; by the last part of a file's name; and by a network namespace and a protocol. */
	struct table processes, files, sockets;
};

void census_open(struct census *census, int proc);
/* What is asked next is read anew. */
void census_forget(struct census *census);

/* Reads one thread or process now. Returns false if it is gone. */
bool census_read_task(const struct census *census, pid_t tid, struct counted_process *process);

/* NULL if there is none. */
const struct counted_process *census_process(struct census *census, pid_t pid);
/* To be freed. It ends in NULL. */
const struct counted_process **census_processes(struct census *census);

/* Who has a file whose name ends as this one does; or "pipe:[7]" or "socket:[7]". */
const struct held_file *census_holders(struct census *census, struct view name);
const struct held_file *census_holders_of_socket(struct census *census, u64 inode);

#endif
