#include "inject/injector.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/close_all.h"
#include "base/memory.h"
#include "base/message.h"
#include "base/thread.h"
#include "inject/choice.h"
#include "names.h"
#include "target/privileges.h"
#include "target/proc.h"

/* From Linux 6.6: each side wakes the other on its own CPU, which is several times quicker. */
#define NOTIF_SET_FLAGS SECCOMP_IOW(4, u64)
#define SYNC_WAKE_UP 1UL
#define NEVER (~0ULL)

struct pending_call {
	struct seccomp_notif_resp answer;
	u64 arrived, due;
	pid_t pid, tid;
	u32 slot;
	/* NULL for one that is passed on. */
	const struct injection *injection;
};

struct injector {
	const struct object *object;
	struct interception interception;
	/* NULL once the trace has ended. */
	struct chooser *chooser;
	struct pending_call *delayed;
	size_t delayed_count, capacity;
};

static void answer(const struct injector *injector, const struct pending_call *call)
{
	const struct interception *interception = &injector->interception;
	const struct injection *injection = call->injection;
	int signal = injection ? injection->signal : 0;
	bool is_answered;

	/* The thread may have been killed, or interrupted, and its slot or its id reused. */
	if (injection &&
	    ioctl(interception->listener, SECCOMP_IOCTL_NOTIF_ID_VALID, &call->answer.id))
		return;
	if (injection)
		injector->object->injection_marks[call->slot] = (struct injection_mark){
			call->arrived, (injection->has_result ? INJECTED_RESULT : 0) |
					       (injection->delay_ns ? INJECTED_DELAY : 0) |
					       (signal ? INJECTED_SIGNAL : 0)
		};
	/* Where it would interrupt the wait, the call would start again and be hit again. */
	if (signal && interception->defers_signals)
		tgkill(call->pid, call->tid, signal);
	is_answered = !ioctl(interception->listener, SECCOMP_IOCTL_NOTIF_SEND, &call->answer);
	if (!injection || interception->defers_signals)
		return;
	if (!is_answered)
		injector->object->injection_marks[call->slot].kinds = 0;
	else if (signal)
		tgkill(call->pid, call->tid, signal);
}

static void take_call(struct injector *injector)
{
	struct seccomp_notif arrival = { 0 };
	struct ruling choice = { 0 };
	struct pending_call call;

	if (ioctl(injector->interception.listener, SECCOMP_IOCTL_NOTIF_RECV, &arrival))
		return;
	call = (struct pending_call){ .answer = { .id = arrival.id,
						  .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE } };
	if (injector->chooser)
		choice = chooser_judge(injector->chooser, &arrival);
	if (choice.injection) {
		call.injection = choice.injection;
		call.pid = (pid_t)choice.thread->call.task.pid;
		call.tid = (pid_t)arrival.pid;
		call.slot = choice.thread->call.slot;
		call.arrived = object_time(injector->object);
		call.due = call.arrived + choice.injection->delay_ns;
		if (choice.injection->has_result)
			call.answer =
				(struct seccomp_notif_resp){ .id = arrival.id,
							     .val = choice.injection->result };
	}
	if (call.due == call.arrived) {
		answer(injector, &call);
		return;
	}
	injector->delayed = must_grow(injector->delayed, injector->delayed_count,
				      &injector->capacity, sizeof(call));
	injector->delayed[injector->delayed_count++] = call;
}

/* Answers the calls that are due by `now`, and returns when the next one is. */
static u64 release_due(struct injector *injector, u64 now)
{
	u64 next = NEVER;

	for (size_t i = injector->delayed_count; i--;) {
		struct pending_call *call = &injector->delayed[i];

		if (call->due > now) {
			next = AT_MOST(call->due, next);
			continue;
		}
		answer(injector, call);
		*call = injector->delayed[--injector->delayed_count];
	}
	return next;
}

/* From here on it needs nothing but the listener, and must not keep a pipeline from ending. */
static void stand_down(struct injector *injector)
{
	release_due(injector, NEVER);
	chooser_free(injector->chooser);
	injector->chooser = NULL;
	close_all_but(&injector->interception.listener, 1);
	privileges_renounce();
}

/* Until no process has the filter any more. */
static void serve(struct injector *injector, int lifeline)
{
	struct pollfd watched[] = { { .fd = injector->interception.listener, .events = POLLIN },
				    { .fd = lifeline, .events = POLLIN } };

	for (;;) {
		u64 now = object_time(injector->object), next = release_due(injector, now);
		struct timespec patience = timespec_of(next - now);

		if (ppoll(watched, injector->chooser ? 2 : 1, next == NEVER ? NULL : &patience,
			  NULL) < 0 &&
		    errno != EINTR)
			return;
		if (injector->chooser && watched[1].revents)
			stand_down(injector);
		if (watched[0].revents & POLLIN)
			take_call(injector);
		else if (watched[0].revents)
			return;
	}
}

static _Noreturn void run(const struct options *options, struct injector *injector, int lifeline,
			  int proc)
{
	int listener = injector->interception.listener;
	int kept[] = { STDERR_FILENO, listener, lifeline, proc, injector->object->inspect_fd };
	sigset_t all;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, NULL);
	setsid();
	prctl(PR_SET_NAME, "augtrace-inject");
	close_all_but(kept, ARRAY_SIZE(kept));
	thread_favour(0);
	ioctl(listener, NOTIF_SET_FLAGS, SYNC_WAKE_UP);
	injector->chooser = chooser_new(options, injector->object, proc);
	serve(injector, lifeline);
	_exit(0);
}

int injector_start(const struct options *options, const struct object *object,
		   struct interception interception)
{
	struct injector injector = { .object = object, .interception = interception };
	int proc = proc_open(), ends[2] = { -1, -1 };
	pid_t pid = proc < 0 || pipe2(ends, O_CLOEXEC) ? -1 : fork();

	if (!pid)
		run(options, &injector, ends[0], proc);
	if (pid < 0 && proc >= 0) {
		fail("cannot start a process for the injection: %m; check ulimit -a");
		close(ends[1]);
	}
	close(ends[0]);
	close(proc);
	close(interception.listener);
	return pid < 0 ? -1 : ends[1];
}
