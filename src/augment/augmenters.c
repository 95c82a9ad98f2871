#include "augment/augmenters.h"

#include <bpf/bpf.h>
#include <stdlib.h>

#include "augment/augmenter.h"
#include "base/memory.h"
#include "base/message.h"
#include "describe/sites.h"

/* An entry of augtrace_links: an augmenter's program, or else one of the tracer's. */
struct link {
	const struct augmenter_program *program;
	const char *own;
};

struct augmenters {
	struct augmenter list[AUGMENTERS_MAX];
	size_t count;
	struct link *links;
	u32 link_count;
};

struct augmenters *augmenters_open(struct selection *selection, bool verbose)
{
	const struct word_list *names = &selection->augmenters;
	struct augmenters *augmenters;

	if (names->count > AUGMENTERS_MAX) {
		fail("-e names %zu augmenters, and the limit is %d; join some in one file",
		     names->count, AUGMENTERS_MAX);
		return NULL;
	}
	augmenters = must_calloc(1, sizeof(*augmenters));
	for (size_t i = 0; i < names->count; i++) {
		struct augmenter *augmenter = &augmenters->list[augmenters->count++];

		if (augmenter_open(augmenter, names->words[i], i, verbose)) {
			augmenters_close(augmenters);
			return NULL;
		}
		for (size_t j = 0; j < augmenter->program_count; j++)
			selection_include(selection, augmenter->programs[j].syscall);
	}
	return augmenters;
}

void augmenters_close(struct augmenters *augmenters)
{
	for (size_t i = 0; i < augmenters->count; i++)
		augmenter_close(&augmenters->list[i]);
	free(augmenters->links);
	free(augmenters);
}

static void add_link(struct augmenters *augmenters, struct link link)
{
	augmenters->links =
		must_reallocarray(augmenters->links, augmenters->link_count + 1, sizeof(link));
	augmenters->links[augmenters->link_count++] = link;
}

/* Returns the first of the new links, or 0 if there is none. */
static u16 add_programs(struct augmenters *augmenters, const struct syscall *syscall, bool at_exit)
{
	u32 first = augmenters->link_count;

	for (size_t i = 0; i < augmenters->count; i++) {
		struct link link = { augmenter_program(&augmenters->list[i], syscall, at_exit),
				     NULL };

		if (link.program)
			add_link(augmenters, link);
	}
	return augmenters->link_count > first ? first : 0;
}

static void add_chains(struct augmenters *augmenters, const struct syscall *syscall,
		       struct plan *plan)
{
	plan->enter_link = add_programs(augmenters, syscall, false);
	if (plan->enter_link)
		add_link(augmenters, (struct link){ .own = "sys_enter" });
	plan->retry_link = add_programs(augmenters, syscall, false);
	plan->exit_link = add_programs(augmenters, syscall, true);
	if (!plan->retry_link)
		plan->retry_link = plan->exit_link;
	if (plan->retry_link)
		add_link(augmenters, (struct link){ .own = "sys_exit" });
}

static void plan_abi(struct augmenters *augmenters, struct plans *plans, enum abi abi)
{
	for (size_t i = 0; i < catalog_size(); i++) {
		s32 number = syscall_number(catalog_at(i), abi);
		struct plan *plan = &plans->table[plan_index(abi, number)];

		if (number >= 0 && plan->flags & PLAN_SELECTED)
			add_chains(augmenters, catalog_at(i), plan);
	}
}

u32 augmenters_plan(struct augmenters *augmenters, struct plans *plans)
{
	static const struct link fixed[LINK_FIRST_FREE] = {
		[LINK_SYS_ENTER].own = "sys_enter", [LINK_SYS_EXIT].own = "sys_exit"
	};

	for (size_t i = 0; i < LINK_FIRST_FREE; i++)
		add_link(augmenters, fixed[i]);
	plan_abi(augmenters, plans, ABI_NATIVE);
	if (ABI_COMPAT != ABI_NATIVE)
		plan_abi(augmenters, plans, ABI_COMPAT);
	return augmenters->link_count;
}

static int fill_links(const struct augmenters *augmenters, const struct object *object)
{
	int map = bpf_object__find_map_fd_by_name(object->bpf, "augtrace_links");

	for (u32 i = LINK_SYS_ENTER; i < augmenters->link_count; i++) {
		const struct link *link = &augmenters->links[i];
		int program = link->own ? object_program_fd(object, link->own) :
					  bpf_program__fd(link->program->bpf);

		if (bpf_map_update_elem(map, &i, &program, BPF_ANY))
			return fail(
				"the kernel cannot chain the augmenters: %m; its BPF JIT must take all of the programs or none, so run sysctl net.core.bpf_jit_enable=0");
	}
	return 0;
}

int augmenters_load(struct augmenters *augmenters, const struct object *object, struct queue *queue)
{
	/* A chain is of one kind. An augmenter can be of any, as it never sees the event. */
	enum bpf_prog_type kind = bpf_program__type(object_program(object, "sys_enter"));

	for (size_t i = 0; i < augmenters->count; i++) {
		struct view btf = augmenter_btf(&augmenters->list[i]);

		queue_add_description(queue, RECORD_AUGMENTER, i, btf.data, btf.size);
		if (augmenter_load(&augmenters->list[i], object->bpf, kind))
			return -1;
	}
	return fill_links(augmenters, object);
}
