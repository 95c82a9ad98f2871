#include "capture/tracer_watch.h"

#include <stdlib.h>
#include <string.h>

#include "base/kernel_files.h"
#include "target/tracers.h"

/* Each thread's next hook frees its slot. */
static void leave_out(const struct object *object, pid_t pid)
{
	for (size_t slot = 0; slot < THREADS_MAX && object->threads[slot].uses; slot++) {
		struct thread *thread = &object->threads[slot];
		u64 task = __atomic_load_n(&thread->task, __ATOMIC_ACQUIRE);

		/* The slot may go to another thread at any moment. */
		if (task && thread->state != THREAD_FREE && thread->call.task.pid == (u32)pid)
			__sync_bool_compare_and_swap(&thread->task, task, TASK_LEFT_OUT);
	}
	tracers_warn_of(pid);
}

/* Until its printing thread exists, its first thread bears that one's name. */
static bool is_starting(const struct trace_scope *scope, pid_t pid)
{
	char *comm = read_text_at(scope->proc, "%d/comm", pid);
	bool has_name = comm && !strcmp(comm, TRACER_THREAD_NAME "\n");

	free(comm);
	return has_name;
}

static bool is_tracer(const struct trace_scope *scope, pid_t pid)
{
	struct id_list found = { 0 };

	tracers_find(scope->proc, &(struct id_list){ .ids = &pid, .count = 1 }, &found);
	free(found.ids);
	return found.count;
}

bool tracer_watch_look(struct tracer_watch *watch, const struct object *object,
		       const struct trace_scope *scope)
{
	bool traces_one = false;

	for (size_t slot = 0; slot < THREADS_MAX && object->threads[slot].uses; slot++) {
		const struct thread *thread = &object->threads[slot];
		pid_t pid = (pid_t)thread->call.task.pid;

		if (thread->state == THREAD_FREE || thread->task <= TASK_LEFT_OUT ||
		    watch->checked[slot] == thread->uses ||
		    memcmp(thread->call.task.comm, TRACER_THREAD_NAME,
			   sizeof(TRACER_THREAD_NAME)) != 0)
			continue;
		if (is_starting(scope, pid))
			continue;
		watch->checked[slot] = thread->uses;
		if (!is_tracer(scope, pid))
			continue;
		if (scope->options->whole_system)
			leave_out(object, pid);
		else
			traces_one = true;
	}
	return traces_one;
}
