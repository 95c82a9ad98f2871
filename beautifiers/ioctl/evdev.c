/* The ioctls of input devices. */
#include <stdio.h>

#include "clocks/times.h"
#include "ioctl/codes.h"
#include "ioctl/drivers.h"

/* Constants from: linux/input.h */
#include "constants/evdev.h"

static const struct names event_kinds =
	NAMES(NAME(EV_, SYN), NAME(EV_, KEY), NAME(EV_, REL), NAME(EV_, ABS), NAME(EV_, MSC),
	      NAME(EV_, SW), NAME(EV_, LED), NAME(EV_, SND), NAME(EV_, REP), NAME(EV_, FF),
	      NAME(EV_, PWR), NAME(EV_, FF_STATUS));
static const struct names properties =
	NAMES(NAME(INPUT_PROP_, POINTER), NAME(INPUT_PROP_, DIRECT), NAME(INPUT_PROP_, BUTTONPAD),
	      NAME(INPUT_PROP_, SEMI_MT), NAME(INPUT_PROP_, TOPBUTTONPAD),
	      NAME(INPUT_PROP_, POINTING_STICK), NAME(INPUT_PROP_, ACCELEROMETER),
	      NAME(INPUT_PROP_, PRESSUREPAD));
static const struct names relative_axes = NAMES(
	NAME(REL_, X), NAME(REL_, Y), NAME(REL_, Z), NAME(REL_, RX), NAME(REL_, RY), NAME(REL_, RZ),
	NAME(REL_, HWHEEL), NAME(REL_, DIAL), NAME(REL_, WHEEL), NAME(REL_, MISC),
	NAME(REL_, RESERVED), NAME(REL_, WHEEL_HI_RES), NAME(REL_, HWHEEL_HI_RES));
static const struct names touch_axes = {
	NAME_ENTRIES(NAME(ABS_, MT_SLOT), NAME(ABS_, MT_TOUCH_MAJOR), NAME(ABS_, MT_TOUCH_MINOR),
		     NAME(ABS_, MT_WIDTH_MAJOR), NAME(ABS_, MT_WIDTH_MINOR),
		     NAME(ABS_, MT_ORIENTATION), NAME(ABS_, MT_POSITION_X),
		     NAME(ABS_, MT_POSITION_Y), NAME(ABS_, MT_TOOL_TYPE), NAME(ABS_, MT_BLOB_ID),
		     NAME(ABS_, MT_TRACKING_ID), NAME(ABS_, MT_PRESSURE), NAME(ABS_, MT_DISTANCE),
		     NAME(ABS_, MT_TOOL_X), NAME(ABS_, MT_TOOL_Y)),
	.unknown = "ABS_MT_???"
};
static const struct names absolute_axes = NAMES_THEN(
	&touch_axes, NAME(ABS_, X), NAME(ABS_, Y), NAME(ABS_, Z), NAME(ABS_, RX), NAME(ABS_, RY),
	NAME(ABS_, RZ), NAME(ABS_, THROTTLE), NAME(ABS_, RUDDER), NAME(ABS_, WHEEL),
	NAME(ABS_, GAS), NAME(ABS_, BRAKE), NAME(ABS_, HAT0X), NAME(ABS_, HAT0Y), NAME(ABS_, HAT1X),
	NAME(ABS_, HAT1Y), NAME(ABS_, HAT2X), NAME(ABS_, HAT2Y), NAME(ABS_, HAT3X),
	NAME(ABS_, HAT3Y), NAME(ABS_, PRESSURE), NAME(ABS_, DISTANCE), NAME(ABS_, TILT_X),
	NAME(ABS_, TILT_Y), NAME(ABS_, TOOL_WIDTH), NAME(ABS_, VOLUME), NAME(ABS_, PROFILE),
	NAME(ABS_, SND_PROFILE), NAME(ABS_, MISC), NAME(ABS_, RESERVED));
static const struct names others =
	NAMES(NAME(MSC_, SERIAL), NAME(MSC_, PULSELED), NAME(MSC_, GESTURE), NAME(MSC_, RAW),
	      NAME(MSC_, SCAN), NAME(MSC_, TIMESTAMP));
