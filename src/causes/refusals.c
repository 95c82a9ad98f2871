/* Causes that the hooks saw at the moment of the call: a check that failed, or a limit. */
#include <errno.h>
#include <inttypes.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "causes/failure.h"
#include "decoder.h"
#include "names.h"
#include "target/privileges.h"
#include "value_list.h"

bool explain_refusal(struct failure *failure)
{
	const struct checks *checks = &failure->checks;
	int error = failure->error;

	if (*checks->message)
		return blame(failure, FROM_THE_CALL, "netlink", "the kernel says: %.*s",
			     (int)sizeof(checks->message), checks->message);
	if (error && failure->event->record->flags & CALL_ANSWERED)
		return blame(failure, FROM_THE_CALL, "seccomp", "a seccomp filter refused it");
	return checks->landlock_refused && (error == EACCES || error == EPERM || error == EXDEV) &&
	       blame(failure, FROM_THE_CALL, "landlock", "a Landlock rule refused it");
}

bool explain_capability(struct failure *failure)
{
	u32 capability = failure->checks.lacking - 1;
	const struct name *name = names_find(&capability_names, ABI_NATIVE, capability, ~0ULL);
	bool is_about_modes = capability == CAP_DAC_OVERRIDE || capability == CAP_DAC_READ_SEARCH;

	/* Those two are asked for whenever a mode says no, and the mode is then the cause. */
	if (!name || (failure->error != EPERM && (failure->error != EACCES || is_about_modes)))
		return false;
	blame(failure, FROM_THE_CALL, "capability", "it takes %s, which uid %u %s",
	      name->text - name->full_offset, failure->caller.uid,
	      failure->caller.capabilities & CAPABILITY(capability) ?
		      "has only within its own user namespace" :
		      "lacks");
	blame_text(failure, CAUSE_CAPABILITY, name->text - name->full_offset);
	return blame_number(failure, CAUSE_UID, failure->caller.uid);
}

static const struct {
	const char *name, *what, *shell;
} limits[] = {
	[LIMIT_OPEN_FILES] = { "RLIMIT_NOFILE", "open files", ", ulimit -n" },
	[LIMIT_PROCESSES] = { "RLIMIT_NPROC", "processes and threads for the user", ", ulimit -u" },
	[LIMIT_CGROUP_TASKS] = { "pids.max", "processes and threads for the cgroup", "" },
	[LIMIT_FILE_SIZE] = { "RLIMIT_FSIZE", "bytes in a file", ", ulimit -f" },
	[LIMIT_ADDRESS_SPACE] = { "RLIMIT_AS", "bytes of address space", ", ulimit -v" },
	[LIMIT_DATA] = { "RLIMIT_DATA", "bytes of data", ", ulimit -d" },
	[LIMIT_INOTIFY_WATCHES] = { "fs.inotify.max_user_watches", "inotify watches for the user",
				    "" },
};

static bool passes_memory_limit(const struct failure *failure, const struct limit *limit)
{
	const struct event *event = failure->event;
	bool maps = event->syscall && syscall_effects(event->syscall) & EFFECT_MAPS;
	u64 size = failure_argument(failure, maps ? "len" : "new_len");
	u64 freed = failure_argument(failure, "old_len"), used = limit->used * getpagesize();

	if (limit->kind == LIMIT_DATA && !(failure_argument(failure, "prot") & PROT_WRITE &&
					   !(failure_argument(failure, "flags") & MAP_SHARED)))
		return false;
	return size > freed && limit->most < RLIM_INFINITY - 1 &&
	       (used > limit->most || size - freed > limit->most - used);
}

static bool was_hit(const struct failure *failure, const struct limit *limit)
{
	const struct open_file *file = value_file(value_first(failure->event->values));

	switch (limit->kind) {
	case LIMIT_NONE:
		return false;
	case LIMIT_ADDRESS_SPACE:
	case LIMIT_DATA:
		return passes_memory_limit(failure, limit);
	case LIMIT_INOTIFY_WATCHES:
		return file && file->kind == FILE_ANONYMOUS &&
		       memmem(file->name.data, file->name.size, ":inotify", strlen(":inotify"));
	default:
		return true;
	}
}

bool explain_limit(struct failure *failure)
{
	for (size_t i = 0; i < ARRAY_SIZE(failure->caller.limits); i++) {
		const struct limit *limit = &failure->caller.limits[i];

		if (!was_hit(failure, limit))
			continue;
		blame(failure, FROM_THE_CALL, "limit", "the limit is %" PRIu64 " %s (%s%s)",
		      limit->most, limits[limit->kind].what, limits[limit->kind].name,
		      limits[limit->kind].shell);
		blame_text(failure, CAUSE_LIMIT, limits[limit->kind].name);
		return blame_number(failure, CAUSE_VALUE, limit->most);
	}
	return false;
}
