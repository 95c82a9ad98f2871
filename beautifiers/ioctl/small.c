/* The ioctls of epoll, inotify, udmabuf, counters and infrared receivers, which have few each. */
#include "common/reserved.h"
#include "ioctl/families.h"

/* Constants from: linux/eventpoll.h linux/inotify.h linux/udmabuf.h linux/counter.h linux/lirc.h
 */
#include "constants/small.h"

#define MICROSECONDS 1000000

#define CAN(name) NAME(LIRC_CAN_, name)

static const struct names buffer_flags = NAMES(NAME(UDMABUF_FLAGS_, CLOEXEC));
static const struct names component_types =
	NAMES(NAME(COUNTER_COMPONENT_, NONE), NAME(COUNTER_COMPONENT_, SIGNAL),
	      NAME(COUNTER_COMPONENT_, COUNT), NAME(COUNTER_COMPONENT_, FUNCTION),
	      NAME(COUNTER_COMPONENT_, SYNAPSE_ACTION), NAME(COUNTER_COMPONENT_, EXTENSION));
static const struct names scopes = NAMES(NAME(COUNTER_SCOPE_, DEVICE), NAME(COUNTER_SCOPE_, SIGNAL),
					 NAME(COUNTER_SCOPE_, COUNT));
static const struct names counter_events =
	NAMES(NAME(COUNTER_EVENT_, OVERFLOW), NAME(COUNTER_EVENT_, UNDERFLOW),
	      NAME(COUNTER_EVENT_, OVERFLOW_UNDERFLOW), NAME(COUNTER_EVENT_, THRESHOLD),
	      NAME(COUNTER_EVENT_, INDEX), NAME(COUNTER_EVENT_, CHANGE_OF_STATE),
	      NAME(COUNTER_EVENT_, CAPTURE), NAME(COUNTER_EVENT_, DIRECTION_CHANGE));
static const struct names infrared_modes =
	NAMES(NAME(LIRC_MODE_, RAW), NAME(LIRC_MODE_, PULSE), NAME(LIRC_MODE_, MODE2),
	      NAME(LIRC_MODE_, SCANCODE), NAME(LIRC_MODE_, LIRCCODE));
static const struct names infrared_features =
	NAMES(CAN(SEND_PULSE), CAN(SEND_LIRCCODE), CAN(SET_SEND_CARRIER), CAN(SET_SEND_DUTY_CYCLE),
	      CAN(SET_TRANSMITTER_MASK), CAN(REC_MODE2), CAN(REC_SCANCODE), CAN(REC_LIRCCODE),
	      CAN(SET_REC_CARRIER), CAN(MEASURE_CARRIER), CAN(USE_WIDEBAND_RECEIVER),
	      CAN(SET_REC_TIMEOUT), CAN(GET_REC_RESOLUTION), CAN(SET_REC_CARRIER_RANGE));

static void write_microseconds(struct strace_writer *writer, const struct value *time)
{
	u32 microseconds = time->number;

	strace_plain(writer, time);
	if (microseconds && strace_constants(writer) != CONSTANTS_RAW)
		strace_printf(writer, " /* %u.%06u s */", microseconds / MICROSECONDS,
			      microseconds % MICROSECONDS);
}

static const struct type busy_polling = KERNEL_STRUCT_AS(
	"epoll_params", "busy_poll_usecs, busy_poll_budget, prefer_busy_poll:x, ?__pad",
	{ "busy_poll_usecs", WRITTEN_BY(write_microseconds, UINT) },
	{ "busy_poll_budget", UNSIGNED(2) }, { "prefer_busy_poll", UNSIGNED(1) },
	RESERVED_BUT_WRITTEN("__pad", 1));
static const struct type buffer =
	KERNEL_STRUCT("udmabuf_create", { "memfd", FD }, { "flags", FLAGS(buffer_flags) },
		      { "offset", U64 }, { "size", U64 });
static const struct type buffer_part = KERNEL_STRUCT(
	"udmabuf_create_item", { "memfd", FD }, PADDING(4), { "offset", U64 }, { "size", U64 });
static const struct type buffer_list =
	KERNEL_STRUCT("udmabuf_create_list", { "flags", FLAGS(buffer_flags) }, { "count", UINT },
		      { "list", TRAILING(ARRAY(&buffer_part, .of = "count")) });
static const struct type component = KERNEL_STRUCT(
	"counter_component", { "type", ENUM_OF_WIDTH(1, component_types) },
	{ "scope", ENUM_OF_WIDTH(1, scopes) }, { "parent", UNSIGNED(1) }, { "id", UNSIGNED(1) });
static const struct type watch =
	KERNEL_STRUCT("counter_watch", { "component", &component },
		      { "event", ENUM_OF_WIDTH(1, counter_events) }, { "channel", UNSIGNED(1) });

const struct ioctl_family epoll_family = {
	.letters = "\x8a",
	.sized = NAMES(NAME_WITH(, EPIOCSPARAMS, IN(&busy_polling)),
		       NAME_WITH(, EPIOCGPARAMS, OUT(&busy_polling))),
};

const struct ioctl_family inotify_family = {
	.letters = "I",
	.sized = NAMES(NAME_WITH(, INOTIFY_IOC_SETNEXTWD, INT)),
};

const struct ioctl_family udmabuf_family = {
	.letters = "u",
	.planned = NAMES(NAME_WITH(, UDMABUF_CREATE, IN(&buffer)),
			 NAME_WITH(, UDMABUF_CREATE_LIST, IN(&buffer_list))),
	.results = NAMES(NAME_WITH(, UDMABUF_CREATE, FD), NAME_WITH(, UDMABUF_CREATE_LIST, FD)),
};

const struct ioctl_family counter_family = {
	.letters = ">",
	.sized = NAMES(NAME_WITH(, COUNTER_ADD_WATCH_IOCTL, IN(&watch)),
		       NAME_WITH(, COUNTER_ENABLE_EVENTS_IOCTL, IGNORED),
		       NAME_WITH(, COUNTER_DISABLE_EVENTS_IOCTL, IGNORED)),
};

#define GET(name) NAME_WITH(, LIRC_GET_##name, OUT(UINT))
#define SET(name) NAME_WITH(, LIRC_SET_##name, IN(UINT))

const struct ioctl_family infrared_family = {
	.letters = "i",
	.sized = NAMES(NAME_WITH(, LIRC_GET_FEATURES, OUT(FLAGS(infrared_features))),
		       NAME_WITH(, LIRC_GET_SEND_MODE, OUT(ENUM(infrared_modes))),
		       NAME_WITH(, LIRC_GET_REC_MODE, OUT(ENUM(infrared_modes))),
		       NAME_WITH(, LIRC_SET_SEND_MODE, IN(ENUM(infrared_modes))),
		       NAME_WITH(, LIRC_SET_REC_MODE, IN(ENUM(infrared_modes))),
		       NAME_WITH(, LIRC_SET_TRANSMITTER_MASK, IN(HEX(4))), GET(REC_RESOLUTION),
		       GET(MIN_TIMEOUT), GET(MAX_TIMEOUT), GET(LENGTH), GET(REC_TIMEOUT),
		       SET(SEND_CARRIER), SET(REC_CARRIER), SET(SEND_DUTY_CYCLE), SET(REC_TIMEOUT),
		       SET(REC_TIMEOUT_REPORTS), SET(MEASURE_CARRIER_MODE), SET(REC_CARRIER_RANGE),
		       SET(WIDEBAND_RECEIVER)),
};