static const struct names switches = NAMES(
	NAME(SW_, LID), NAME(SW_, TABLET_MODE), NAME(SW_, HEADPHONE_INSERT), NAME(SW_, RFKILL_ALL),
	NAME(SW_, MICROPHONE_INSERT), NAME(SW_, DOCK), NAME(SW_, LINEOUT_INSERT),
	NAME(SW_, JACK_PHYSICAL_INSERT), NAME(SW_, VIDEOOUT_INSERT), NAME(SW_, CAMERA_LENS_COVER),
	NAME(SW_, KEYPAD_SLIDE), NAME(SW_, FRONT_PROXIMITY), NAME(SW_, ROTATE_LOCK),
	NAME(SW_, LINEIN_INSERT), NAME(SW_, MUTE_DEVICE), NAME(SW_, PEN_INSERTED),
	NAME(SW_, MACHINE_COVER), NAME(SW_, USB_INSERT));
static const struct names lights =
	NAMES(NAME(LED_, NUML), NAME(LED_, CAPSL), NAME(LED_, SCROLLL), NAME(LED_, COMPOSE),
	      NAME(LED_, KANA), NAME(LED_, SLEEP), NAME(LED_, SUSPEND), NAME(LED_, MUTE),
	      NAME(LED_, MISC), NAME(LED_, MAIL), NAME(LED_, CHARGING));
static const struct names sounds = NAMES(NAME(SND_, CLICK), NAME(SND_, BELL), NAME(SND_, TONE));
static const struct names repeats = NAMES(NAME(REP_, DELAY), NAME(REP_, PERIOD));
static const struct names forces = NAMES(
	NAME(FF_, HAPTIC), NAME(FF_, RUMBLE), NAME(FF_, PERIODIC), NAME(FF_, CONSTANT),
	NAME(FF_, SPRING), NAME(FF_, FRICTION), NAME(FF_, DAMPER), NAME(FF_, INERTIA),
	NAME(FF_, RAMP), NAME(FF_, SQUARE), NAME(FF_, TRIANGLE), NAME(FF_, SINE), NAME(FF_, SAW_UP),
	NAME(FF_, SAW_DOWN), NAME(FF_, CUSTOM), NAME(FF_, GAIN), NAME(FF_, AUTOCENTER));
static const struct names force_states =
	NAMES(NAME(FF_STATUS_, STOPPED), NAME(FF_STATUS_, PLAYING));
static const struct names buses =
	NAMES(NAME(BUS_, PCI), NAME(BUS_, ISAPNP), NAME(BUS_, USB), NAME(BUS_, HIL),
	      NAME(BUS_, BLUETOOTH), NAME(BUS_, VIRTUAL), NAME(BUS_, ISA), NAME(BUS_, I8042),
	      NAME(BUS_, XTKBD), NAME(BUS_, RS232), NAME(BUS_, GAMEPORT), NAME(BUS_, PARPORT),
	      NAME(BUS_, AMIGA), NAME(BUS_, ADB), NAME(BUS_, I2C), NAME(BUS_, HOST),
	      NAME(BUS_, GSC), NAME(BUS_, ATARI), NAME(BUS_, SPI), NAME(BUS_, RMI), NAME(BUS_, CEC),
	      NAME(BUS_, INTEL_ISHTP), NAME(BUS_, AMD_SFH), NAME(BUS_, SDW));

#define KEY CODE_OF_WIDTH(4, key_codes)
/* A signed number that strace takes for an unsigned one. */
#define LEVEL IN_STRACE(INT, UINT)
#define IDENTIFIER IN_STRACE(HEX(2), UNSIGNED(2))

static const struct type identity = KERNEL_STRUCT(
	"input_id", { "bustype", IN_STRACE(ENUM_OF_WIDTH(2, buses), UNSIGNED(2)) },
	{ "vendor", IDENTIFIER }, { "product", IDENTIFIER }, { "version", IDENTIFIER });
static const struct type axis = KERNEL_STRUCT_AS(
	"input_absinfo", "value, minimum, +*, ~...", { "value", LEVEL }, { "minimum", LEVEL },
	{ "maximum", LEVEL }, { "fuzz", LEVEL }, { "flat", LEVEL }, { "resolution", LEVEL });
static const struct type key_pair = STRUCT_OF({ "scancode", UINT }, { "keycode", KEY });
static const struct type key_entry = KERNEL_STRUCT_AS(
	"input_keymap_entry", "flags, len, +*, ~...", { "flags", UNSIGNED(1) },
	{ "len", UNSIGNED(1) }, { "index", UNSIGNED(2) }, { "keycode", KEY },
	{ "scancode", IN_STRACE(ARRAY(HEX(1), .of = "len", .max = 32), ARRAY(HEX(1), .max = 32)) });
static const struct type event_mask =
	KERNEL_STRUCT("input_mask", { "type", ENUM(event_kinds) }, { "codes_size", UINT },
		      { "codes_ptr", ADDRESS_OF_WIDTH(8) });

