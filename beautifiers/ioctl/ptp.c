/* The ioctls of PTP hardware clocks. */
#include <stdlib.h>

#include "clocks/times.h"
#include "ioctl/drivers.h"

/* Constants from: linux/ptp_clock.h */
#include "constants/ptp.h"

#define NANOSECONDS 1000000000

static const struct names timestamp_flags =
	NAMES(NAME(PTP_, ENABLE_FEATURE), NAME(PTP_, RISING_EDGE), NAME(PTP_, FALLING_EDGE),
	      NAME(PTP_, STRICT_FLAGS), NAME(PTP_, EXT_OFFSET));
static const struct names output_flags =
	NAMES(NAME(PTP_PEROUT_, ONE_SHOT), NAME(PTP_PEROUT_, DUTY_CYCLE), NAME(PTP_PEROUT_, PHASE));
static const struct names pin_functions = NAMES(NAME(PTP_PF_, NONE), NAME(PTP_PF_, EXTTS),
						NAME(PTP_PF_, PEROUT), NAME(PTP_PF_, PHYSYNC));

/* A negative id is no clock of the system. */
static const struct names no_clocks = { .unknown = "CLOCK_???" };

static void write_nanoseconds(struct strace_writer *writer, const struct value *value)
{
	long long number = (s64)value->number;

	strace_plain(writer, value);
	if (number && strace_constants(writer) != CONSTANTS_RAW)
		strace_printf(writer, " /* %s%lld.%09lld s */", number < 0 ? "-" : "",
			      llabs(number) / NANOSECONDS, llabs(number) % NANOSECONDS);
}

static const struct type duration = KERNEL_STRUCT(
	"ptp_clock_time", { "sec", S64 }, { "nsec", UINT }, { "reserved", UNLESS_ZERO(HEX(4), 4) });

static void write_moment(struct strace_writer *writer, const struct value *time)
{
	if (strace_constants(writer) == CONSTANTS_RAW)
		strace_plain(writer, time);
	else
		write_date_in_nanoseconds(writer, time);
}

static const struct type *const moment = WRITTEN_BY(write_moment, &duration);

#define MOMENT WRITTEN_BY(write_moment, &duration)

static const struct type abilities =
	KERNEL_STRUCT("ptp_clock_caps", { "max_adj", INT }, { "n_alarm", INT }, { "n_ext_ts", INT },
		      { "n_per_out", INT }, { "pps", INT }, { "n_pins", INT },
		      { "cross_timestamping", INT }, { "adjust_phase", INT },
		      { "max_phase_adj", WRITTEN_BY(write_nanoseconds, INT) }, SPARE("rsv", 4, 11));
static const struct type timestamp_request =
	KERNEL_STRUCT("ptp_extts_request", { "index", UINT }, { "flags", FLAGS(timestamp_flags) },
		      SPARE("rsv", 4, 2));
static const struct type output_request =
	KERNEL_STRUCT("ptp_perout_request",
		      { NULL, IF_ANY("flags", K_PTP_PEROUT_PHASE, STRUCT({ "phase", &duration }),
				     STRUCT({ "start", MOMENT })) },
		      { "period", &duration }, { "index", UINT }, { "flags", FLAGS(output_flags) },
		      { NULL, IF_ANY("flags", K_PTP_PEROUT_DUTY_CYCLE, STRUCT({ "on", &duration }),
				     STRUCT(SPARE("rsv", 4, 4))) });

/* The system's time comes before and after each of the device's. */
static void decode_samples(struct decoder *decoder, UNUSED const struct type *type,
			   const struct place *place)
{
	u64 samples = 0;

	decoder_lookup(decoder, "n_samples", &samples);
	decode_type(decoder, LIST(moment, .max = 2 * AT_MOST(samples, K_PTP_MAX_SAMPLES) + 1),
		    place);
}

static const struct type offset = KERNEL_STRUCT(
	"ptp_sys_offset", { "n_samples", UINT }, SPARE("rsv", 4, 3),
	{ "ts", AFTER(CUSTOM(decode_samples, .max = 16 * (2 * K_PTP_MAX_SAMPLES + 1))) });
