#include "why/why.h"

#include <bpf/bpf.h>
#include <bpf/libbpf.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/embedded.h"
#include "base/memory.h"
#include "base/message.h"
#include "base/shortage.h"
#include "names.h"
#include "stream/assembly.h"

#define NOTES_SIZE (THREADS_MAX * sizeof(struct why_notes))

/* Each exit comes before its entry, so that no interrupt is seen to begin and not to end. */
static const struct attachment {
	const char *program, *event;
	/* Only x86 has it, and not in every configuration. */
	bool is_optional;
} attachments[] = {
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
	struct bpf_object *bpf;
	int links[ARRAY_SIZE(attachments)];
	size_t link_count;
	struct why_notes *notes;
	struct assembly assembly;
};

/* The tracer's headers bring all of its maps along, and none of them is to exist twice. */
static int share_maps(struct bpf_object *own, const struct bpf_object *tracer)
{
	const struct bpf_map *control = bpf_object__find_map_by_name(own, ".bss");
	struct bpf_map *map;

	bpf_object__for_each_map(map, own) {
		const struct bpf_map *shared = bpf_object__find_map_by_name(
			tracer, map == control ? ".bss" : bpf_map__name(map));

		if (shared && bpf_map__reuse_fd(map, bpf_map__fd(shared)))
			return -1;
	}
	return 0;
}

static int configure(struct bpf_object *own, const struct bpf_object *tracer, bool for_timeline)
{
	size_t size = 0;
	const void *settings =
		bpf_map__initial_value(bpf_object__find_map_by_name(tracer, ".rodata"), &size);
	struct bpf_program *program;

	bpf_object__for_each_program(program, own)
		if (strstr(bpf_program__name(program), "timeline_"))
			bpf_program__set_autoload(program, for_timeline);
	bpf_map__set_max_entries(bpf_object__find_map_by_name(own, "absences"),
				 for_timeline ? THREADS_MAX : 1);
	if (bpf_map__set_initial_value(bpf_object__find_map_by_name(own, ".rodata"), settings,
				       size))
		return -1;
	return share_maps(own, tracer);
}

static int load(struct why *why, const struct object *object, bool for_timeline)
{
	LIBBPF_OPTS(bpf_object_open_opts, options, .object_name = "why");
	void *notes = MAP_FAILED;

	why->bpf = bpf_object__open_mem(why_object, why_object_end - why_object, &options);
	if (why->bpf && !configure(why->bpf, object->bpf, for_timeline) &&
	    !bpf_object__load(why->bpf))
		notes = mmap(NULL, NOTES_SIZE, PROT_READ, MAP_SHARED,
			     bpf_object__find_map_fd_by_name(why->bpf, "why_notes"), 0);
	/* ESRCH is libbpf's word for the kernel's types, which were there a moment ago. */
	if (notes == MAP_FAILED && (errno == ESRCH || shortage_note()))
		return fail(
			"too little memory or too few open files for --why; raise ulimit -v and -n");
	if (notes == MAP_FAILED)
		return fail(
			"cannot load the BPF programs of --why: %m; leave it out, or see the details with -v");
	madvise(notes, NOTES_SIZE, MADV_DONTFORK);
	why->notes = notes;
	return 0;
}

static int attach(struct why *why)
{
	for (size_t i = 0; i < ARRAY_SIZE(attachments); i++) {
		const struct attachment *hook = &attachments[i];
		const struct bpf_program *program =
			bpf_object__find_program_by_name(why->bpf, hook->program);
		int link;

		if (!bpf_program__autoload(program))
			continue;
		link = bpf_raw_tracepoint_open(hook->event, bpf_program__fd(program));
		if (link >= 0)
			why->links[why->link_count++] = link;
		else if (errno == EMFILE)
			return fail("too many open files for --why; raise ulimit -n");
		else if (errno != ENOENT || !hook->is_optional)
			return fail("cannot attach to %s: %m; leave --why out", hook->event);
	}
	return 0;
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
	return load(*state, request->object, for_timeline) ?: attach(*state);
}

static void close_why(void *state)
{
	struct why *why = state;

	while (why->link_count)
		close(why->links[--why->link_count]);
	if (why->notes)
		munmap(why->notes, NOTES_SIZE);
	bpf_object__close(why->bpf);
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
