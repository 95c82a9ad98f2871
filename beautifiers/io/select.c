/* Waiting on sets of fds. */
#include "clocks/timeout.h"
#include "common/steps.h"
#include "row.h"
#include "signals/signals.h"

/*
 * The size of libc's fd_set. Programs pass a larger `n` with such a set, and get away with it
 * because the kernel stops at the end of their fd table; what follows the set is then no set.
 */
#define SET_FDS_MAX 1024
#define GROUP_BITS 32

static void plan_fd_group(struct planner *planner, u8 bits, u8 first)
{
	struct location fd =
		plan_cursor(planner, (struct location){ .reg = first, .is_due = true }, 0);
	u32 top = plan_if_equal(planner, bits, 0);
	u8 lowest = plan_result(planner, (struct step){ .op = OP_BITS, .a = bits, .y = 1 });
	u32 absent = plan_if_equal(planner, lowest, 0);

	plan_type(planner, FD, fd);
	plan_land(planner, absent);
	plan_step(planner,
		  (struct step){ .op = OP_BITS, .to = bits, .a = bits, .x = 1, .y = ~0ULL });
	plan_add(planner, fd.reg, 1);
	plan_jump(planner, top);
	plan_land(planner, top);
}

static void plan_fd_set(struct planner *planner, UNUSED const struct type *type,
			struct location location)
{
	u8 left, first;
	u32 top, last;

	if (!location.is_due)
		return;
	left = plan_at_most(planner, plan_lookup(planner, "n"), SET_FDS_MAX);
	first = plan_constant(planner, 0);
	location = plan_cursor(planner, location, 0);
	top = plan_if_equal(planner, left, 0);
	plan_fd_group(planner, plan_load(planner, location, GROUP_BITS / 8), first);
	last = plan_if_below(planner, left, GROUP_BITS);
	plan_add(planner, left, -GROUP_BITS);
	plan_add(planner, first, GROUP_BITS);
	plan_add(planner, location.reg, GROUP_BITS / 8);
	plan_jump(planner, top);
	plan_land(planner, top);
	plan_land(planner, last);
}

static void decode_fd_set(struct decoder *decoder, UNUSED const struct type *type,
			  const struct place *place)
{
	u64 count = 0;

	decoder_lookup(decoder, "n", &count);
	emit_open(decoder, VALUE_ARRAY);
	for (size_t i = 0; i < place->bytes.size; i++) {
		for (u32 bits = place->bytes.data[i]; bits; bits &= bits - 1) {
			int fd = 8 * (int)i + __builtin_ctz(bits);

			if (fd < (int)count)
				emit_fd(decoder, fd, place->is_output);
		}
	}
	if ((int)count > SET_FDS_MAX)
		emit_mark(decoder, MARK_CUT);
	emit_close(decoder);
}

static const struct type set_of_fds = {
	.kind = TYPE_CUSTOM,
	.noun = "fds",
	.length = { .of = "n", .add = 7, .shift = 3, .max = SET_FDS_MAX / 8 },
	.decode = decode_fd_set,
	.plan = plan_fd_set
};

static const struct type signal_mask =
	KERNEL_STRUCT("sigset_argpack", { "p", IN(&sigset_type) }, { "size", SIZE });

#define SETS \
	{ "n", INT }, { "inp", UPDATED(&set_of_fds) }, { "outp", UPDATED(&set_of_fds) }, \
	{ \
		"exp", UPDATED(&set_of_fds) \
	}
#define SELECT_ARGUMENTS \
	SETS, \
	{ \
		"tvp", COUNTED_DOWN(&timeval_type) \
	}

SYSCALL(select, INT, CLASS_DESC, SELECT_ARGUMENTS);
SYSCALL_ON(ON_I386, select, INT, CLASS_DESC, { "arg", IN(STRUCT(SELECT_ARGUMENTS)) });
SYSCALL(_newselect, INT, CLASS_DESC, SELECT_ARGUMENTS);
SYSCALL(pselect6, INT, CLASS_DESC, SETS, { "tsp", COUNTED_DOWN(&timespec_type) },
	{ "sig", IN(&signal_mask) });
SYSCALL(pselect6_time64, INT, CLASS_DESC, SETS, { "tsp", COUNTED_DOWN(&timespec64_type) },
	{ "sig", IN(&signal_mask) });
