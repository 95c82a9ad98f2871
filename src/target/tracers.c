#include "target/tracers.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/kernel_files.h"
#include "base/message.h"
#include "record.h"
#include "target/privileges.h"
#include "target/proc.h"

static void look_for_name(void *found, int directory, UNUSED pid_t pid, UNUSED pid_t tid)
{
	char comm[COMM_SIZE];

	proc_read_comm(directory, comm);
	*(bool *)found |= !strcmp(comm, TRACER_THREAD_NAME);
}

static bool may_use_bpf(const char *status)
{
	static const char key[] = "\nCapPrm:";
	const char *line = strstr(status, key);

	return line && strtoull(line + strlen(key), NULL, 16) &
			       (CAPABILITY(CAP_BPF) | CAPABILITY(CAP_SYS_ADMIN));
}

/* Any program can take the name, and must not hide from a trace by that. */
static void examine(void *tracers, int directory, pid_t pid, UNUSED pid_t tid)
{
	char *status = read_text_at(directory, "status");
	bool has_name = false;

	if (pid != getpid() && status && may_use_bpf(status))
		proc_visit_threads(directory, pid, look_for_name, &has_name);
	if (has_name && !proc_is_in_user_namespace(directory, "."))
		id_list_add(tracers, pid);
	free(status);
}

void tracers_find(int proc, const struct id_list *among, struct id_list *tracers)
{
	proc_visit_among(proc, among, examine, tracers);
}

void tracers_warn_of(pid_t pid)
{
	warn_user("process %d is not traced, as it is another augtrace; it is with -p %d", pid,
		  pid);
}
