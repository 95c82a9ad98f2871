#include "capture/hooks.h"

#include <bpf/bpf.h>
#include <bpf/libbpf.h>
#include <errno.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/kernel_files.h"
#include "base/memory.h"
#include "base/message.h"
#include "base/shortage.h"
#include "capture/call_functions.h"
#include "describe/tracefs.h"
#include "loader/closer.h"
#include "loader/companion.h"
#include "names.h"
#include "target/proc.h"

#define EVENT_NAME_MAX 128

struct hooks {
	int *fds;
	size_t count;
};

struct hook_point {
	const char *program, *event;
};

static const struct hook_point task_hooks[] = {
#ifndef __arm__
	/* Programs of one kind run in the order in which they were attached. */
	{ "seccomp_kill", "sched/sched_process_exit" },
#endif
	{ "sched_process_exit", "sched/sched_process_exit" },
	{ "sched_process_exec", "sched/sched_process_exec" },
	{ "task_newtask", "task/task_newtask" },
};

static const struct hook_point raw_syscall_hooks[] = {
	{ "sys_exit", "raw_syscalls/sys_exit" },
	{ "sys_enter", "raw_syscalls/sys_enter" },
};

static const struct hook_point gate_hooks[] = {
	{ "gate_exit", "raw_syscalls/sys_exit" },
	{ "gate_enter", "raw_syscalls/sys_enter" },
};

static const struct hook_point signal_hooks[] = {
	{ "signal_deliver", "signal_deliver" },
#ifndef __arm__
	{ "signal_generate", "signal_generate" },
#endif
};

/* The first one's event differs between kernels. */
static const struct hook_point ring_hooks[] = {
	{ "ring_submit", NULL },
	{ "ring_refuse", "io_uring/io_uring_req_failed" },
	{ "ring_complete", "io_uring/io_uring_complete" },
	{ "ring_overflow", "io_uring/io_uring_cqe_overflow" },
};

static const struct hook_point *syscall_hooks(const struct object *object)
{
	return object->augments ? gate_hooks : raw_syscall_hooks;
}

static int missing(const char *event)
{
	return shortage_refuse() ?:
		       fail("this kernel has no tracepoint %s; use one built with CONFIG_FTRACE_SYSCALLS",
			    event);
}

int hooks_read_formats(int events, struct settings *settings)
{
	int child = tracefs_field_offset(events, "task/task_newtask", "pid");
	int old_id = tracefs_field_offset(events, "sched/sched_process_exec", "old_pid");

	if (child < 0 || old_id < 0)
		return missing(child < 0 ? "task/task_newtask" : "sched/sched_process_exec");
	settings->newtask_pid = child;
	settings->exec_old_pid = old_id;
	return 0;
}

static int keep(struct hooks *hooks, int fd, const char *event)
{
	if (fd < 0 && (errno == EPERM || errno == EACCES))
		return fail("not allowed to attach to %s; " ASK_FOR_PRIVILEGES, event);
	if (fd < 0 && errno == EMFILE)
		return fail(
			"too many open files to attach to %s; raise ulimit -n, or select fewer calls",
			event);
	if (fd < 0)
		return fail(
			"cannot attach to %s: %m; the kernel needs CONFIG_BPF_EVENTS, and takes 64 programs a tracepoint",
			event);
	hooks->fds = must_reallocarray(hooks->fds, hooks->count + 1, sizeof(*hooks->fds));
	hooks->fds[hooks->count++] = fd;
	return 0;
}

/* The program runs for every task and CPU. The event stays disabled, so it takes no samples. */
static int attach_classic(struct hooks *hooks, int id, int program, const char *event)
{
	struct perf_event_attr attributes = { .type = PERF_TYPE_TRACEPOINT,
					      .size = sizeof(attributes),
					      .config = id,
					      .disabled = 1 };
	int fd = (int)syscall(SYS_perf_event_open, &attributes, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);

	if (keep(hooks, fd, event))
		return -1;
	return ioctl(fd, PERF_EVENT_IOC_SET_BPF, program) ? keep(hooks, -1, event) : 0;
}

static int attach_one(struct hooks *hooks, int events, const struct bpf_program *program,
		      const char *event)
{
	int id;

	if (bpf_program__type(program) == BPF_PROG_TYPE_RAW_TRACEPOINT)
		return keep(hooks,
			    bpf_raw_tracepoint_open(basename(event), bpf_program__fd(program)),
			    event);
	id = tracefs_event_id(events, event);
	return id < 0 ? missing(event) : attach_classic(hooks, id, bpf_program__fd(program), event);
}

static int attach_all(struct hooks *hooks, int events, const struct object *object,
		      const struct hook_point *list, size_t count)
{
	for (const struct hook_point *hook = list; hook < list + count; hook++)
		if (attach_one(hooks, events, object_program(object, hook->program),
			       hook->event ?: object->submissions))
			return -1;
	return 0;
}

static int syscall_event_id(int events, const char *hook, const char *name, char *event)
{
	for (const struct syscall_alias *alias = syscall_aliases; alias->name; alias++) {
		int id;

		if (strcmp(alias->name, name) != 0)
			continue;
		snprintf(event, EVENT_NAME_MAX, "syscalls/%s_%s", hook, alias->alias);
		id = tracefs_event_id(events, event);
		if (id >= 0)
			return id;
	}
	snprintf(event, EVENT_NAME_MAX, "syscalls/%s_%s", hook, name);
	return tracefs_event_id(events, event);
}

