#include "capture/running.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

#include "capture/fence.h"
#include "stacks/blocked_stack.h"
#include "target/privileges.h"

/* A fence may interrupt every CPU, so each one serves this many calls. */
#define LOOKS_PER_ROUND 64

/* At a slot that a hook may be writing. */
struct look {
	u32 slot, id;
	struct thread copy;
	struct kernel_stack sleep;
};

static bool is_due(const struct running *running, const struct thread *thread, u32 slot, u64 latest)
{
	return thread->state == THREAD_IN_CALL && thread->call.entered <= latest &&
	       thread->call.entered != running->shown[slot] && thread->task != TASK_LEFT_OUT;
}

/* After a fence: whether the copy is of one call, whole, and that call is still running. */
static bool still_holds(const struct look *look, const struct object *object)
{
	const struct thread *thread = &object->threads[look->slot];

	return thread->state == THREAD_IN_CALL && thread->call.id == look->id &&
	       !memcmp(&thread->call, &look->copy.call, sizeof(thread->call)) &&
	       !memcmp(thread->payload, look->copy.payload, sizeof(thread->payload));
}

/* The call is queued without a stack if it ends meanwhile. */
static void queue_with_stack(const struct object *object, const struct look *look,
			     const struct record_call *call, struct queue *queue)
{
	const struct thread *thread = &object->threads[look->slot];
	struct assembly assembly = { 0 };

	assembly_add_chunks_of(&assembly, call);
	privileges_raise();
	blocked_stack_add(&assembly, object, look->copy.task, (pid_t)call->task.tid);
	privileges_lower();
	fence_hooks(object);
	if (thread->state == THREAD_IN_CALL && thread->call.id == look->id)
		call = assembly_finish_unjoined(&assembly, call);
	queue_add_record(queue, &call->head);
	assembly_clear(&assembly);
}

/* The ids have been read. A copy that lies between two fences can be checked against its slot. */
static void copy_slots(struct look *looks, size_t count, const struct object *object,
		       const struct why *why)
{
	fence_hooks(object);
	for (struct look *look = looks; look < looks + count; look++) {
		look->copy = object->threads[look->slot];
		why_copy_sleep(why, &look->copy.call, &look->sleep);
	}
	fence_hooks(object);
}

void running_show(struct running *running, const struct object *object, struct why *why,
		  struct queue *queue, u64 least)
{
	/* Read first, so that the end of a call that is found running comes later. */
	u64 now = object_time(object), latest = now > least ? now - least : 0;
	struct look looks[LOOKS_PER_ROUND];
	u32 slot = 0;

	for (;;) {
		size_t count = 0;

		for (; count < LOOKS_PER_ROUND && slot < THREADS_MAX && object->threads[slot].uses;
		     slot++) {
			if (!is_due(running, &object->threads[slot], slot, latest))
				continue;
			looks[count].slot = slot;
			looks[count++].id = object->threads[slot].call.id;
		}
		if (!count)
			return;
		copy_slots(looks, count, object, why);
		for (struct look *look = looks; look < looks + count; look++) {
			const struct record_call *call;

			if (!is_due(running, &look->copy, look->slot, latest) ||
			    !still_holds(look, object))
				continue;
			/* These records are never dropped, so they wait for room until the end. */
			if (least && !queue_has_room(queue))
				return;
			running->shown[look->slot] = look->copy.call.entered;
			look->copy.call.head.type = RECORD_UNFINISHED;
			look->copy.call.head.time = now;
			call = why_add_sleep(why, &look->copy.call, &look->sleep);
			if (running->takes_stacks)
				queue_with_stack(object, look, call, queue);
			else
				queue_add_record(queue, &call->head);
		}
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