static const struct type envelope = KERNEL_STRUCT(
	"ff_envelope", { "attack_length", UNSIGNED(2) }, { "attack_level", UNSIGNED(2) },
	{ "fade_length", UNSIGNED(2) }, { "fade_level", IN_STRACE(UNSIGNED(2), HEX(2)) });
static const struct type constant_force =
	KERNEL_STRUCT("ff_constant_effect", { "level", SIGNED(2) }, { "envelope", &envelope });
static const struct type ramp =
	KERNEL_STRUCT("ff_ramp_effect", { "start_level", SIGNED(2) }, { "end_level", SIGNED(2) },
		      { "envelope", &envelope });
static const struct type periodic_force = KERNEL_STRUCT(
	"ff_periodic_effect", { "waveform", IN_STRACE(ENUM_OF_WIDTH(2, forces), UNSIGNED(2)) },
	{ "period", UNSIGNED(2) }, { "magnitude", SIGNED(2) }, { "offset", SIGNED(2) },
	{ "phase", UNSIGNED(2) }, { "envelope", &envelope }, { "custom_len", UINT },
	{ "custom_data", ADDRESS });
static const struct type rumble = KERNEL_STRUCT(
	"ff_rumble_effect", { "strong_magnitude", UNSIGNED(2) }, { "weak_magnitude", UNSIGNED(2) });
static const struct type condition = KERNEL_STRUCT(
	"ff_condition_effect", { "right_saturation", UNSIGNED(2) },
	{ "left_saturation", UNSIGNED(2) }, { "right_coeff", SIGNED(2) },
	{ "left_coeff", SIGNED(2) }, { "deadband", UNSIGNED(2) }, { "center", SIGNED(2) });
static const struct type conditions = STRUCT_OF({ "condition", ARRAY(&condition, .max = 2) });
static const struct names force_details =
	NAMES(CASE(K_FF_CONSTANT, STRUCT({ "constant", &constant_force })),
	      CASE(K_FF_RAMP, STRUCT({ "ramp", &ramp })),
	      CASE(K_FF_PERIODIC, STRUCT({ "periodic", &periodic_force })),
	      CASE(K_FF_RUMBLE, STRUCT({ "rumble", &rumble })), CASE(K_FF_SPRING, &conditions),
	      CASE(K_FF_FRICTION, &conditions), CASE(K_FF_DAMPER, &conditions),
	      CASE(K_FF_INERTIA, &conditions));
static const struct type force = KERNEL_STRUCT_AS(
	"ff_effect", "type, id=$id.in, direction, +*, -condition, ~...",
	{ "type", ENUM_OF_WIDTH(2, forces) }, { "id", CHANGED(SIGNED(2)) },
	{ "direction", UNSIGNED(2) },
	{ "trigger", STRUCT({ "button", UNSIGNED(2) }, { "interval", UNSIGNED(2) }) },
	{ "replay", STRUCT({ "length", UNSIGNED(2) }, { "delay", UNSIGNED(2) }) },
	{ NULL, SWITCH("type", force_details, HIDDEN(INT)) });

#define KEY_PAIR WRITTEN_AS("[$scancode, $keycode]", &key_pair)

/* The rest is for the commands that have a length, an event or an axis in their number. */
#define NAME_MAX_SIZE 64
#define SIZE_MAX_IN_COMMAND 0x3fff
/* How many of a set's members strace shows without -v. */
#define BITS_ABBREVIATED 4
/* Unlike the other kinds of event, SW_MAX grows with each new switch. */
#define SWITCH_LIMIT (K_SW_MACHINE_COVER + 1)

static void write_bit_names(struct strace_writer *writer, const struct value *bits)
{
	u32 left = strace_abbreviates(writer) ? BITS_ABBREVIATED : UINT32_MAX;

	strace_text(writer, "[");
	for (const struct value *bit = value_first(bits); bit; bit = value_next(bit)) {
		strace_text(writer, bit == bits + 1 ? "" : " ");
		if (!left--) {
			strace_text(writer, "...");
			break;
		}
		strace_value(writer, bit);
	}
	strace_text(writer, "]");
}

static void write_bitmap(struct strace_writer *writer, const struct value *bitmap)
{
	enum constant_style style = strace_constants(writer);

	if (style != CONSTANTS_RAW)
		write_bit_names(writer, value_member(bitmap, "bits"));
	if (style != CONSTANTS_NAMED)
		strace_template(writer, bitmap,
				style == CONSTANTS_RAW ? "$words" : " /* $words */");
}