static int attach_each_syscall(struct hooks *hooks, int events, const struct object *object,
			       const struct selection *selection)
{
	size_t before = hooks->count;
	char event[EVENT_NAME_MAX];

	for (size_t i = 0; i < catalog_size(); i++) {
		const struct syscall *syscall = catalog_at(i);

		if (!(syscall->abis & 1u << ABI_NATIVE) || !selection_captures(selection, syscall))
			continue;
		for (size_t side = 0; side < ARRAY_SIZE(raw_syscall_hooks); side++) {
			const char *program = syscall_hooks(object)[side].program;
			int id = syscall_event_id(events, raw_syscall_hooks[side].program,
						  syscall->name, event);

			if (id >= 0 &&
			    attach_classic(hooks, id, object_program_fd(object, program), event))
				return -1;
		}
	}
	if (shortage_refuse())
		return -1;
	if (hooks->count == before)
		return fail(
			"this kernel has no syscalls:* tracepoint for any selected call; use --hook raw");
	warn_user(
		"--hook syscalls misses 32-bit calls and calls that have no tracepoint, and a preemptible kernel may skip many more; --hook raw does not");
	return 0;
}

static void note_seccomp(void *met_seccomp, int directory, UNUSED pid_t pid, UNUSED pid_t tid)
{
	char *status = read_text_at(directory, "status");

	*(u32 *)met_seccomp |= status && proc_status_number(status, "Seccomp");
	free(status);
}

static int attach_to_functions(struct hooks *hooks, const struct source_request *request)
{
	const struct object *object = request->object;
	char *list = function_links_list(request->events, "--hook functions");
	struct hooked_functions functions;
	u32 met_seccomp = false;
	int error = 0;

	if (!list)
		return -1;
	functions = call_functions_choose(list, request->plans);
	for (size_t side = 0; !error && side < ARRAY_SIZE(raw_syscall_hooks); side++)
		error = keep(hooks,
			     function_links_attach(
				     object_program(object, syscall_hooks(object)[side].program),
				     &functions, side == 0),
			     "the functions of the selected calls");
	if (!error && request->options->capture.verbose)
		tell_user("hooked the %zu functions of the selected calls", functions.count);
	if (scope_has_running_threads(request->scope))
		scope_visit_threads(request->scope, note_seccomp, &met_seccomp);
	object->control->met_seccomp = met_seccomp;
	free(functions.addresses);
	free(list);
	return error;
}

int hooks_check(const struct options *options)
{
	if (options->capture.hook == HOOK_FUNCTIONS && !function_links_work())
		return fail("--hook functions" NEEDS_FUNCTION_LINKS ", or leave --hook out");
	return 0;
}

static bool is_wanted(const struct options *options)
{
	return !options->snapshot;
}

/* The hooks do nothing until the object is made active. */
static int load(void **state, const struct source_request *request)
{
	struct hooks *hooks = *state = must_calloc(1, sizeof(*hooks));
	const struct object *object = request->object;
	int events = request->events;

	if (attach_all(hooks, events, object, task_hooks, ARRAY_SIZE(task_hooks)) ||
	    attach_all(hooks, events, object, signal_hooks, ARRAY_SIZE(signal_hooks)))
		return -1;
	if (!object->submissions && request->options->selection.operations.count &&
	    !request->options->selection.tracepoints.count &&
	    !word_list_has(&request->options->selection.operations, "*"))
		return fail("%s", NO_RING_TRACEPOINTS);
	if (object->captures_operations &&
	    attach_all(hooks, events, object, ring_hooks, ARRAY_SIZE(ring_hooks)))
		return -1;
	if (request->options->capture.hook == HOOK_FUNCTIONS)
		return attach_to_functions(hooks, request);
	if (request->options->capture.hook == HOOK_SYSCALLS)
		return attach_each_syscall(hooks, events, object, &request->options->selection);
	return attach_all(hooks, events, object, syscall_hooks(object),
			  ARRAY_SIZE(raw_syscall_hooks));
}

/* The hooks outlive this by a moment: see closer.h. */
static void detach(void *state, UNUSED u64 now)
{
	struct hooks *hooks = state;

	if (!close_in_background(hooks->fds, hooks->count))
		hooks->count = 0;
}

static void close_hooks(void *state)
{
	struct hooks *hooks = state;

	close_in_parallel(hooks->fds, hooks->count);
	free(hooks->fds);
	free(hooks);
}

static const char *shortfall(void)
{
	return HOOKS_USE_BTF && kernel_has_tracepoint("io_uring_short_write") ? NULL :
										NO_RING_TRACEPOINTS;
}

const struct event_source syscalls_source = {
	.shortfall = shortfall,
	.name = "syscalls",
	.purpose = "every trace",
	.is_wanted = is_wanted,
	.load = load,
	.detach = detach,
	.close = close_hooks,
};

static u64 skipped_of(const struct object *object, const struct hook_point *list, size_t count)
{
	u64 total = 0;

	for (size_t i = 0; i < count; i++)
		total += program_skipped(object_program_fd(object, list[i].program));
	return total;
}

u64 hooks_skipped(const struct object *object)
{
	return skipped_of(object, task_hooks, ARRAY_SIZE(task_hooks)) +
	       skipped_of(object, syscall_hooks(object), ARRAY_SIZE(raw_syscall_hooks)) +
	       skipped_of(object, signal_hooks, ARRAY_SIZE(signal_hooks)) +
	       (object->captures_operations ?
			skipped_of(object, ring_hooks, ARRAY_SIZE(ring_hooks)) :
			0) +
	       object->control->lane_collisions;
}
