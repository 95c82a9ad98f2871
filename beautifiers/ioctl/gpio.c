/* The ioctls of GPIO chips and their lines, in both versions of the interface. */
#include "ioctl/drivers.h"

/* Constants from: linux/gpio.h */
#include "constants/gpio.h"

#define LABEL TERMINATED(K_GPIO_MAX_NAME_SIZE)
#define PADDING_WORDS(count) \
	{ \
		"padding", UNLESS_ZERO(ARRAY(HEX(4), .max = (count)), 4 * (count)) \
	}
#define LINE_FLAG(name) NAME(GPIO_V2_LINE_FLAG_, name)

static const struct names old_line_flags =
	NAMES(NAME(GPIOLINE_FLAG_, KERNEL), NAME(GPIOLINE_FLAG_, IS_OUT),
	      NAME(GPIOLINE_FLAG_, ACTIVE_LOW), NAME(GPIOLINE_FLAG_, OPEN_DRAIN),
	      NAME(GPIOLINE_FLAG_, OPEN_SOURCE), NAME(GPIOLINE_FLAG_, BIAS_PULL_UP),
	      NAME(GPIOLINE_FLAG_, BIAS_PULL_DOWN), NAME(GPIOLINE_FLAG_, BIAS_DISABLE));
static const struct names handle_flags =
	NAMES(NAME(GPIOHANDLE_REQUEST_, INPUT), NAME(GPIOHANDLE_REQUEST_, OUTPUT),
	      NAME(GPIOHANDLE_REQUEST_, ACTIVE_LOW), NAME(GPIOHANDLE_REQUEST_, OPEN_DRAIN),
	      NAME(GPIOHANDLE_REQUEST_, OPEN_SOURCE), NAME(GPIOHANDLE_REQUEST_, BIAS_PULL_UP),
	      NAME(GPIOHANDLE_REQUEST_, BIAS_PULL_DOWN), NAME(GPIOHANDLE_REQUEST_, BIAS_DISABLE));
static const struct names edges =
	NAMES(NAME(GPIOEVENT_REQUEST_, BOTH_EDGES), NAME(GPIOEVENT_REQUEST_, RISING_EDGE),
	      NAME(GPIOEVENT_REQUEST_, FALLING_EDGE));
static const struct names line_flags = NAMES(
	LINE_FLAG(USED), LINE_FLAG(ACTIVE_LOW), LINE_FLAG(INPUT), LINE_FLAG(OUTPUT),
	LINE_FLAG(EDGE_RISING), LINE_FLAG(EDGE_FALLING), LINE_FLAG(OPEN_DRAIN),
	LINE_FLAG(OPEN_SOURCE), LINE_FLAG(BIAS_PULL_UP), LINE_FLAG(BIAS_PULL_DOWN),
	LINE_FLAG(BIAS_DISABLED), LINE_FLAG(EVENT_CLOCK_REALTIME), LINE_FLAG(EVENT_CLOCK_HTE));

#define LINE_FLAGS FLAGS_OF_WIDTH(8, line_flags)

static const struct names attribute_kinds =
	NAMES(NAME_WITH(GPIO_V2_LINE_ATTR_ID_, FLAGS, STRUCT({ "flags", LINE_FLAGS })),
	      NAME_WITH(GPIO_V2_LINE_ATTR_ID_, OUTPUT_VALUES, STRUCT({ "values", HEX(8) })),
	      NAME_WITH(GPIO_V2_LINE_ATTR_ID_, DEBOUNCE, STRUCT({ "debounce_period_us", UINT })));

static const struct type chip =
	KERNEL_STRUCT("gpiochip_info", { "name", LABEL }, { "label", LABEL }, { "lines", UINT });

static const struct type old_line_info = KERNEL_STRUCT(
	"gpioline_info", { "line_offset", UINT }, { "flags", AFTER(FLAGS(old_line_flags)) },
	{ "name", AFTER(LABEL) }, { "consumer", AFTER(LABEL) });
static const struct type handle_request = KERNEL_STRUCT(
	"gpiohandle_request",
	{ "lineoffsets", LIST(UINT, .of = "lines", .max = K_GPIOHANDLES_MAX) },
	{ "flags", FLAGS(handle_flags) },
	{ "default_values", LIST(UNSIGNED(1), .of = "lines", .max = K_GPIOHANDLES_MAX) },
	{ "consumer_label", LABEL }, { "lines", UINT }, { "fd", AFTER(FD) });
static const struct type event_request = KERNEL_STRUCT(
	"gpioevent_request", { "lineoffset", UINT }, { "handleflags", FLAGS(handle_flags) },
	{ "eventflags", FLAGS(edges) }, { "consumer_label", LABEL }, { "fd", AFTER(FD) });
static const struct type handle_values =
	KERNEL_STRUCT("gpiohandle_data", { "values", LIST(UNSIGNED(1), .max = K_GPIOHANDLES_MAX) });
static const struct type handle_config = KERNEL_STRUCT(
	"gpiohandle_config", { "flags", FLAGS(handle_flags) },
	{ "default_values", LIST(UNSIGNED(1), .max = K_GPIOHANDLES_MAX) }, PADDING(16));

static bool is_understood(const struct value *attribute)
{
	return !value_member(attribute, "data");
}

