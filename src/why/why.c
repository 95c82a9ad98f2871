#include "why/why.h"

#include <bpf/libbpf.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/embedded.h"
#include "base/memory.h"
#include "base/message.h"
#include "loader/companion.h"
#include "names.h"
#include "stream/assembly.h"

#define NOTES_SIZE (THREADS_MAX * sizeof(struct why_notes))

/* Each exit comes before its entry, so that no interrupt is seen to begin and not to end. */
static const struct attachment attachments[] = {
	{ "irq_exit", "irq_handler_exit", false },
	{ "irq_entry", "irq_handler_entry", false },
	{ "irq_exit", "local_timer_exit", true },
	{ "vector_entry", "local_timer_entry", true },
	{ "irq_exit", "call_function_exit", true },
	{ "vector_entry", "call_function_entry", true },
	{ "irq_exit", "call_function_single_exit", true },
	{ "vector_entry", "call_function_single_entry", true },
	{ "irq_exit", "irq_work_exit", true },
	{ "vector_entry", "irq_work_entry", true },
	{ "softirq_exit", "softirq_exit", false },
	{ "softirq_entry", "softirq_entry", false },
	{ "softirq_raise", "softirq_raise", false },
	{ "timer_exit", "hrtimer_expire_exit", false },
	{ "hrtimer_entry", "hrtimer_expire_entry", false },
	{ "timer_exit", "timer_expire_exit", false },
	{ "timer_entry", "timer_expire_entry", false },
	{ "sched_wakeup", "sched_wakeup", false },
	{ "sched_waking", "sched_waking", false },
	{ "sched_switch", "sched_switch", false },
	{ "timeline_waking", "sched_waking", false },
	{ "timeline_waking", "sched_wakeup_new", false },
	{ "timeline_switch", "sched_switch", false },
};

struct why {
	struct companion companion;
	struct why_notes *notes;
	struct assembly assembly;
};

static int load(struct why *why, const struct object *object, bool for_timeline)
{
	struct companion *companion = &why->companion;
	struct bpf_program *program;
	void *notes;

	companion->option = "--why";
	if (companion_open(companion, EMBEDDED(why_object), object))
		return -1;
	bpf_object__for_each_program(program, companion->bpf)
		if (strstr(bpf_program__name(program), "timeline_"))
			bpf_program__set_autoload(program, for_timeline);
	bpf_map__set_max_entries(companion_map(companion, "absences"),
				 for_timeline ? THREADS_MAX : 1);
	if (companion_load(companion))
		return -1;
	notes = mmap(NULL, NOTES_SIZE, PROT_READ, MAP_SHARED,
		     bpf_map__fd(companion_map(companion, "why_notes")), 0);
	if (notes == MAP_FAILED)
		return fail("too little memory for --why; raise ulimit -v");
	madvise(notes, NOTES_SIZE, MADV_DONTFORK);
	why->notes = notes;
	return companion_attach(companion, attachments, ARRAY_SIZE(attachments));
}

static bool is_wanted(const struct options *options)
{
	return options->depth.why && !options->snapshot;
}

static const char *probe(void)
{
	return HOOKS_USE_BTF ?
		       NULL :
		       "--why needs the kernel's BTF, which augtrace cannot use on 32-bit ARM; leave it out, or try --snapshot";
}

static int open_why(void **state, const struct source_request *request)
{
	const struct options *options = request->options;
	bool for_timeline = options->output.format == FORMAT_PERFETTO || options->recording.records;

	*state = must_calloc(1, sizeof(struct why));
	return load(*state, request->object, for_timeline);
}

static void close_why(void *state)
{
	struct why *why = state;

	if (why->notes)
		munmap(why->notes, NOTES_SIZE);
	companion_close(&why->companion);
	assembly_clear(&why->assembly);
	free(why);
}

void why_copy_sleep(const struct why *why, const struct record_call *call,
		    struct kernel_stack *stack)
{
	const struct why_notes *notes = why ? &why->notes[call->slot] : NULL;

	stack->size = 0;
	if (notes && notes->entered == call->entered && is_asleep(notes->activity))
		*stack = notes->sleeps[notes->present & 1].stack;
}

const struct record_call *why_add_sleep(struct why *why, const struct record_call *call,
					const struct kernel_stack *copied)
{
	struct {
		struct chunk head;
		u64 addresses[KERNEL_FRAMES_MAX];
	} chunk = {
		.head = { .key = STACK_OF_SLEEP, .kind = CHUNK_KERNEL_STACK, .phase = PHASE_EXIT }
	};
	struct kernel_stack stack;

	why_copy_sleep(why, call, &stack);
	if (!stack.size || stack.size > sizeof(stack.addresses) ||
	    memcmp(&stack, copied, sizeof(stack.size) + stack.size) != 0)
		return call;
	chunk.head.size = stack.size;
	memcpy(chunk.addresses, stack.addresses, stack.size);
	assembly_clear(&why->assembly);
	assembly_add_chunks_of(&why->assembly, call);
	assembly_add_chunk(&why->assembly, &chunk.head);
	return assembly_finish_unjoined(&why->assembly, call);
}

const struct event_source scheduler_source = {
	.name = "scheduler",
	.purpose = "--why",
	.is_wanted = is_wanted,
	.probe = probe,
	.load = open_why,
	.close = close_why,
};
