#include "target/attached.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/kernel_files.h"
#include "base/memory.h"
#include "base/message.h"
#include "base/shortage.h"

struct target_task {
	pid_t pid;
	/* 0 for a whole process. */
	pid_t tid;
	/* Under /proc. It stays with the task even if the id is reused. */
	int directory;
};

struct attached {
	const struct target_options *options;
	const struct id_list *excluded;
	int proc;
	struct target_task *tasks;
	size_t count, capacity, ended;
};

/* A process whose first thread has ended shows as a zombie for as long as it has others. */
static bool is_alive(const struct target_task *task)
{
	char *status = read_text_at(task->directory, "status");
	bool alive;

	/* This takes no fd, but counts a zombie as alive. */
	if (!status)
		return shortage_note() && !faccessat(task->directory, "status", F_OK, 0);
	alive = (!strstr(status, "\nState:\tZ") && !strstr(status, "\nState:\tX")) ||
		(!task->tid && proc_status_number(status, "Threads") > 1);
	free(status);
	return alive;
}

static int open_task(struct target_task *task, int proc, pid_t id, bool is_thread)
{
	const char *noun = is_thread ? "thread" : "process";
	char *status;
	bool is_kernel_thread;

	*task = (struct target_task){ .tid = is_thread ? id : 0,
				      .directory = proc_open_task(proc, id) };
	status = task->directory < 0 ? NULL : read_text_at(task->directory, "status");
	if (!status)
		return shortage_refuse() ?:
					   fail("no %s has the id %d; look it up with %s", noun, id,
					is_thread ? "ps -eL" : "ps or pgrep");
	task->pid = (pid_t)proc_status_number(status, "Tgid");
	is_kernel_thread = proc_status_number(status, "Kthread");
	free(status);
	if (task->pid == getpid())
		return fail("%d is augtrace itself; name another %s", id, noun);
	if (is_kernel_thread)
		return fail("%d is a kernel thread, which makes no syscalls; name another %s", id,
			    noun);
	if (!is_thread && task->pid != id)
		return fail("%d is a thread of process %d; use -t %d, or -p %d for all its threads",
			    id, task->pid, id, task->pid);
	if (!is_alive(task))
		return fail("%s %d has already ended; name one that is running", noun, id);
	return 0;
}

/* By one of the first `count` tasks. */
static bool is_covered(const struct attached *attached, size_t count,
		       const struct target_task *task)
{
	for (const struct target_task *other = attached->tasks; other < attached->tasks + count;
	     other++)
		if (other->pid == task->pid && (!other->tid || other->tid == task->tid))
			return true;
	return false;
}

static struct target_task *add_task(struct attached *attached)
{
	attached->tasks = must_grow(attached->tasks, attached->count, &attached->capacity,
				    sizeof(*attached->tasks));
	return &attached->tasks[attached->count++];
}

static void list_children(void *children, int directory, UNUSED pid_t pid, UNUSED pid_t tid)
{
	char *text = read_text_at(directory, "children"), *at = text;

	for (pid_t child; at && (child = (pid_t)strtol(at, &at, 10));)
		id_list_add(children, child);
	free(text);
}

/* Adds the task's living children that are neither traced nor meant not to be. */
static void find_children(const struct attached *attached, const struct target_task *task,
			  struct id_list *found)
{
	struct id_list children = { 0 };

	if (!task->tid)
		proc_visit_threads(task->directory, task->pid, list_children, &children);
	for (size_t i = 0; i < children.count; i++) {
		struct target_task child = { .pid = children.ids[i] };

		if (id_list_has(attached->excluded, child.pid) ||
		    is_covered(attached, attached->count, &child))
			continue;
		child.directory = proc_open_task(attached->proc, child.pid);
		if (child.directory < 0)
			continue;
		if (is_alive(&child))
			id_list_add(found, child.pid);
		close(child.directory);
	}
	free(children.ids);
}

void attached_add_descendants(struct attached *attached)
{
	for (size_t i = 0; attached->options->children && i < attached->count; i++) {
		struct id_list children = { 0 };

		find_children(attached, &attached->tasks[i], &children);
		for (size_t j = 0; j < children.count; j++) {
			pid_t pid = children.ids[j];
			int directory = proc_open_task(attached->proc, pid);

			if (directory < 0)
				continue;
			*add_task(attached) = (struct target_task){ pid, 0, directory };
		}
		free(children.ids);
	}
}

void attached_list_processes(const struct attached *attached, struct id_list *processes)
{
	for (size_t i = 0; i < attached->count; i++)
		if (!attached->tasks[i].tid)
			id_list_add(processes, attached->tasks[i].pid);
}

void attached_warn_of_children(const struct attached *attached)
{
	struct id_list children = { 0 };

	for (size_t i = 0; !attached->options->children && i < attached->count; i++)
		find_children(attached, &attached->tasks[i], &children);
	if (children.count == 1)
		warn_user("the existing child %d is not traced; add --children to trace it",
			  children.ids[0]);
	else if (children.count)
		warn_user(
			"%zu existing children, such as %d, are not traced; add --children to trace them",
			children.count, children.ids[0]);
	free(children.ids);
}

void attached_warn_of_stops(const struct attached *attached)
{
	for (size_t i = 0; i < attached->count; i++) {
		const struct target_task *task = &attached->tasks[i];
		char state = proc_state(task->directory, ".");

		if (state == 'T')
			warn_user(
				"process %d is stopped, and makes no calls; continue it with kill -CONT %d",
				task->pid, task->pid);
		else if (state == 't')
			warn_user(
				"process %d is stopped by a debugger or tracer, and makes no calls until that lets it go on",
				task->pid);
	}
}

struct attached *attached_open(const struct target_options *options, int proc,
			       const struct id_list *excluded)
{
	size_t pids = options->pids.count, total = pids + options->tids.count;
	struct attached *attached = must_calloc(1, sizeof(*attached));
	int error = 0;

	*attached = (struct attached){ .options = options, .excluded = excluded, .proc = proc };
	if (options->children && faccessat(proc, "thread-self/children", F_OK, 0))
		error = fail(
			"--children needs a kernel built with CONFIG_PROC_CHILDREN; name each process with -p");
	for (size_t i = 0; i < total && !error; i++)
		error = open_task(add_task(attached), proc,
				  i < pids ? options->pids.ids[i] : options->tids.ids[i - pids],
				  i >= pids);
	if (error) {
		attached_close(attached);
		return NULL;
	}
	attached_add_descendants(attached);
	return attached;
}

void attached_close(struct attached *attached)
{
	if (!attached)
		return;
	for (size_t i = 0; i < attached->count; i++)
		if (attached->tasks[i].directory >= 0)
			close(attached->tasks[i].directory);
	free(attached->tasks);
	free(attached);
}

bool attached_any_alive(struct attached *attached)
{
	while (attached->ended < attached->count && !is_alive(&attached->tasks[attached->ended]))
		attached->ended++;
	return attached->ended < attached->count;
}

void attached_visit_threads(const struct attached *attached, thread_visitor *visit, void *context)
{
	for (size_t i = 0; i < attached->count; i++) {
		const struct target_task *task = &attached->tasks[i];

		if (is_covered(attached, i, task))
			continue;
		if (task->tid)
			visit(context, task->directory, task->pid, task->tid);
		else
			proc_visit_threads(task->directory, task->pid, visit, context);
	}
}
