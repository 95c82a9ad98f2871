#include "loader/object.h"

#include <bpf/bpf.h>
#include <bpf/libbpf.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/embedded.h"
#include "base/memory.h"
#include "base/message.h"
#include "base/shortage.h"
#include "loader/function_links.h"
#include "loader/parallel.h"
#include "names.h"

/* The inode that it always has. */
#define FIRST_PID_NAMESPACE 0xeffffffcU
#define KERNEL_ENOTSUPP 524
#define FDS_NEEDED 64
#define FD_PATH_SIZE 32

struct build {
	const char *name;
	const u8 *start, *end;
};

#ifdef __arm__
static const struct build usual = { "plain", tracer_plain, tracer_plain_end }, fast;
#else
static const struct build usual = { "portable", tracer_portable, tracer_portable_end };
static const struct build fast = { "direct", tracer_direct, tracer_direct_end };
#endif

static struct bpf_map *map_named(const struct object *object, const char *name)
{
	return bpf_object__find_map_by_name(object->bpf, name);
}

struct bpf_program *object_program(const struct object *object, const char *name)
{
	return bpf_object__find_program_by_name(object->bpf, name);
}

int object_program_fd(const struct object *object, const char *name)
{
	return bpf_program__fd(object_program(object, name));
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
	if (!object->is_shared_with_children)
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

void object_replace_plans(const struct object *object, const struct plan *table)
{
	map_fill(object, "plans", table, PLANS * sizeof(*table));
}

int object_set_target(const struct object *object, pid_t id, bool is_thread, enum target_kind kind)
{
	struct target target = { .id = id, .is_thread = is_thread };
	u32 value = kind;

	if (!bpf_map_update_elem(bpf_map__fd(map_named(object, "targets")), &target, &value,
				 BPF_ANY))
		return 0;
	return fail("cannot name process %d to the hooks: %m; name fewer than %d", id, TARGETS_MAX);
}

static int set_criteria(const struct object *object, const struct object_request *request)
{
	const struct trace_scope *scope = request->scope;
	struct criteria criteria = scope->criteria;
	u32 first = 0;

	memcpy(criteria.results, request->filter->results, sizeof(criteria.results));
	return map_fill(object, "criteria", &criteria, sizeof(criteria)) ||
	       (scope->cgroup_fd >= 0 &&
		bpf_map_update_elem(bpf_map__fd(map_named(object, "cgroups")), &first,
				    &scope->cgroup_fd, BPF_ANY));
}

static int link_exit_hook(const struct object *object)
{
	int program = object_program_fd(object, "sys_exit");
	u32 first = 0;

	return bpf_map_update_elem(bpf_map__fd(map_named(object, "exit_hook")), &first, &program,
				   BPF_ANY);
}

static void load_if(const struct object *object, const char *program, bool wanted)
{
	bpf_program__set_autoload(object_program(object, program), wanted);
}

/* The hooks on signals are of that kind in any case. */
static void load_as_raw_tp(const struct object *object, bool all)
{
	struct bpf_program *program;

	bpf_object__for_each_program(program, object->bpf)
		if (all || !strncmp(bpf_program__name(program), "signal_", strlen("signal_")))
			bpf_program__set_type(program, BPF_PROG_TYPE_RAW_TRACEPOINT);
}

static void load_for_functions(const struct object *object)
{
	static const char *const names[] = { "sys_enter", "sys_exit", "gate_enter", "gate_exit" };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		function_links_prepare(object_program(object, names[i]));
}

/* The kernel's types are to be read from `types_fd`. */
static int open_build(struct object *object, const struct build *build, int types_fd)
{
	char path[FD_PATH_SIZE];
	LIBBPF_OPTS(bpf_object_open_opts, options, .object_name = "augtrace",
		    .btf_custom_path = path);

	snprintf(path, sizeof(path), "/proc/self/fd/%d", types_fd);
	/* Without /proc, libbpf takes the kernel's own BTF, which is only slower. */
	if (!HOOKS_USE_BTF || access(path, F_OK))
		options.btf_custom_path = NULL;
	bpf_object__close(object->bpf);
	object->bpf = bpf_object__open_mem(build->start, build->end - build->start, &options);
	return object->bpf ? 0 : -errno;
}

/* libbpf is done with the copy once it has opened it. */
static int open_fast_build(struct object *object, const struct kernel_types *types, int types_fd)
{
	size_t size = fast.end - fast.start;
	u8 *copy = memcpy(must_calloc(1, size), fast.start, size);
	int error;

	kernel_types_fill_in(types, copy, size);
	error = open_build(object, &(struct build){ fast.name, copy, copy + size }, types_fd);
	free(copy);
	return error;
}

static void prepare_for_rings(struct object *object, struct settings *settings)
{
	struct bpf_program *program;

	settings->operations = object->captures_operations =
		settings->operations && object->submissions;
	settings->passes_completions = object->passes_completions;
	bpf_object__for_each_program(program, object->bpf)
		if (!strncmp(bpf_program__name(program), "ring_", strlen("ring_")))
			bpf_program__set_autoload(program, settings->operations);
	if (HOOKS_USE_BTF && !settings->operations) {
		/* Before Linux 6.1, the kernel would warn of a map that allocates in a hook. */
		bpf_map__set_map_flags(map_named(object, "operations"), 0);
		bpf_map__set_max_entries(map_named(object, "operations"), 1);
	}
}

static int load_build(struct object *object, const struct object_request *request,
		      struct parallel_loader *loader)
{
	struct settings settings = request->settings;

	settings.cpus = object->cpus;
	settings.augments = object->augments;
	bpf_map__set_max_entries(map_named(object, "steps"), request->plans->step_count);
	bpf_map__set_max_entries(map_named(object, "lanes"),
				 object->cpus * LANE_KINDS + SPARE_LANES);
	bpf_map__set_max_entries(map_named(object, "injection_marks"),
				 settings.injects ? THREADS_MAX : 1);
	bpf_map__set_max_entries(map_named(object, "augtrace_calls"),
				 object->augments ? object->cpus : 1);
	bpf_map__set_max_entries(map_named(object, "augtrace_links"), request->links + 1);
	bpf_map__set_max_entries(map_named(object, "tallies"),
				 settings.tallies ? object->cpus * TALLY_SETS * TALLIES_PER_SET :
						    1);
	if (HOOKS_USE_BTF)
		bpf_map__set_max_entries(map_named(object, "why_notes"),
					 settings.why ? THREADS_MAX : 1);
	bpf_map__set_max_entries(map_named(object, "check_notes"),
				 settings.checks ? THREADS_MAX : 1);
	if (HOOKS_USE_BTF)
		bpf_map__set_max_entries(map_named(object, "graph_notes"),
					 settings.graph_depth ? GRAPH_THREADS_MAX + object->cpus :
								1);
	prepare_for_rings(object, &settings);
	head_start_give_maps(request->head_start, object->bpf);
	load_if(object, "inspect",
		scope_has_running_threads(request->scope) || settings.call_graph ||
			settings.injects || settings.why);
	load_if(object, "gate_enter", object->augments);
	load_if(object, "gate_exit", object->augments);
	load_as_raw_tp(object, settings.raw_tp);
	if (settings.function_hooks)
		load_for_functions(object);
	return bpf_map__set_initial_value(map_named(object, ".rodata"), &settings, sizeof(settings)) ?:
		       parallel_load(loader, object->bpf);
}

/* For tests, AUGTRACE_HOOKS names the only build to try. */
static bool may_try(const struct build *build)
{
	const char *forced = getenv("AUGTRACE_HOOKS");

	return build->name && (!forced || !strcmp(forced, build->name));
}

static int load_best_build(struct object *object, const struct object_request *request)
{
	int error = head_start_await_types(request->head_start);
	const struct kernel_types *types = &request->head_start->types;
	int types_fd = request->head_start->types_fd;
	struct parallel_loader loader;
	bool loaded;

	if (error)
		return error;
	if (types->rings.submit_req || types->rings.submit_sqe == 2)
		object->submissions = types->rings.submit_req ? "io_uring/io_uring_submit_req" :
								"io_uring/io_uring_submit_sqe";
	object->passes_completions = types->rings.complete == 3;
	parallel_begin(&loader, request->verbose);
	loaded = types->cast_function && may_try(&fast) &&
		 !open_fast_build(object, types, types_fd) && !load_build(object, request, &loader);
	if (!loaded && !may_try(&usual))
		error = -EOPNOTSUPP;
	else if (!loaded)
		error = open_build(object, &usual, types_fd) ?:
							       load_build(object, request, &loader);
	parallel_end(&loader);
	if (!error && request->verbose)
		tell_user("loaded the %s build of the hooks, as %s programs",
			  loaded ? fast.name : usual.name,
			  request->settings.function_hooks ? "kprobe.multi" :
			  object->raw_tp		   ? "raw_tp" :
							     "classic");
	return error;
}

static int explain_refusal(int error)
{
	if (error == EPERM)
		return fail("not allowed to load BPF programs; " ASK_FOR_PRIVILEGES);
	if (error == ENOSYS)
		return fail(
			"this kernel has no BPF; use one built with CONFIG_BPF_SYSCALL and CONFIG_BPF_EVENTS");
	/* The object is our own, so libelf can only have lacked memory. */
	if (error == LIBBPF_ERRNO__LIBELF)
		error = ENOMEM;
	if (error == ENOMEM || error == EMFILE || error == ENFILE)
		return fail("cannot load the BPF programs: %s; raise the limit, or free some",
			    strerror(error));
	if (error == EFBIG)
		return fail(
			"the limit on file size is too low to load the BPF programs; raise it with ulimit -f");
	if (HOOKS_USE_BTF && access(KERNEL_BTF, R_OK))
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

static int check_first_pid_namespace(void)
{
	struct stat namespace;

	if (!stat("/proc/self/ns/pid", &namespace) && namespace.st_ino != FIRST_PID_NAMESPACE)
		return fail(
			"on 32-bit ARM augtrace cannot work inside a pid namespace; run it on the host");
	return 0;
}

int object_load(struct object *object, const struct object_request *request)
{
	const struct plans *plans = request->plans;
	int cpus, error;

	if (!HOOKS_USE_BTF && check_first_pid_namespace())
		return -1;
	cpus = libbpf_num_possible_cpus();
	if (cpus < 0 && shortage_explains())
		return -1;
	if (cpus < 0)
		return fail("cannot count the CPUs: %s; mount sysfs on /sys", strerror(-cpus));
	/* Without fds libbpf's probes fail, and it would blame the kernel. */
	if (sysconf(_SC_OPEN_MAX) < FDS_NEEDED + cpus)
		return fail("the limit on open files is too low; raise it to %d with ulimit -n",
			    FDS_NEEDED + cpus);
	object->cpus = cpus;
	object->augments = request->links;
	object->raw_tp = request->settings.raw_tp;
	error = -load_best_build(object, request);
	if (error == EOPNOTSUPP && !may_try(&usual))
		return fail("the %s build of the hooks cannot run here; unset AUGTRACE_HOOKS",
			    getenv("AUGTRACE_HOOKS"));
	/* That JIT takes no calls between functions, and a chain cannot mix in interpreted links.
	 */
	if (error == KERNEL_ENOTSUPP && !HOOKS_USE_BTF && object->augments)
		return fail(
			"augmenters do not work with the BPF JIT of 32-bit ARM; run sysctl net.core.bpf_jit_enable=0");
	if (error)
		return explain_refusal(error);

	object->flush_fd = object_program_fd(object, "flush");
	object->inspect_fd = object_program_fd(object, "inspect");
	object->is_shared_with_children =
		request->scope->options->kills_on_exit || request->settings.injects;
	object->control = map_share(object, ".bss");
	object->threads = map_share(object, "threads");
	object->lanes = map_share(object, "lanes");
	if (request->settings.tallies && !(object->tallies = map_share(object, "tallies")))
		return explain_refusal(errno);
	if (request->settings.injects &&
	    !(object->injection_marks = map_share(object, "injection_marks")))
		return explain_refusal(errno);
	if (!object->control || !object->threads || !object->lanes ||
	    map_fill(object, "plans", plans->table, sizeof(plans->table)) ||
	    map_fill(object, "steps", plans->steps, plans->step_count * sizeof(struct step)) ||
	    (object->captures_operations &&
	     map_fill(object, "operation_plans", plans->operations, sizeof(plans->operations))) ||
	    set_criteria(object, request) ||
	    (HOOKS_USE_BTF && !request->settings.function_hooks && link_exit_hook(object)) ||
	    prepare(object))
		return explain_refusal(errno);
	return 0;
}

void object_close(struct object *object)
{
	map_unshare(object, ".bss", object->control);
	map_unshare(object, "threads", object->threads);
	map_unshare(object, "lanes", object->lanes);
	map_unshare(object, "tallies", object->tallies);
	map_unshare(object, "injection_marks", object->injection_marks);
	bpf_object__close(object->bpf);
	*object = (struct object){ 0 };
}

u64 object_time(const struct object *object)
{
	return clock_ns(CLOCK_MONOTONIC) + object->clock_offset;
}