static void write_attribute(struct strace_writer *writer, const struct value *attribute)
{
	strace_text(writer, "{");
	strace_members(writer, attribute, is_understood(attribute) ? "-id, *" : "id:u, *");
	strace_text(writer, "}");
}

static void write_masked_attribute(struct strace_writer *writer, const struct value *masked)
{
	const struct value *attribute = value_member(masked, "attr");

	if (!is_understood(attribute)) {
		strace_plain(writer, masked);
		return;
	}
	strace_text(writer, "{");
	strace_members(writer, attribute, "-id, *");
	strace_template(writer, masked, ", mask=$mask}");
}

static const struct type attribute_data = STRUCT_OF({ "data", HEX(8) });
static const struct type attribute =
	KERNEL_STRUCT("gpio_v2_line_attribute", { "id", ENUM(attribute_kinds) },
		      { "padding", UNLESS_ZERO(HEX(4), 4) },
		      { NULL, IF_ANY("padding", UINT32_MAX, &attribute_data,
				     SWITCH("id", attribute_kinds, &attribute_data)) });
static const struct type masked_attribute =
	KERNEL_STRUCT("gpio_v2_line_config_attribute",
		      { "attr", WRITTEN_BY(write_attribute, &attribute) }, { "mask", HEX(8) });

#define ATTRIBUTES(type) LIST(type, .of = "num_attrs", .max = K_GPIO_V2_LINE_NUM_ATTRS_MAX)

static const struct type line_info = KERNEL_STRUCT(
	"gpio_v2_line_info", { "name", AFTER(LABEL) }, { "consumer", AFTER(LABEL) },
	{ "offset", UINT }, { "num_attrs", AFTER(UINT) }, { "flags", AFTER(LINE_FLAGS) },
	{ "attrs", AFTER(ATTRIBUTES(WRITTEN_BY(write_attribute, &attribute))) }, PADDING_WORDS(4));
static const struct type line_config = KERNEL_STRUCT_AS(
	"gpio_v2_line_config", "*, ?attrs", { "flags", LINE_FLAGS }, { "num_attrs", UINT },
	PADDING_WORDS(5),
	{ "attrs", ATTRIBUTES(WRITTEN_BY(write_masked_attribute, &masked_attribute)) });
static const struct type line_request =
	KERNEL_STRUCT("gpio_v2_line_request",
		      { "offsets", LIST(UINT, .of = "num_lines", .max = K_GPIO_V2_LINES_MAX) },
		      { "consumer", LABEL }, { "config", &line_config }, { "num_lines", UINT },
		      { "event_buffer_size", UINT }, PADDING_WORDS(5), { "fd", AFTER(FD) });
static const struct type values_to_set =
	KERNEL_STRUCT("gpio_v2_line_values", { "bits", HEX(8) }, { "mask", HEX(8) });
static const struct type values_to_get =
	KERNEL_STRUCT("gpio_v2_line_values", { "bits", AFTER(HEX(8)) }, { "mask", HEX(8) });

#define OLD_LINE_INFO EXCHANGE(&old_line_info, "line_offset", "flags, name, consumer")
#define LINE_INFO \
	EXCHANGE(&line_info, "offset", "name, consumer, flags, num_attrs, ?attrs, padding")

const struct ioctl_family gpio_family = {
	.letters = "\xb4",
	.sized = NAMES(NAME_WITH(, GPIO_V2_LINE_GET_VALUES_IOCTL,
				 EXCHANGE(&values_to_get, "mask", "bits")),
		       NAME_WITH(, GPIO_V2_LINE_SET_VALUES_IOCTL, IN(&values_to_set)),
		       NAME_WITH(, GPIO_V2_LINE_SET_CONFIG_IOCTL, IN(&line_config)),
		       NAME_WITH(, GPIO_V2_GET_LINEINFO_IOCTL, LINE_INFO),
		       NAME_WITH(, GPIO_V2_GET_LINEINFO_WATCH_IOCTL, LINE_INFO),
		       NAME_WITH(, GPIO_GET_CHIPINFO_IOCTL, OUT(&chip)),
		       NAME_WITH(, GPIO_GET_LINEINFO_UNWATCH_IOCTL, IN(STRUCT({ "offset", UINT }))),
		       NAME_WITH(, GPIO_GET_LINEINFO_IOCTL, OLD_LINE_INFO),
		       NAME_WITH(, GPIO_GET_LINEINFO_WATCH_IOCTL, OLD_LINE_INFO),
		       NAME_WITH(, GPIOHANDLE_GET_LINE_VALUES_IOCTL, OUT(&handle_values)),
		       NAME_WITH(, GPIOHANDLE_SET_LINE_VALUES_IOCTL, IN(&handle_values)),
		       NAME_WITH(, GPIOHANDLE_SET_CONFIG_IOCTL, IN(&handle_config))),
	.planned = NAMES(
		NAME_WITH(
			, GPIO_V2_GET_LINE_IOCTL,
			EXCHANGE(
				&line_request,
				"num_lines, offsets, consumer, config, ?event_buffer_size, padding",
				"fd")),
		NAME_WITH(, GPIO_GET_LINEHANDLE_IOCTL,
			  EXCHANGE(&handle_request, "lines, *, -fd", "fd")),
		NAME_WITH(, GPIO_GET_LINEEVENT_IOCTL, EXCHANGE(&event_request, "*, -fd", "fd"))),
};