static void emit_bits(struct decoder *decoder, const struct type *name, struct view bytes, u32 end)
{
	emit_open(decoder, VALUE_ARRAY);
	for (u32 bit = 0; bit < AT_MOST(8 * bytes.size, end); bit++)
		if (bytes.data[bit / 8] >> bit % 8 & 1)
			name->show(decoder, name, bit);
	emit_close(decoder);
}

static void emit_words(struct decoder *decoder, const struct place *place, u32 size)
{
	u32 word = abi_word_size(decoder_abi(decoder));
	struct type words = *LIST(HEX(WORD), .max = 0);

	words.length.max = (size + word - 1) / word;
	decode_type(decoder, &words, place);
}

static void decode_bitmap(struct decoder *decoder, const struct type *type,
			  const struct place *place)
{
	u32 highest = *(const u32 *)type->context;
	u64 size = 0;

	decoder_lookup(decoder, "ret", &size);
	if (decoder_syntax(decoder) != SYNTAX_STRACE) {
		emit_bits(decoder, type->target, view_slice(place->bytes, 0, size), UINT32_MAX);
		return;
	}
	/* strace stops short of the highest code that there can be. */
	size = AT_MOST(size, (highest + 7) / 8);
	emit_open(decoder, VALUE_STRUCT);
	emit_label(decoder, "bits");
	emit_bits(decoder, type->target, view_slice(place->bytes, 0, size), highest);
	emit_label(decoder, "words");
	emit_words(decoder, place, size);
	emit_close(decoder);
}

static void decode_slots(struct decoder *decoder, UNUSED const struct type *type,
			 const struct place *place)
{
	decode_type(decoder,
		    STRUCT({ "code", ENUM(touch_axes) },
			   { "values", LIST(INT, .max = place->bytes.size / sizeof(u32) - 1) }),
		    place);
}

/* The result is the number of bytes that the kernel filled. */
#define BITMAP_OF(name, highest) \
	TYPE(.kind = TYPE_CUSTOM, .decode = decode_bitmap, .target = name, \
	     .idiom = IDIOM(.write = write_bitmap), .context = &(const u32){ highest }, \
	     .length = { SIZE_IN_COMMAND, .max = SIZE_MAX_IN_COMMAND })
#define BITMAP(name, highest) \
	IF_ANY("ret", UINT32_MAX, ON_SUCCESS(OUT(BITMAP_OF(name, highest)), ADDRESS), ADDRESS)
#define TEXT OUT(IN_STRACE(CHARS(.of = "ret", .max = SIZE_MAX_IN_COMMAND), BYTES(.of = "ret")))

static const struct names bitmaps =
	NAMES(CASE(0, BITMAP(ENUM(event_kinds), K_EV_MAX)), CASE(K_EV_KEY, BITMAP(KEY, K_KEY_MAX)),
	      CASE(K_EV_REL, BITMAP(ENUM(relative_axes), K_REL_MAX)),
	      CASE(K_EV_ABS, BITMAP(ENUM(absolute_axes), K_ABS_MAX)),
	      CASE(K_EV_MSC, BITMAP(ENUM(others), K_MSC_MAX)),
	      CASE(K_EV_SW, BITMAP(ENUM(switches), SWITCH_LIMIT)),
	      CASE(K_EV_LED, BITMAP(ENUM(lights), K_LED_MAX)),
	      CASE(K_EV_SND, BITMAP(ENUM(sounds), K_SND_MAX)),
	      CASE(K_EV_REP, BITMAP(ENUM(repeats), K_REP_MAX)),
	      CASE(K_EV_FF, BITMAP(ENUM(forces), K_FF_MAX)), CASE(K_EV_PWR, OUT(INT)),
	      CASE(K_EV_FF_STATUS, BITMAP(ENUM(force_states), K_FF_STATUS_MAX)));

/* By _IOC_NR(). The header has them only as macros with a parameter. */
static const struct names readers = NAMES(
	NAME_AS_WITH("EVIOCGNAME", 0x06, TEXT), NAME_AS_WITH("EVIOCGPHYS", 0x07, TEXT),
	NAME_AS_WITH("EVIOCGUNIQ", 0x08, TEXT),
	NAME_AS_WITH("EVIOCGPROP", 0x09, BITMAP(ENUM(properties), K_INPUT_PROP_MAX)),
	NAME_AS_WITH("EVIOCGMTSLOTS", 0x0a,
		     IF_ANY("cmd", (SIZE_MAX_IN_COMMAND & ~3) << K__IOC_SIZESHIFT,
			    OUT(CUSTOM(decode_slots, SIZE_IN_COMMAND, .max = SIZE_MAX_IN_COMMAND)),
			    ADDRESS)),
	NAME_AS_WITH("EVIOCGKEY", 0x18, BITMAP(KEY, K_KEY_MAX)),
	NAME_AS_WITH("EVIOCGLED", 0x19, BITMAP(ENUM(lights), K_LED_MAX)),
	NAME_AS_WITH("EVIOCGSND", 0x1a, BITMAP(ENUM(sounds), K_SND_MAX)),
	NAME_AS_WITH("EVIOCGSW", 0x1b, BITMAP(ENUM(switches), SWITCH_LIMIT)));

