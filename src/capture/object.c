#include "capture/object.h"

#include <bpf/bpf.h>
#include <bpf/libbpf.h>
#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/message.h"
#include "names.h"

#define KERNEL_BTF "/sys/kernel/btf/vmlinux"

extern const u8 tracer_direct[], tracer_direct_end[], tracer_portable[], tracer_portable_end[];

/* The fastest first. The kernel itself says which it takes. */
static const struct build {
	const u8 *start, *end;
} builds[] = {
	{ tracer_direct, tracer_direct_end },
	{ tracer_portable, tracer_portable_end },
};

static struct bpf_map *map_named(const struct object *object, const char *name)
{
	return bpf_object__find_map_by_name(object->bpf, name);
}

int object_program_fd(const struct object *object, const char *name)
{
	return bpf_program__fd(bpf_object__find_program_by_name(object->bpf, name));
}

static size_t map_size(const struct bpf_map *map)
{
	return (size_t)RECORD_ALIGN(bpf_map__value_size(map)) * bpf_map__max_entries(map);
}

static void *map_share(const struct object *object, const char *name)
{
	const struct bpf_map *map = map_named(object, name);
	void *memory =
		mmap(NULL, map_size(map), PROT_READ | PROT_WRITE, MAP_SHARED, bpf_map__fd(map), 0);

	if (memory == MAP_FAILED)
		return NULL;
	madvise(memory, map_size(map), MADV_DONTFORK);
	return memory;
}

static void map_unshare(const struct object *object, const char *name, volatile void *memory)
{
	if (memory)
		munmap((void *)memory, map_size(map_named(object, name)));
}

static int map_fill(const struct object *object, const char *name, const void *data, size_t size)
{
	void *memory = map_share(object, name);

	if (!memory)
		return -1;
	memcpy(memory, data, size);
	map_unshare(object, name, memory);
	return 0;
}

static int add_targets(const struct object *object, const struct id_list *ids, bool are_threads)
{
	for (size_t i = 0; i < ids->count; i++) {
		struct target target = { .id = ids->ids[i], .is_thread = are_threads };

		if (bpf_map_update_elem(bpf_map__fd(map_named(object, "targets")), &target,
					&target.id, BPF_ANY))
			return -1;
	}
	return 0;
}

static void load_if(const struct object *object, const char *program, bool wanted)
{
	bpf_program__set_autoload(bpf_object__find_program_by_name(object->bpf, program), wanted);
}

static int load_build(struct object *object, const struct build *build,
		      const struct object_request *request)
{
	LIBBPF_OPTS(bpf_object_open_opts, options, .object_name = "augtrace");
	struct settings settings = request->settings;

	bpf_object__close(object->bpf);
	object->bpf = bpf_object__open_mem(build->start, build->end - build->start, &options);
	if (!object->bpf)
		return -errno;
	settings.cpus = object->cpus;
	settings.augments = object->augments;
	bpf_map__set_max_entries(map_named(object, "steps"), request->plans->step_count);
	bpf_map__set_max_entries(map_named(object, "lanes"), object->cpus * LANE_KINDS + 1);
	bpf_map__set_max_entries(map_named(object, "targets"),
				 request->pids->count + request->tids->count);
	bpf_map__set_max_entries(map_named(object, "augtrace_calls"),
				 object->augments ? object->cpus : 1);
	bpf_map__set_max_entries(map_named(object, "augtrace_links"), request->links + 1);
	load_if(object, "inspect", request->inspects);
	load_if(object, "gate_enter", object->augments);
	load_if(object, "gate_exit", object->augments);
	return bpf_map__set_initial_value(map_named(object, ".rodata"), &settings, sizeof(settings)) ?:
		       bpf_object__load(object->bpf);
}

static int explain_refusal(int error)
{
	if (error == EPERM)
		return fail(
			"not allowed to load BPF programs; run as root, or with CAP_BPF and CAP_PERFMON, on a kernel that is not locked down");
	if (error == ENOSYS)
		return fail(
			"this kernel has no BPF; use one built with CONFIG_BPF_SYSCALL and CONFIG_BPF_EVENTS");
	if (error == ENOMEM || error == EMFILE || error == ENFILE)
		return fail("cannot load the BPF programs: %s; raise the limit, or free some",
			    strerror(error));
	if (access(KERNEL_BTF, R_OK))
		return fail("cannot read " KERNEL_BTF
			    ": %m; mount sysfs, on a kernel built with CONFIG_DEBUG_INFO_BTF");
	return fail(
		"the kernel refused the BPF programs: %s; augtrace needs Linux 5.10 or later with CONFIG_BPF_EVENTS, and -v shows the details",
		strerror(error));
}

static int prepare(struct object *object)
{
	LIBBPF_OPTS(bpf_test_run_opts, run);
	u64 before = clock_ns(CLOCK_MONOTONIC), after, theirs;

	if (bpf_prog_test_run_opts(object_program_fd(object, "prepare"), &run))
		return -1;
	after = clock_ns(CLOCK_MONOTONIC);
	theirs = object->control->prepare_time;
	/* Erring early is safe: it only makes records wait a little longer for their turn. */
	if (theirs < before || theirs > after)
		object->clock_offset = (s64)(theirs - after);
	return 0;
}

int object_load(struct object *object, const struct object_request *request)
{
	const struct plans *plans = request->plans;
	int cpus, error = 0;

	if (!request->verbose)
		libbpf_set_print(NULL);
	cpus = libbpf_num_possible_cpus();
	if (cpus < 0)
		return fail("cannot count the CPUs: %s; mount sysfs on /sys", strerror(-cpus));
	object->cpus = cpus;
	object->augments = request->links;
	for (size_t i = 0; i < ARRAY_SIZE(builds); i++) {
		error = -load_build(object, &builds[i], request);
		if (!error || error == EPERM)
			break;
	}
	if (error)
		return explain_refusal(error);

	object->flush_fd = object_program_fd(object, "flush");
	object->inspect_fd = object_program_fd(object, "inspect");
	object->control = map_share(object, ".bss");
	object->threads = map_share(object, "threads");
	object->lanes = map_share(object, "lanes");
	if (!object->control || !object->threads || !object->lanes ||
	    map_fill(object, "plans", plans->table, sizeof(plans->table)) ||
	    map_fill(object, "steps", plans->steps, plans->step_count * sizeof(struct step)) ||
	    add_targets(object, request->pids, false) || add_targets(object, request->tids, true) ||
	    prepare(object))
		return explain_refusal(errno);
	return 0;
}

void object_close(struct object *object)
{
	map_unshare(object, ".bss", object->control);
	map_unshare(object, "threads", object->threads);
	map_unshare(object, "lanes", object->lanes);
	bpf_object__close(object->bpf);
	*object = (struct object){ 0 };
}

u64 object_time(const struct object *object)
{
	return clock_ns(CLOCK_MONOTONIC) + object->clock_offset;
}
