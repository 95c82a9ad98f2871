#include "target/scope.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/kernel_files.h"
#include "base/memory.h"
#include "base/message.h"
#include "target/output_readers.h"
#include "target/criteria.h"
#include "target/tracers.h"

int scope_open(struct trace_scope *scope, const struct target_options *options, pid_t launched)
{
	*scope = (struct trace_scope){
		.options = options, .launched = launched, .proc = -1, .cgroup_fd = -1
	};
	id_list_add(&scope->excluded, getpid());
	for (size_t i = 0; i < options->excluded.count; i++)
		id_list_add(&scope->excluded, options->excluded.ids[i]);

	if ((options->cpus && criteria_set_cpus(&scope->criteria, options->cpus)) ||
	    (options->user && criteria_set_user(&scope->criteria, options->user)) ||
	    criteria_set_names(&scope->criteria, &options->names))
		return -1;
	if (options->cgroup &&
	    (scope->cgroup_fd = criteria_open_cgroup(options->cgroup, &scope->cgroup_path)) < 0)
		return -1;
	if (launched && !options->whole_system && !options->pids.count && !options->tids.count)
		return 0;
	scope->proc = proc_open();
	if (scope->proc < 0)
		return -1;
	if (!options->whole_system &&
	    !(scope->attached = attached_open(options, scope->proc, &scope->excluded)))
		return -1;
	return 0;
}

void scope_close(struct trace_scope *scope)
{
	attached_close(scope->attached);
	if (scope->proc >= 0)
		close(scope->proc);
	if (scope->cgroup_fd >= 0)
		close(scope->cgroup_fd);
	free(scope->cgroup_path);
	free(scope->processes.ids);
	free(scope->excluded.ids);
}

static void exclude_tracer(struct trace_scope *scope, pid_t pid)
{
	if (id_list_has(&scope->options->pids, pid) || scope_excludes(scope, pid))
		return;
	tracers_warn_of(pid);
	id_list_add(&scope->excluded, pid);
}

/* Frees the list. Returns -1 after one line if one of them was asked for by its id. */
static int exclude_readers(struct trace_scope *scope, struct id_list *readers, bool are_ours)
{
	int error = 0;

	for (size_t i = 0; i < readers->count && !error; i++) {
		pid_t pid = readers->ids[i];
		char *comm = read_text_at(scope->proc, "%d/comm", pid);
		int length = comm ? (int)strlen(comm) - 1 : 0;

		if (id_list_has(&scope->options->pids, pid))
			error = fail(
				"%.*s/%d carries this trace's own output, so each line would cause more; write to a file with -o",
				length, comm ? comm : "", pid);
		else if (pid != scope->launched && !scope_excludes(scope, pid))
			warn_user("%.*s/%d is not traced, as it carries %s with -o FILE", length,
				  comm ? comm : "", pid,
				  are_ours ?
					  "the output; it is" :
					  "the output of another augtrace; it is if that one runs");
		if (pid != scope->launched)
			id_list_add(&scope->excluded, pid);
		free(comm);
	}
	free(readers->ids);
	return error;
}

int scope_exclude_feedback(struct trace_scope *scope, int fd, pid_t helper)
{
	struct id_list readers = { 0 }, their_readers = { 0 }, tracers = { 0 };
	const struct id_list *candidates = scope->attached ? &scope->processes : NULL;
	int error;

	if (scope->proc < 0)
		return 0;
	if (helper)
		id_list_add(&scope->excluded, helper);
	if (scope->attached) {
		attached_add_descendants(scope->attached);
		attached_list_processes(scope->attached, &scope->processes);
	}
	output_readers_find(scope->proc, fd, candidates, &readers);
	tracers_find(scope->proc, candidates, &tracers);
	for (size_t i = 0; i < tracers.count; i++)
		exclude_tracer(scope, tracers.ids[i]);
	if (!scope->attached)
		output_readers_find_of_tracers(scope->proc, &tracers, &their_readers);
	free(tracers.ids);
	error = exclude_readers(scope, &readers, true);
	return exclude_readers(scope, &their_readers, false) ?: error;
}

bool scope_has_criteria(const struct trace_scope *scope)
{
	const struct target_options *options = scope->options;

	return options->cpus || options->user || options->cgroup || options->names.count;
}

bool scope_excludes(const struct trace_scope *scope, pid_t id)
{
	return id_list_has(&scope->excluded, id);
}

bool scope_has_running_threads(const struct trace_scope *scope)
{
	return scope->proc >= 0;
}

static bool is_in_cgroup(int directory, const char *path)
{
	char *groups = read_text_at(directory, "cgroup");
	const char *own = groups ? strstr(groups, "0::/") : NULL;
	size_t length = strlen(path);
	bool is_in = own && !strncmp(own + 3, path, length) && strchr("/\n", own[3 + length]);

	free(groups);
	return is_in;
}

static bool meets_criteria(const struct trace_scope *scope, int directory)
{
	const struct target_options *options = scope->options;
	bool meets =
		!options->cpus && (!options->cgroup || is_in_cgroup(directory, scope->cgroup_path));
	char comm[COMM_SIZE], *status;

	if (meets && options->names.count) {
		proc_read_comm(directory, comm);
		meets = name_matches(&scope->criteria.names, comm);
	}
	if (meets && options->user) {
		status = read_text_at(directory, "status");
		meets = status && proc_status_number(status, "Uid") == scope->criteria.uid;
		free(status);
	}
	return meets;
}

struct visit {
	const struct trace_scope *scope;
	thread_visitor *visit;
	void *context;
};

static void visit_thread(void *context, int directory, pid_t pid, pid_t tid)
{
	const struct visit *visit = context;
	const struct trace_scope *scope = visit->scope;

	if (pid != scope->launched && !scope_excludes(scope, pid) && !scope_excludes(scope, tid) &&
	    meets_criteria(scope, directory))
		visit->visit(visit->context, directory, pid, tid);
}

static void visit_process(void *context, int directory, UNUSED pid_t unused, pid_t pid)
{
	proc_visit_threads(directory, pid, visit_thread, context);
}

void scope_visit_threads(const struct trace_scope *scope, thread_visitor *visit, void *context)
{
	struct visit filtered = { scope, visit, context };

	if (scope->attached)
		attached_visit_threads(scope->attached, visit_thread, &filtered);
	else if (scope->proc >= 0)
		proc_visit_processes(scope->proc, visit_process, &filtered);
}