#define FIRST_BITMAP 0x20
#define FIRST_AXIS_READ 0x40
#define FIRST_AXIS_WRITTEN 0xc0

static const struct type *const axis_read = OUT(LIMITED(&axis, SIZE_IN_COMMAND));
static const struct type *const axis_written = IN(LIMITED(&axis, SIZE_IN_COMMAND));

/* A macro's parameter, as it would be written in C. */
static const char *spell(struct decoder *decoder, const struct names *names, u32 value)
{
	const struct name *name = decoder_find_name(decoder, names, value, UINT32_MAX);
	char *text;

	if (name)
		return name->text - name->full_offset;
	text = decoder_scratch(decoder, NAME_MAX_SIZE);
	snprintf(text, NAME_MAX_SIZE,
		 decoder_syntax(decoder) == SYNTAX_STRACE ? "%#x /* %.*s??? */" : "%#x", value,
		 (int)names->list->full_offset, names->list->text - names->list->full_offset);
	return text;
}

static bool match_command(struct decoder *decoder, u32 number, struct ioctl_command *command)
{
	u32 direction = number >> K__IOC_DIRSHIFT, index = number & K__IOC_NRMASK;
	u32 size = number >> K__IOC_SIZESHIFT & SIZE_MAX_IN_COMMAND;
	bool reads = direction == K__IOC_READ;
	const struct name *known = decoder_find_name(decoder, &readers, index, UINT32_MAX);
	char *name = decoder_scratch(decoder, NAME_MAX_SIZE);

	if (reads && known) {
		snprintf(name, NAME_MAX_SIZE, "%s(%u)", known->text, size);
		command->type = known->type;
	} else if (reads && (index & ~K_EV_MAX) == FIRST_BITMAP) {
		index &= K_EV_MAX;
		known = decoder_find_name(decoder, &bitmaps, index, UINT32_MAX);
		snprintf(name, NAME_MAX_SIZE, "EVIOCGBIT(%s, %u)",
			 index ? spell(decoder, &event_kinds, index) : "0", size);
		command->type = known ? known->type : NULL;
	} else if (reads ? (index & ~K_ABS_MAX) == FIRST_AXIS_READ :
			   direction == K__IOC_WRITE && index >= FIRST_AXIS_WRITTEN) {
		snprintf(name, NAME_MAX_SIZE, "EVIOC%cABS(%s)", reads ? 'G' : 'S',
			 spell(decoder, &absolute_axes, index & K_ABS_MAX));
		command->type = reads ? axis_read : axis_written;
	} else {
		return false;
	}
	command->name = name;
	return true;
}

const struct ioctl_family evdev_family = {
	.letters = "E",
	.sized = NAMES(
		NAME_WITH(, EVIOCGVERSION, OUT(HEX(4))), NAME_WITH(, EVIOCGID, OUT(&identity)),
		NAME_WITH(, EVIOCGREP, OUT(ARRAY(UINT, .max = 2))),
		NAME_WITH(, EVIOCSREP, IN(ARRAY(UINT, .max = 2))),
		NAME_WITH(, EVIOCGKEYCODE, OUT(KEY_PAIR)), NAME_WITH(, EVIOCSKEYCODE, IN(KEY_PAIR)),
		NAME_WITH(, EVIOCGKEYCODE_V2, OUT(&key_entry)),
		NAME_WITH(, EVIOCSKEYCODE_V2, IN(&key_entry)), NAME_WITH(, EVIOCRMFF, INT),
		NAME_WITH(, EVIOCGEFFECTS, OUT(UINT)), NAME_WITH(, EVIOCGRAB, ULONG),
		NAME_WITH(, EVIOCREVOKE, ULONG),
		NAME_WITH(, EVIOCSCLOCKID, IN(IN_STRACE(CLOCK_ID, UINT))),
		NAME_WITH(, EVIOCSMASK, IN_STRACE(IN(&event_mask), ADDRESS))),
	.planned = NAMES(NAME_WITH(, EVIOCSFF, INOUT(&force)),
			 NAME_WITH(, EVIOCGMASK, IN_STRACE(IN(&event_mask), ADDRESS))),
	.match = match_command,
};
