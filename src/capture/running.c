#include "capture/running.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>

#include "stacks/blocked_stack.h"
#include "target/privileges.h"

/* Copies a slot that a hook may be writing. Returns whether the copy is of one running call. */
static bool copy_running_call(struct thread *copy, const volatile struct thread *thread)
{
	u32 id = thread->call.id;

	atomic_thread_fence(memory_order_acquire);
	if (thread->state != THREAD_IN_CALL)
		return false;
	atomic_thread_fence(memory_order_acquire);
	*copy = *(const struct thread *)thread;
	atomic_thread_fence(memory_order_acquire);
	return thread->state == THREAD_IN_CALL && thread->call.id == id;
}

/* The call is queued without a stack if it ends meanwhile. */
static void queue_with_stack(const struct object *object, const struct thread *thread,
			     const struct record_call *call, struct queue *queue)
{
	struct assembly assembly = { 0 };
	struct thread later;

	assembly_add_chunks_of(&assembly, call);
	privileges_raise();
	blocked_stack_add(&assembly, object, thread->task, (pid_t)call->task.tid);
	privileges_lower();
	if (copy_running_call(&later, thread) && later.call.entered == call->entered)
		call = assembly_finish_unjoined(&assembly, call);
	queue_add_record(queue, &call->head);
	assembly_clear(&assembly);
}

void running_show(struct running *running, const struct object *object, struct why *why,
		  struct queue *queue, u64 least)
{
	/* Read first, so that the end of a call that is found running comes later. */
	u64 now = object_time(object);

	for (size_t slot = 0; slot < THREADS_MAX && object->threads[slot].uses; slot++) {
		const struct thread *thread = &object->threads[slot];
		const struct record_call *call;
		struct thread copy;

		if (thread->state != THREAD_IN_CALL || thread->call.entered + least > now ||
		    thread->call.entered == running->shown[slot] ||
		    !copy_running_call(&copy, thread) || copy.call.entered + least > now)
			continue;
		/* These records are never dropped, so they wait for room until the end. */
		if (least && !queue_has_room(queue))
			return;
		running->shown[slot] = copy.call.entered;
		copy.call.head.type = RECORD_UNFINISHED;
		copy.call.head.time = now;
		call = why_add_sleep(why, &copy.call);
		if (running->takes_stacks)
			queue_with_stack(object, thread, call, queue);
		else
			queue_add_record(queue, &call->head);
	}
}

static bool may_exist(const struct object *object, const struct thread *thread)
{
	const struct record_task *task = &thread->call.task;

	if (task->tid)
		return !tgkill((pid_t)task->pid, (pid_t)task->tid, 0) || errno != ESRCH;
	/* No hook has run in it: it is new, or the kernel has skipped them all. */
	return object->control->pid_level || !kill((pid_t)thread->kernel_tid, 0) || errno != ESRCH;
}

bool running_any_exists(const struct object *object)
{
	for (size_t slot = 0; slot < THREADS_MAX && object->threads[slot].uses; slot++) {
		const struct thread *thread = &object->threads[slot];

		if (thread->state != THREAD_FREE && may_exist(object, thread))
			return true;
	}
	return false;
}
