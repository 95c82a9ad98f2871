#include "inject/choice.h"

#include <linux/audit.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"
#include "base/table.h"
#include "capture/sampler.h"
#include "decode/decode.h"
#include "filter/paths.h"
#include "row.h"

/* By the slot and the syscall, so that there are never more than a slot has had different calls. */
struct call_count {
	/* Tells the slot's present thread from earlier ones. */
	u32 uses;
	u64 calls;
};

struct chooser {
	const struct options *options;
	int proc;
	struct table counts;
	/* By the low bits of a thread's id, where it was last found. */
	u16 slot_hints[THREADS_MAX];
	/* Both are NULL unless -P, --fd or --fd-type narrow the injections. */
	struct plans *plans;
	struct decoder *decoder;
	struct sampler sampler;
};

struct chooser *chooser_new(const struct options *options, const struct object *object, int proc)
{
	struct chooser *chooser = must_calloc(1, sizeof(*chooser));

	chooser->options = options;
	chooser->proc = proc;
	chooser->counts.value_size = sizeof(struct call_count);
	if (filters_files(&options->filter)) {
		chooser->plans = plans_compile(&(struct selection){ 0 }, (struct copy_limits){ 0 });
		chooser->decoder = decoder_new();
	}
	chooser->sampler.object = object;
	chooser->sampler.plans = chooser->plans;
	chooser->sampler.lane = SPARE_OF_INJECTOR;
	return chooser;
}

void chooser_free(struct chooser *chooser)
{
	table_clear(&chooser->counts);
	if (chooser->plans) {
		plans_free(chooser->plans);
		decoder_free(chooser->decoder);
	}
	free(chooser);
}

static bool is_thread(const struct thread *thread, u32 tid)
{
	return thread->state != THREAD_FREE && thread->call.task.tid == tid;
}

/* NULL if it is not traced. A hook has run in any that is, as it returned from its birth. */
static const struct thread *find_thread(struct chooser *chooser, u32 tid)
{
	const struct thread *threads = chooser->sampler.object->threads;
	u16 *hint = &chooser->slot_hints[tid % THREADS_MAX];

	for (u32 slot = 0; !is_thread(&threads[*hint], tid); *hint = slot++)
		if (slot == THREADS_MAX || !threads[slot].uses)
			return NULL;
	return &threads[*hint];
}

/* A call that is made through socketcall or ipc goes by its own name first. */
static const struct syscall *syscall_of(const struct injections *injections,
					const struct record_call *call)
{
	const struct syscall *syscall = catalog_by_number(call->abi, call->number);
	const struct row *row = syscall ? syscall->rows[call->abi] : NULL;
	const struct subcall *subcall = row ? row_subcall(row, call->args[0]) : NULL;
	const struct syscall *inner = subcall ? catalog_by_name(subcall->name) : NULL;

	return injection_for(injections, inner, call->abi) ? inner : syscall;
}

static bool concerns_chosen_file(struct chooser *chooser, struct record_call *call)
{
	struct sampler *sampler = &chooser->sampler;
	bool had_been_refused = sampler->was_refused, passes = false;
	const struct event *event;

	sampler->tid = (pid_t)call->task.tid;
	sampler->directory = proc_open_task(chooser->proc, sampler->tid);
	if (sampler->directory < 0)
		return false;
	if (sampler_capture(sampler, call) &&
	    (event = decode_record(chooser->decoder,
				   &assembly_finish(&sampler->assembly, call)->head)))
		passes = files_pass(&chooser->options->filter, event);
	if (sampler->was_refused && !had_been_refused)
		warn_user(
			"not allowed to read the paths in the calls of thread %d, so -P may miss them for the injection; that takes CAP_SYS_PTRACE",
			sampler->tid);
	assembly_clear(&sampler->assembly);
	close(sampler->directory);
	return passes;
}

static u64 count_call(struct chooser *chooser, const struct thread *thread,
		      const struct syscall *syscall)
{
	u32 key[] = { thread->call.slot, syscall->index };
	struct call_count *count = table_get(&chooser->counts, KEY_OF(key));

	if (count->uses != thread->uses)
		*count = (struct call_count){ .uses = thread->uses };
	return ++count->calls;
}

struct ruling chooser_judge(struct chooser *chooser, const struct seccomp_notif *arrival)
{
	const struct injections *injections = &chooser->options->injections;
	const struct thread *thread = find_thread(chooser, arrival->pid);
	bool is_64_bit = arrival->data.arch & __AUDIT_ARCH_64BIT;
	struct record_call call = { .head.type = RECORD_UNFINISHED,
				    .task.tid = arrival->pid,
				    .number = arrival->data.nr,
				    .abi = is_64_bit ? ABI_NATIVE : ABI_COMPAT };
	const struct injection *injection;
	const struct syscall *syscall;
	u64 count;

	/* The execve that starts the command is not its own. */
	if (!thread || thread->before_exec)
		return (struct ruling){ 0 };
	for (int i = 0; i < CALL_REGISTERS; i++)
		call.args[i] = is_64_bit ? arrival->data.args[i] : (u32)arrival->data.args[i];
	syscall = syscall_of(injections, &call);
	injection = injection_for(injections, syscall, call.abi);
	if (!injection || (chooser->decoder && !concerns_chosen_file(chooser, &call)))
		return (struct ruling){ 0 };
	count = count_call(chooser, thread, syscall);
	if (count < injection->first || count > injection->last ||
	    (count - injection->first) % injection->step)
		return (struct ruling){ 0 };
	return (struct ruling){ injection, thread };
}
