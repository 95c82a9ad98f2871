/* Tuning a clock. */
#include "clocks/times.h"
#include "row.h"

/* Constants from: linux/timex.h */
#include "constants/timex.h"

static const struct names modes =
	NAMES(NAME(ADJ_, OFFSET_SS_READ), NAME(ADJ_, OFFSET_SINGLESHOT), NAME(ADJ_, OFFSET),
	      NAME(ADJ_, FREQUENCY), NAME(ADJ_, MAXERROR), NAME(ADJ_, ESTERROR), NAME(ADJ_, STATUS),
	      NAME(ADJ_, TIMECONST), NAME(ADJ_, TAI), NAME(ADJ_, SETOFFSET), NAME(ADJ_, MICRO),
	      NAME(ADJ_, NANO), NAME(ADJ_, TICK));
static const struct names statuses = NAMES(
	NAME(STA_, PLL), NAME(STA_, PPSFREQ), NAME(STA_, PPSTIME), NAME(STA_, FLL), NAME(STA_, INS),
	NAME(STA_, DEL), NAME(STA_, UNSYNC), NAME(STA_, FREQHOLD), NAME(STA_, PPSSIGNAL),
	NAME(STA_, PPSJITTER), NAME(STA_, PPSWANDER), NAME(STA_, PPSERROR), NAME(STA_, CLOCKERR),
	NAME(STA_, NANO), NAME(STA_, MODE), NAME(STA_, CLK));
static const struct names states = NAMES(NAME(TIME_, OK), NAME(TIME_, INS), NAME(TIME_, DEL),
					 NAME(TIME_, OOP), NAME(TIME_, WAIT), NAME(TIME_, ERROR));

/* The kernel reads the members that `modes` names, and writes them all. */
#define SET_BY(bits, type) IN_STRACE(IF_ANY("modes", bits, CHANGED(type), AFTER(type)), AFTER(type))

/* clang-format off */

/* `gap` follows each int that comes before a `number`. */
#define TIMEX_MEMBERS(number, gap) \
	{ "modes", FLAGS(modes) }, { NULL, HIDDEN(gap) }, \
	{ "offset", SET_BY(K_ADJ_OFFSET, number) }, \
	{ "freq", SET_BY(K_ADJ_FREQUENCY, number) }, \
	{ "maxerror", SET_BY(K_ADJ_MAXERROR, number) }, \
	{ "esterror", SET_BY(K_ADJ_ESTERROR, number) }, \
	{ "status", SET_BY(K_ADJ_STATUS, FLAGS(statuses)) }, { NULL, HIDDEN(gap) }, \
	{ "constant", SET_BY(K_ADJ_TIMECONST | K_ADJ_TAI, number) }, \
	{ "precision", AFTER(number) }, { "tolerance", AFTER(number) }, \
	{ "time", SET_BY(K_ADJ_SETOFFSET, STRUCT({ "tv_sec", number }, { "tv_usec", number })) }, \
	{ "tick", SET_BY(K_ADJ_TICK, number) }, \
	{ "ppsfreq", AFTER(number) }, { "jitter", AFTER(number) }, \
	{ "shift", AFTER(INT) }, { NULL, HIDDEN(gap) }, \
	{ "stabil", AFTER(number) }, { "jitcnt", AFTER(number) }, { "calcnt", AFTER(number) }, \
	{ "errcnt", AFTER(number) }, { "stbcnt", AFTER(number) }, { "tai", AFTER(INT) }, \
	PADDING(44)

/* clang-format on */

static const struct type timex32 = STRUCT_OF(TIMEX_MEMBERS(INT, BYTES(.max = 0)));
static const struct type timex64 = KERNEL_STRUCT("__kernel_timex", TIMEX_MEMBERS(S64, INT));

/* strace shows it only after a success. */
#define TUNING(layout) IN_STRACE(INOUT(layout), IF_ANY("ret", 0x80000000, ADDRESS, INOUT(layout)))
#define TIMEX TUNING(BY_WORD_SIZE(&timex64, &timex32))

SYSCALL(adjtimex, ENUM(states), CLASS_CLOCK, { "txc_p", TIMEX });
SYSCALL(clock_adjtime, ENUM(states), CLASS_CLOCK, { "which_clock", CLOCK_ID }, { "utx", TIMEX });
SYSCALL(clock_adjtime64, ENUM(states), CLASS_CLOCK, { "which_clock", CLOCK_ID },
	{ "utx", TUNING(&timex64) });
