#include "capture/blocked.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/message.h"
#include "capture/sampler.h"
#include "stacks/blocked_stack.h"
#include "stacks/running_stack.h"
#include "target/peek.h"
#include "stacks/kernel_frames.h"

#define LOOKS_MAX 3
/* How long running threads may take to get a CPU: each, and all together. */
#define SAMPLE_PATIENCE (250 * MILLISECOND)
#define SAMPLES_PATIENCE (5 * SECOND)

struct survey {
	const struct options *options;
	struct drain *drain;
	struct queue *queue;
	bool was_refused, lacks_stacks;
	u64 waited;
	struct sampler sampler;
};

/* Returns the letter of the thread's state, or 0 if it is gone. */
static char read_state(const struct survey *survey, u16 *last_cpu)
{
	char *text = peek_text(survey->sampler.tid, "stat");
	const char *cpu = proc_stat_field(text, STAT_PROCESSOR);

	if (cpu)
		*last_cpu = strtoul(cpu, NULL, 10);
	free(text);
	return proc_state(survey->sampler.directory, ".");
}

/* A stopped thread still shows its last call, which has already returned. */
static enum thread_condition condition_of(char state, const char *syscall)
{
	if (state == 'T' || state == 't')
		return state == 'T' ? CONDITION_STOPPED : CONDITION_TRACED;
	if (state == 'Z' || state == 'X')
		return CONDITION_ZOMBIE;
	if (state == 'R' || (syscall && !strcmp(syscall, "running\n")))
		return CONDITION_RUNNING;
	return syscall ? CONDITION_BLOCKED : CONDITION_UNKNOWN;
}

/* The last inspection has left the thread's task_struct in the spare lane. */
static void add_user_stack(struct survey *survey)
{
	const struct lane *spare = object_spare_lane(survey->sampler.object, SPARE_OF_DRAINER);

	blocked_stack_add(&survey->sampler.assembly, survey->sampler.object, spare->task,
			  survey->sampler.tid);
}

static void add_running_stack(struct survey *survey)
{
	u64 began = clock_ns(CLOCK_MONOTONIC);

	if (survey->waited < SAMPLES_PATIENCE)
		running_stack_add(&survey->sampler.assembly, survey->sampler.tid, SAMPLE_PATIENCE);
	survey->waited += clock_ns(CLOCK_MONOTONIC) - began;
}

static void add_kernel_stack(struct survey *survey)
{
	struct frames frames;
	char *text;

	text = peek_text(survey->sampler.tid, "stack");
	/* The file is also missing once the thread is. */
	if (!text && (errno == EACCES || errno == EPERM || errno == ENOENT))
		survey->lacks_stacks |= !faccessat(survey->sampler.directory, "stat", F_OK, 0);
	frames_parse(&frames, text);
	frames_add(&frames, STACK_OF_SLEEP, &survey->sampler.assembly);
	free(text);
}

enum look_result {
	FOUND,
	/* It is gone, its call is not selected, or the hooks report it. */
	FOUND_NOTHING,
	/* It ran meanwhile, so the parts may not belong together. */
	FOUND_MOVING,
};

/* Fills in the header of a RECORD_UNFINISHED or a RECORD_THREAD, and the assembly. */
static enum look_result examine(struct survey *survey, struct record_call *call,
				const char *syscall)
{
	char state = read_state(survey, &call->cpu), *again;
	enum thread_condition condition = condition_of(state, syscall);
	bool has_moved;

	if (!state)
		return FOUND_NOTHING;
	if (condition == CONDITION_BLOCKED && sampler_parse_call(syscall, call)) {
		call->head.type = RECORD_UNFINISHED;
		if (!sampler_capture(&survey->sampler, call))
			return FOUND_NOTHING;
	} else if (survey->options->snapshot) {
		call->head.type = RECORD_THREAD;
		call->number = condition;
		if (!syscall || condition == CONDITION_RUNNING || condition == CONDITION_ZOMBIE)
			return FOUND;
	} else {
		return FOUND_NOTHING;
	}
	if (survey->options->snapshot || survey->options->depth.why)
		add_kernel_stack(survey);
	if (survey->options->depth.call_graph)
		add_user_stack(survey);
	again = peek_text(survey->sampler.tid, "syscall");
	has_moved = !again || strcmp(syscall, again) != 0;
	free(again);
	return has_moved ? FOUND_MOVING : FOUND;
}

static enum look_result look(struct survey *survey, struct record_call *call)
{
	char *syscall = peek_text(survey->sampler.tid, "syscall");
	enum look_result finding;

	survey->was_refused |= !syscall && (errno == EPERM || errno == EACCES);
	survey->sampler.would_wait |= !syscall && errno == EAGAIN;
	call->head.flags = CALL_ENTRY_UNSEEN;
	finding = examine(survey, call, syscall);
	free(syscall);
	if (finding != FOUND)
		assembly_clear(&survey->sampler.assembly);
	return finding;
}

static void sample_thread(void *context, int directory, pid_t pid, pid_t tid)
{
	struct record_call call = { .task = { .pid = pid, .tid = tid } };
	enum look_result finding = FOUND_MOVING;
	struct survey *survey = context;
	enum inspection_result result;

	drain_rings(survey->drain);
	survey->sampler.directory = directory;
	survey->sampler.tid = tid;
	result = sampler_inspect(&survey->sampler);
	if (result < INSPECTION_NATIVE)
		return;
	call.abi = result == INSPECTION_COMPAT ? ABI_COMPAT : ABI_NATIVE;
	for (int i = 0; i < LOOKS_MAX && finding == FOUND_MOVING; i++)
		finding = look(survey, &call);
	if (finding == FOUND_MOVING && survey->options->snapshot) {
		call.head.type = RECORD_THREAD;
		call.number = CONDITION_RUNNING;
	} else if (finding != FOUND) {
		return;
	}
	if (call.head.type == RECORD_THREAD && call.number == CONDITION_RUNNING &&
	    survey->options->depth.call_graph)
		add_running_stack(survey);
	proc_read_comm(directory, call.task.comm);
	/* If the hooks have still not seen the thread, its call ends after this time. */
	call.head.time = object_time(survey->sampler.object);
	if (call.head.type == RECORD_THREAD || sampler_inspect(&survey->sampler) == result)
		queue_add_record(survey->queue,
				 &assembly_finish(&survey->sampler.assembly, &call)->head);
	assembly_clear(&survey->sampler.assembly);
}

void blocked_sample(const struct options *options, const struct trace_scope *scope,
		    const struct object *object, const struct plans *plans, struct drain *drain,
		    struct queue *queue)
{
	struct survey *survey = must_calloc(1, sizeof(*survey));

	*survey = (struct survey){ options, drain, queue,
				   .sampler = { object, plans, .lane = SPARE_OF_DRAINER } };
	scope_visit_threads(scope, sample_thread, survey);
	if (survey->was_refused && options->snapshot)
		warn_user(
			"not allowed to see the calls of some threads; that takes CAP_SYS_PTRACE");
	else if (survey->was_refused)
		warn_user(
			"calls that are already blocked will show only when they end; showing them now takes CAP_SYS_PTRACE");
	if (survey->sampler.would_wait)
		warn_user(
			"some blocked calls are shown only in part, since reading them would wait for a page or a lock of the target");
	if (survey->lacks_stacks)
		warn_user(
			"cannot read the kernel stacks of threads that are already blocked; that takes CAP_SYS_ADMIN, and a kernel with CONFIG_STACKTRACE");
	free(survey);
}
