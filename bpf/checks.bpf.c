/* Hooks on what the kernel checks during a call: capabilities, Landlock, and netlink requests. */
#include "check_notes.h"
#include "threads.h"

#define CAP_SYS_ADMIN 21
#define PROBE_FRAMES 10

/*
 * The accounting of memory asks for CAP_SYS_ADMIN at each new mapping, and needs none. Only the
 * kernel's stack tells that question from others. So augtrace first has it asked on two different
 * paths, and the frames that both stacks begin with are those to look for.
 */
struct accounting_probe {
	u64 count;
	u64 stacks[2][PROBE_FRAMES];
};

SHARED_ARRAY(accounting, struct accounting_probe, 1);

INLINE bool is_accounting(void *ctx, bool is_tracer)
{
	struct accounting_probe *probe = array_at(&accounting, 0);
	u64 frames[PROBE_FRAMES];

	if (!probe || bpf_get_stack(ctx, frames, sizeof(frames), 0) <= 0)
		return false;
	if (is_tracer && probe->count < 2) {
		__builtin_memcpy(probe->count ? probe->stacks[1] : probe->stacks[0], frames,
				 sizeof(frames));
		probe->count++;
	}
	for (int i = 0; i < PROBE_FRAMES && probe->stacks[0][i] == probe->stacks[1][i]; i++)
		if (frames[i] != probe->stacks[0][i])
			return false;
	return probe->count == 2;
}

/* NULL unless the current thread is in a call that is traced. */
INLINE struct checks *current_checks(void)
{
	const struct thread *thread = thread_of(current_task());
	struct check_notes *notes = thread ? array_at(&check_notes, thread->call.slot) : NULL;

	if (!thread || !notes || thread->state != THREAD_IN_CALL)
		return NULL;
	if (notes->entered != thread->call.entered) {
		notes->entered = thread->call.entered;
		notes->checks.granted = notes->checks.lacking = notes->checks.landlock_refused = 0;
		notes->checks.message[0] = '\0';
	}
	return &notes->checks;
}

/* The arguments are the credentials, two namespaces, the capability and the verdict. */
SEC("raw_tp")
int capability_check(u64 *args)
{
	bool is_tracer = current_task() == control.reader_task && !control.active;
	struct checks *checks = current_checks();
	u32 capability = args[3];

	if ((!checks && !is_tracer) ||
	    (capability == CAP_SYS_ADMIN && is_accounting(args, is_tracer)) || !checks)
		return 0;
	/* overlayfs, for one, works under the credentials of whoever mounted it. */
	if (args[0] != KREAD(task_struct, current_task(), real_cred) &&
	    KREAD(cred, args[0], uid.val) !=
		    KREAD(cred, KREAD(task_struct, current_task(), real_cred), uid.val))
		return 0;
	if (!(s32)args[4]) {
		checks->granted |= 1ULL << capability % 64;
		checks->lacking = 0;
	} else if (!checks->lacking || capability != CAP_SYS_ADMIN) {
		/* That one stands in for many others, and is asked for after them. */
		checks->lacking = capability + 1;
	}
	return 0;
}

SEC("raw_tp")
int landlock_refusal(UNUSED u64 *args)
{
	struct checks *checks = current_checks();

	if (checks)
		checks->landlock_refused = true;
	return 0;
}

SEC("raw_tp")
int netlink_message(u64 *args)
{
	struct checks *checks = current_checks();

	if (checks)
		bpf_probe_read_kernel_str(checks->message, sizeof(checks->message),
					  (void *)args[0]);
	return 0;
}

char LICENSE[] SEC("license") = "Dual MIT/GPL";
