/* Reading and setting clocks, sleeping, and timers. */
#include "clocks/times.h"
#include "common/ids.h"
#include "common/steps.h"
#include "common/unused.h"
#include "row.h"
#include "signals/signals.h"

/* Constants from: linux/errno.h linux/time.h linux/timerfd.h */
#include "constants/clocks.h"

/* A negative id holds an inverted pid, tid or fd, above three bits that tell which. */
#define DYNAMIC_CLOCK 0x80000000
#define OWNER_SHIFT 3
#define KIND_MASK 7
#define KIND_FD 3
#define KIND_THREAD 4

#define AUXILIARY(n) NAME_AS("AUX_" #n, K_CLOCK_AUX + (n))

static const struct names clocks =
	NAMES(NAME(CLOCK_, REALTIME), NAME(CLOCK_, MONOTONIC), NAME(CLOCK_, PROCESS_CPUTIME_ID),
	      NAME(CLOCK_, THREAD_CPUTIME_ID), NAME(CLOCK_, MONOTONIC_RAW),
	      NAME(CLOCK_, REALTIME_COARSE), NAME(CLOCK_, MONOTONIC_COARSE), NAME(CLOCK_, BOOTTIME),
	      NAME(CLOCK_, REALTIME_ALARM), NAME(CLOCK_, BOOTTIME_ALARM), NAME(CLOCK_, SGI_CYCLE),
	      NAME(CLOCK_, TAI), AUXILIARY(0), AUXILIARY(1), AUXILIARY(2), AUXILIARY(3),
	      AUXILIARY(4), AUXILIARY(5), AUXILIARY(6), AUXILIARY(7));
static const struct names cpu_clocks =
	NAMES(NAME_AS("PROF", 0), NAME_AS("VIRT", 1), NAME_AS("SCHED", 2));

static void decode_clock(struct decoder *decoder, UNUSED const struct type *type,
			 const struct place *place)
{
	u32 id = view_number(place->bytes, 0, sizeof(id)), kind = id & KIND_MASK;
	u32 owner = ~id >> OWNER_SHIFT;

	if (!(id & DYNAMIC_CLOCK) || decoder_syntax(decoder) == SYNTAX_STRACE) {
		emit_enum(decoder, &clocks, id);
		return;
	}
	emit_open(decoder, VALUE_STRUCT);
	if (kind == KIND_FD) {
		emit_label(decoder, "fd");
		emit_fd(decoder, (int)owner, place->is_output);
	} else {
		emit_label(decoder, kind & KIND_THREAD ? "tid" : "pid");
		emit_pid(decoder, (s32)owner, place->is_output);
		emit_label(decoder, "clock");
		emit_enum(decoder, &cpu_clocks, kind & ~KIND_THREAD);
	}
	emit_close(decoder);
}

static void plan_clock(struct planner *planner, UNUSED const struct type *type,
		       struct location location)
{
	u32 is_fixed, is_fd, is_done;
	u8 id, kind, owner;

	if (!location.is_due)
		return;
	id = plan_load(planner, location, sizeof(u32));
	is_fixed = plan_if_below(planner, id, DYNAMIC_CLOCK);
	owner = plan_constant(planner, UINT32_MAX);
	owner = plan_result(planner, (struct step){ .op = OP_SUBTRACT, .a = owner, .b = id });
	owner = plan_result(
		planner,
		(struct step){ .op = OP_BITS, .a = owner, .x = OWNER_SHIFT, .y = UINT32_MAX });
	kind = plan_result(planner, (struct step){ .op = OP_BITS, .a = id, .y = KIND_MASK });
	is_fd = plan_if_equal(planner, kind, KIND_FD);
	plan_step(planner, (struct step){ .op = OP_PID, .a = owner });
	is_done = plan_jump(planner, 0);
	plan_land(planner, is_fd);
	plan_step(planner, (struct step){ .op = OP_FD, .a = owner });
	plan_land(planner, is_fixed);
	plan_land(planner, is_done);
}

/* strace takes a dynamic id apart only under -X verbose. */
static void write_clock(struct strace_writer *writer, const struct value *clock)
{
	u32 id = clock->number, kind = id & KIND_MASK, owner = ~id >> OWNER_SHIFT;

	if (!(id & DYNAMIC_CLOCK) || strace_constants(writer) != CONSTANTS_VERBOSE)
		strace_plain(writer, clock);
	else if (kind == KIND_FD)
		strace_printf(writer, "%#x /* FD_TO_CLOCKID(%u) */", id, owner);
	else
		strace_printf(writer, "%#x /* MAKE_%s_CPUCLOCK(%u, %#x /* CPUCLOCK_%s */) */", id,
			      kind & KIND_THREAD ? "THREAD" : "PROCESS", owner, kind & ~KIND_THREAD,
			      kind == KIND_MASK ? "???" :
						  cpu_clocks.list[kind & ~KIND_THREAD].text);
}

const struct type clock_id_type = { .kind = TYPE_CUSTOM,
				    .idiom = IDIOM(.write = write_clock),
				    .width = sizeof(u32),
				    .noun = "clock",
				    .length.max = sizeof(u32),
				    .decode = decode_clock,
				    .plan = plan_clock };

static const struct type zone =
	KERNEL_STRUCT("timezone", { "tz_minuteswest", INT }, { "tz_dsttime", INT });

