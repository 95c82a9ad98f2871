/* Waiting on sets of fds. */
#include "common/steps.h"
#include "io/waits.h"
#include "row.h"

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

static void write_fds(struct strace_writer *writer, const struct value *set, bool with_names)
{
	strace_text(writer, "[");
	for (const struct value *fd = value_first(set); fd; fd = value_next(fd)) {
		strace_text(writer, fd == set + 1 ? "" : " ");
		strace_template(writer, fd, with_names ? "$" : "$:d");
	}
	strace_text(writer, "]");
}

/* i386's oldest select has them in a struct. */
static const struct value *argument(const struct strace_writer *writer, const char *name)
{
	const struct value *arguments = strace_arguments(writer);

	return value_member(value_member(arguments, "arg") ?: arguments, name);
}

static void write_set(struct strace_writer *writer, const struct value *change)
{
	const struct value *count = argument(writer, "n");

	if (change->kind != VALUE_CHANGE)
		strace_plain(writer, change);
	else if (count && (s64)count->number > 0)
		write_fds(writer, value_first(change), true);
	else
		strace_template(writer, change, "$:p");
}

static void write_ready_sets(struct strace_writer *writer, const struct value *result)
{
	static const char *const sets[][2] = { { "inp", "in " },
					       { "outp", "out " },
					       { "exp", "except " } };
	int remarks = 0;

	if (!write_ready_count(writer, result))
		return;
	for (size_t i = 0; i < ARRAY_SIZE(sets); i++) {
		const struct value *ready = value_left(argument(writer, sets[i][0]));

		if (!value_first(ready))
			continue;
		begin_remark(writer, &remarks, sets[i][1]);
		write_fds(writer, ready, false);
	}
	end_remarks(writer, remarks, argument(writer, "tvp") ?: argument(writer, "tsp"));
}

static const struct type signal_mask =
	KERNEL_STRUCT_AS("sigset_argpack", "sigmask=$p, sigsetsize=$size",
			 { "p", SIGNAL_MASK_OF("size") }, { "size", SIZE });

/* clang-format off */
#define SET WRITTEN_BY(write_set, UPDATED(&set_of_fds))
#define SETS { "n", INT }, { "inp", SET }, { "outp", SET }, { "exp", SET }
#define SELECT_ARGUMENTS SETS, { "tvp", TIMEOUT(&timeval_type) }
#define SETS_LIST "nfds:$n, readfds:$inp, writefds:$outp, exceptfds:$exp, "
#define READY_SETS WRITTEN_BY(write_ready_sets, INT)
/* clang-format on */

static void write_as_arguments(struct strace_writer *writer, const struct value *block)
{
	if (block->kind == VALUE_STRUCT)
		strace_members(writer, block, "$n, $inp, $outp, $exp, $tvp");
	else
		strace_plain(writer, block);
}

SYSCALL_AS(SETS_LIST "timeout:$tvp", select, READY_SETS, CLASS_DESC, SELECT_ARGUMENTS);
SYSCALL_ON(ON_I386, select, READY_SETS, CLASS_DESC,
	   { "arg", WRITTEN_BY(write_as_arguments, IN(STRUCT(SELECT_ARGUMENTS))) });
SYSCALL_AS(SETS_LIST "timeout:$tvp", _newselect, READY_SETS, CLASS_DESC, SELECT_ARGUMENTS);
SYSCALL_AS(SETS_LIST "timeout:$tsp, sig", pselect6, READY_SETS, CLASS_DESC, SETS,
	   { "tsp", TIMEOUT(&timespec_type) }, { "sig", IN(&signal_mask) });
SYSCALL_AS(SETS_LIST "timeout:$tsp, sig", pselect6_time64, READY_SETS, CLASS_DESC, SETS,
	   { "tsp", TIMEOUT(&timespec64_type) }, { "sig", IN(&signal_mask) });
