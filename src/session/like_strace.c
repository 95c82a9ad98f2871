#include "session/like_strace.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "base/kernel_files.h"
#include "base/message.h"

static void resolve(const struct options *options, int proc, struct id_list *ids)
{
	struct id_list found = { 0 };

	for (size_t i = 0; i < ids->count; i++) {
		pid_t id = ids->ids[i];
		char *status = read_text_at(proc, "%d/status", id);

		if (!status)
			tell_as(options->strace.voice, "attach: %d: No such process", id);
		else if (options->target.no_inherit)
			id_list_add(&found, id);
		else
			id_list_add(&found, (pid_t)proc_status_number(status, "Tgid"));
		free(status);
	}
	free(ids->ids);
	*ids = found;
}

int strace_resolve_ids(struct options *options)
{
	struct target_options *target = &options->target;
	struct id_list *ids = target->no_inherit ? &target->tids : &target->pids;
	int proc;

	if (!ids->count)
		return 0;
	proc = proc_open();
	if (proc < 0)
		return -1;
	resolve(options, proc, ids);
	close(proc);
	return ids->count || target->command ? 0 : -1;
}

void strace_tell_attached(const struct options *options, const struct trace_scope *scope)
{
	const struct target_options *target = &options->target;
	const struct id_list *ids = target->no_inherit ? &target->tids : &target->pids;

	for (size_t i = 0; i < ids->count && !(options->output.quiet & QUIET_ATTACH); i++) {
		char *status = read_text_at(scope->proc, "%d/status", ids->ids[i]);
		int threads = status ? (int)proc_status_number(status, "Threads") : 1;

		if (threads > 1 && !target->no_inherit)
			tell_as(options->strace.voice, "Process %d attached with %d threads",
				ids->ids[i], threads);
		else
			tell_as(options->strace.voice, "Process %d attached", ids->ids[i]);
		free(status);
	}
}

static void add_thread(void *tids, int directory, UNUSED pid_t pid, pid_t tid)
{
	char state = proc_state(directory, ".");

	if (state && state != 'Z' && state != 'X')
		id_list_add(tids, tid);
}

void strace_tell_detached(const struct options *options, const struct trace_scope *scope,
			  const struct capture *capture)
{
	struct id_list tids = { 0 };

	if (options->output.quiet & QUIET_ATTACH)
		return;
	/* The hooks have never seen one that was blocked throughout. */
	scope_visit_threads(scope, add_thread, &tids);
	capture_list_threads(capture, &tids);
	for (size_t i = 0; i < tids.count; i++)
		tell_as(options->strace.voice, "Process %d detached", tids.ids[i]);
	free(tids.ids);
}

void strace_die_by(int number)
{
	sigset_t signals;

	prctl(PR_SET_DUMPABLE, 0);
	signal(number, SIG_DFL);
	sigemptyset(&signals);
	sigaddset(&signals, number);
	pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
	kill(getpid(), number);
	/* The first process of a pid namespace is immune. */
	_exit(EXIT_SIGNAL_BASE + number);
}