SYSCALL(time, ONLY_ERROR(K_EFAULT, WRITTEN_AS("$:r", LONG)), CLASS_CLOCK,
	{ "tloc", OUT(DATE(LONG)) });
SYSCALL(stime, INT, CLASS_CLOCK, { "tptr", IN(LONG) });
SYSCALL(gettimeofday, INT, CLASS_CLOCK, { "tv", OUT(&timeval_type) }, { "tz", OUT(&zone) });
SYSCALL(settimeofday, INT, CLASS_CLOCK, { "tv", IN(&timeval_type) }, { "tz", IN(&zone) });

#define TIME_LEFT(timespec) POINTER(WORD, TRAIT_OUT_IF_INTERRUPTED, timespec)

SYSCALL(nanosleep, INT, 0, { "rqtp", IN(&timespec_type) }, { "rmtp", TIME_LEFT(&timespec_type) });

static const struct names interval_timers =
	NAMES(NAME(ITIMER_, REAL), NAME(ITIMER_, VIRTUAL), NAME(ITIMER_, PROF));
static const struct type itimerval = KERNEL_STRUCT(
	"__kernel_old_itimerval", { "it_interval", &timeval_type }, { "it_value", &timeval_type });

SYSCALL(alarm, NEVER_AN_ERROR(UINT), 0, { "seconds", UINT });
SYSCALL(getitimer, INT, 0, { "which", ENUM(interval_timers) }, { "value", OUT(&itimerval) });
SYSCALL(setitimer, INT, 0, { "which", ENUM(interval_timers) }, { "value", IN(&itimerval) },
	{ "ovalue", OUT(&itimerval) });

static const struct names timer_flags = NAMES(NAME(TIMER_, ABSTIME));
static const struct names timerfd_flags = NAMES(NAME(TFD_, NONBLOCK), NAME(TFD_, CLOEXEC));
static const struct names timerfd_setting_flags =
	NAMES(NAME(TFD_TIMER_, ABSTIME), NAME(TFD_TIMER_, CANCEL_ON_SET));

static const struct names timerfd_flags_in_strace = {
	NAME_ENTRIES(NAME(TFD_TIMER_, ABSTIME), NAME(TFD_TIMER_, CANCEL_ON_SET),
		     NAME(TFD_, CLOEXEC), NAME(TFD_, NONBLOCK)),
	.unknown = "TFD_???"
};

#define TIMERFD_FLAGS(table) IN_STRACE(FLAGS(table), FLAGS(timerfd_flags_in_strace))

SYSCALL(timer_create, INT, 0, { "which_clock", CLOCK_ID },
	{ "timer_event_spec", IN(&sigevent_type) }, { "created_timer_id", OUT(INT) });
SYSCALL(timer_getoverrun, INT, 0, { "timer_id", INT });
SYSCALL(timer_delete, INT, 0, { "timer_id", INT });
SYSCALL(timerfd_create, FD, CLASS_DESC | DOES(CLOEXEC_IF("flags", K_TFD_CLOEXEC)),
	{ "clockid", CLOCK_ID }, { "flags", TIMERFD_FLAGS(timerfd_flags) });

static const struct type itimerspec =
	STRUCT_OF({ "it_interval", &timespec_type }, { "it_value", &timespec_type });
static const struct type itimerspec64 =
	KERNEL_STRUCT("__kernel_itimerspec", { "it_interval", &timespec64_type },
		      { "it_value", &timespec64_type });

/* clang-format off */

/* 32-bit programs have each of these twice. Names that end in "time" take the short suffix. */
#define CALLS_WITH_TIMES(suffix, short_suffix, timespec, setting) \
	SYSCALL(clock_gettime##short_suffix, INT, CLASS_CLOCK, \
		{ "which_clock", CLOCK_ID }, { "tp", OUT(timespec) }); \
	SYSCALL(clock_settime##short_suffix, INT, CLASS_CLOCK, \
		{ "which_clock", CLOCK_ID }, { "tp", IN(timespec) }); \
	SYSCALL(clock_getres##suffix, INT, CLASS_CLOCK, \
		{ "which_clock", CLOCK_ID }, { "tp", OUT(timespec) }); \
	SYSCALL(clock_nanosleep##suffix, INT, 0, \
		{ "which_clock", CLOCK_ID }, { "flags", FLAGS(timer_flags) }, \
		{ "rqtp", IN(timespec) }, \
		{ "rmtp", IF_ANY("flags", K_TIMER_ABSTIME, IGNORED_ADDRESS, TIME_LEFT(timespec)) }); \
	SYSCALL(timer_gettime##short_suffix, INT, 0, \
		{ "timer_id", INT }, { "setting", OUT(setting) }); \
	SYSCALL(timer_settime##short_suffix, INT, 0, \
		{ "timer_id", INT }, { "flags", FLAGS(timer_flags) }, \
		{ "new_setting", IN(setting) }, { "old_setting", OUT(setting) }); \
	SYSCALL(timerfd_gettime##short_suffix, INT, 0, { "ufd", FD }, { "otmr", OUT(setting) }); \
	SYSCALL(timerfd_settime##short_suffix, INT, 0, \
		{ "ufd", FD }, { "flags", TIMERFD_FLAGS(timerfd_setting_flags) }, \
		{ "utmr", IN(setting) }, { "otmr", OUT(setting) })

/* clang-format on */

CALLS_WITH_TIMES(, , &timespec_type, &itimerspec);
CALLS_WITH_TIMES(_time64, 64, &timespec64_type, &itimerspec64);
