#include "mappings/proc_maps.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "target/peek.h"
#include "target/proc.h"

#define PF_EXITING 0x4

static void read_from_thread(void *context, UNUSED int directory, UNUSED pid_t pid, pid_t tid)
{
	char **text = context;

	if (!*text)
		*text = peek_text(tid, "maps");
}

char *proc_maps_read(int proc, pid_t pid)
{
	int directory, error;
	char *text;

	text = peek_text(pid, "maps");
	error = errno;
	/* It is empty once the first thread has ended. */
	if (!text && !error && (directory = proc_open_task(proc, pid)) >= 0) {
		proc_visit_threads(directory, pid, read_from_thread, &text);
		close(directory);
	}
	errno = error;
	return text;
}

bool proc_maps_next(char **text, struct mapping_report *report)
{
	struct proc_mapping line;

	while (proc_next_mapping(text, &line)) {
		if (!line.is_executable)
			continue;
		report->start = line.start;
		report->end = line.end;
		report->offset = line.offset;
		report->device = line.device;
		report->inode = line.inode;
		report->path = line.path;
		return true;
	}
	return false;
}

bool proc_leader_runs(pid_t pid)
{
	char *text = peek_text(pid, "stat");
	const char *flags = proc_stat_field(text, STAT_FLAGS);
	bool runs = flags && !(strtoul(flags, NULL, 10) & PF_EXITING);

	free(text);
	return runs;
}
