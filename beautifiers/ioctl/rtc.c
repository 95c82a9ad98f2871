/* The ioctls of real-time clocks. */
#include "ioctl/drivers.h"

/* Constants from: linux/rtc.h */
#include "constants/rtc.h"

#define FEATURE(name) NAME_SPELLED("1<<RTC_FEATURE_" #name, #name, 1 << K_RTC_FEATURE_##name)

static const struct names voltage_flags =
	NAMES(NAME(RTC_VL_, DATA_INVALID), NAME(RTC_VL_, BACKUP_LOW), NAME(RTC_VL_, BACKUP_EMPTY),
	      NAME(RTC_VL_, ACCURACY_LOW), NAME(RTC_VL_, BACKUP_SWITCH));
static const struct names features = {
	NAME_ENTRIES(FEATURE(ALARM), FEATURE(ALARM_RES_MINUTE), FEATURE(NEED_WEEK_DAY),
		     FEATURE(ALARM_RES_2S), FEATURE(UPDATE_INTERRUPT), FEATURE(CORRECTION),
		     FEATURE(BACKUP_SWITCH_MODE), FEATURE(ALARM_WAKEUP_ONLY)),
	.unknown = "1<<RTC_FEATURE_???"
};
static const struct names switch_modes = NAMES(NAME(RTC_BSM_, DISABLED), NAME(RTC_BSM_, DIRECT),
					       NAME(RTC_BSM_, LEVEL), NAME(RTC_BSM_, STANDBY));
static const struct names parameters =
	NAMES(NAME_WITH(RTC_PARAM_, FEATURES, STRUCT({ "uvalue", FLAGS_OF_WIDTH(8, features) })),
	      NAME_WITH(RTC_PARAM_, CORRECTION, STRUCT({ "svalue", S64 })),
	      NAME_WITH(RTC_PARAM_, BACKUP_SWITCH_MODE,
			STRUCT({ "uvalue", ENUM_OF_WIDTH(8, switch_modes) })));

static const struct type clock_time = KERNEL_STRUCT_AS(
	"rtc_time", "*, +tm_wday, +tm_yday, +tm_isdst, ~...", { "tm_sec", INT }, { "tm_min", INT },
	{ "tm_hour", INT }, { "tm_mday", INT }, { "tm_mon", INT }, { "tm_year", INT },
	{ "tm_wday", INT }, { "tm_yday", INT }, { "tm_isdst", INT });
static const struct type wake_alarm =
	KERNEL_STRUCT("rtc_wkalrm", { "enabled", UNSIGNED(1) }, { "pending", UNSIGNED(1) },
		      { "time", &clock_time });
static const struct type correction = KERNEL_STRUCT(
	"rtc_pll_info", { "pll_ctrl", INT }, { "pll_value", INT }, { "pll_max", INT },
	{ "pll_min", INT }, { "pll_posmult", INT }, { "pll_negmult", INT }, { "pll_clock", LONG });
static const struct type parameter =
	KERNEL_STRUCT("rtc_param", { "param", ENUM_OF_WIDTH(8, parameters) },
		      { NULL, SWITCH("param", parameters, STRUCT({ "uvalue", HEX(8) })) },
		      { "index", UINT }, { "__pad", UNLESS_ZERO(HEX(4), 4) });
static const struct type parameter_question =
	STRUCT_OF({ "param", ENUM_OF_WIDTH(8, parameters) }, PADDING(8), { "index", UINT });

static void write_parameter(struct strace_writer *writer, const struct value *change)
{
	write_exchange(writer, change);
	if (!value_member(change, "out"))
		strace_template(writer, change, " => $:p");
}

const struct ioctl_family rtc_family = {
	.letters = "p",
	.sized =
		NAMES(NAME_WITH(, RTC_RD_TIME, OUT(&clock_time)),
		      NAME_WITH(, RTC_SET_TIME, IN(&clock_time)),
		      NAME_WITH(, RTC_ALM_READ, OUT(&clock_time)),
		      NAME_WITH(, RTC_ALM_SET, IN(&clock_time)),
		      NAME_WITH(, RTC_WKALM_RD, OUT(&wake_alarm)),
		      NAME_WITH(, RTC_WKALM_SET, IN(&wake_alarm)), NAME_WITH(, RTC_AIE_ON, IGNORED),
		      NAME_WITH(, RTC_AIE_OFF, IGNORED), NAME_WITH(, RTC_UIE_ON, IGNORED),
		      NAME_WITH(, RTC_UIE_OFF, IGNORED), NAME_WITH(, RTC_PIE_ON, IGNORED),
		      NAME_WITH(, RTC_PIE_OFF, IGNORED), NAME_WITH(, RTC_WIE_ON, IGNORED),
		      NAME_WITH(, RTC_WIE_OFF, IGNORED), NAME_WITH(, RTC_IRQP_READ, OUT(ULONG)),
		      NAME_WITH(, RTC_IRQP_SET, ULONG), NAME_WITH(, RTC_EPOCH_READ, OUT(ULONG)),
		      NAME_WITH(, RTC_EPOCH_SET, ULONG), NAME_WITH(, RTC_PLL_GET, OUT(&correction)),
		      NAME_WITH(, RTC_PLL_SET, IN(&correction)),
		      NAME_WITH(, RTC_VL_READ, OUT(FLAGS(voltage_flags))),
		      NAME_WITH(, RTC_VL_CLR, IGNORED), NAME_WITH(, RTC_PARAM_SET, IN(&parameter))),
	.planned = NAMES(NAME_WITH(
		, RTC_PARAM_GET,
		IN_STRACE(QUERY(&parameter_question, &parameter),
			  INOUT(EXCHANGED(&parameter, write_parameter, "param, index, __pad",
					  "uvalue, svalue, __pad"))))),
};
