#include "mappings/proc_maps.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "base/kernel_files.h"
#include "target/privileges.h"
#include "target/proc.h"

#define PF_EXITING 0x4

static void read_from_thread(void *context, int directory, UNUSED pid_t pid, UNUSED pid_t tid)
{
	char **text = context;

	if (!*text)
		*text = read_text_at(directory, "maps");
}

char *proc_maps_read(int proc, pid_t pid)
{
	int directory, error;
	char *text;

	privileges_raise();
	errno = 0;
	text = read_text_at(proc, "%d/maps", pid);
	error = errno;
	/* It is empty once the first thread has ended. */
	if (!text && !error && (directory = proc_open_task(proc, pid)) >= 0) {
		proc_visit_threads(directory, pid, read_from_thread, &text);
		close(directory);
	}
	privileges_lower();
	errno = error;
	return text;
}

/* Steps over the separator after it. */
static u64 take_number(char **at, int base)
{
	u64 number = strtoull(*at, at, base);

	*at += **at != '\0';
	return number;
}

/* START-END PERMISSIONS OFFSET MAJOR:MINOR INODE PATH */
static bool parse_line(char *at, struct mapping_report *report)
{
	unsigned int major;

	report->start = take_number(&at, 16);
	report->end = take_number(&at, 16);
	if (strlen(at) < strlen("r-xp") || at[2] != 'x')
		return false;
	at += strlen("r-xp");
	report->offset = take_number(&at, 16);
	major = take_number(&at, 16);
	report->device = makedev(major, take_number(&at, 16));
	report->inode = take_number(&at, 10);
	report->path = at + strspn(at, " ");
	return true;
}

bool proc_maps_next(char **text, struct mapping_report *report)
{
	while (*text)
		if (parse_line(strsep(text, "\n"), report))
			return true;
	return false;
}

bool proc_leader_runs(int proc, pid_t pid)
{
	char *text = read_text_at(proc, "%d/stat", pid);
	const char *flags = proc_stat_field(text, STAT_FLAGS);
	bool runs = flags && !(strtoul(flags, NULL, 10) & PF_EXITING);

	free(text);
	return runs;
}