static const struct type extended_offset = KERNEL_STRUCT(
	"ptp_sys_offset_extended", { "n_samples", UINT },
	{ "clockid", IF_ANY("clockid", 1U << 31, ENUM(no_clocks), CLOCK_ID) }, SPARE("rsv", 4, 2),
	{ "ts", AFTER(LIST(LIST(MOMENT, .max = 3), .of = "n_samples", .max = K_PTP_MAX_SAMPLES)) });
static const struct type precise_offset =
	KERNEL_STRUCT("ptp_sys_offset_precise", { "device", MOMENT }, { "sys_realtime", MOMENT },
		      { "sys_monoraw", &duration }, SPARE("rsv", 4, 4));

static const struct type pin_query = KERNEL_STRUCT(
	"ptp_pin_desc", { "name", AFTER(TERMINATED(64)) }, { "index", UINT },
	{ "func", AFTER(ENUM(pin_functions)) }, { "chan", AFTER(UINT) }, SPARE("rsv", 4, 5));
static const struct type pin_setting =
	KERNEL_STRUCT("ptp_pin_desc", PADDING(64), { "index", UINT },
		      { "func", ENUM(pin_functions) }, { "chan", UINT }, SPARE("rsv", 4, 5));

/* The first versions of the commands ignore the reserved words. */
#define FIRST_VERSION(type) MEMBERS_AS("*, -rsv", type)

const struct ioctl_family ptp_family = {
	.letters = "=",
	.sized = NAMES(NAME_WITH(, PTP_CLOCK_GETCAPS, OUT(&abilities)),
		       NAME_WITH(, PTP_CLOCK_GETCAPS2, OUT(&abilities)),
		       NAME_WITH(, PTP_EXTTS_REQUEST, IN(FIRST_VERSION(&timestamp_request))),
		       NAME_WITH(, PTP_EXTTS_REQUEST2, IN(&timestamp_request)),
		       NAME_WITH(, PTP_PEROUT_REQUEST, IN(FIRST_VERSION(&output_request))),
		       NAME_WITH(, PTP_PEROUT_REQUEST2, IN(&output_request)),
		       OPAQUE_NAME(PTP_ENABLE_PPS, ULONG), OPAQUE_NAME(PTP_ENABLE_PPS2, ULONG),
		       NAME_WITH(, PTP_PIN_GETFUNC,
				 INOUT(MEMBERS_AS("index, >name, func, chan", &pin_query))),
		       NAME_WITH(, PTP_PIN_GETFUNC2,
				 INOUT(MEMBERS_AS("index, rsv, >name, func, chan", &pin_query))),
		       NAME_WITH(, PTP_PIN_SETFUNC, IN(FIRST_VERSION(&pin_setting))),
		       NAME_WITH(, PTP_PIN_SETFUNC2, IN(&pin_setting)),
		       NAME_WITH(, PTP_SYS_OFFSET_PRECISE, OUT(&precise_offset)),
		       NAME_WITH(, PTP_SYS_OFFSET_PRECISE2, OUT(&precise_offset)),
		       NAME_WITH(, PTP_SYS_OFFSET_PRECISE_CYCLES, OUT(&precise_offset)),
		       NAME_WITH(, PTP_SYS_OFFSET_EXTENDED, INOUT(&extended_offset)),
		       NAME_WITH(, PTP_SYS_OFFSET_EXTENDED2, INOUT(&extended_offset)),
		       NAME_WITH(, PTP_SYS_OFFSET_EXTENDED_CYCLES, INOUT(&extended_offset)),
		       OPAQUE_NAME(PTP_MASK_CLEAR_ALL, IGNORED),
		       OPAQUE_NAME(PTP_MASK_EN_SINGLE, IN(UINT))),
	.planned = NAMES(NAME_WITH(, PTP_SYS_OFFSET, INOUT(&offset)),
			 NAME_WITH(, PTP_SYS_OFFSET2, INOUT(&offset))),
};
