/* The ioctls that describe a V4L2 device, and choose its input, standard and frequency. */
#include "ioctl/v4l2.h"

/* Constants from: linux/videodev2.h */
#include "constants/v4l2_devices.h"

static const struct names abilities_in_strace = NAMES(
	NAME(V4L2_CAP_, VIDEO_CAPTURE), NAME(V4L2_CAP_, VIDEO_OUTPUT),
	NAME(V4L2_CAP_, VIDEO_OVERLAY), NAME(V4L2_CAP_, VBI_CAPTURE), NAME(V4L2_CAP_, VBI_OUTPUT),
	NAME(V4L2_CAP_, SLICED_VBI_CAPTURE), NAME(V4L2_CAP_, SLICED_VBI_OUTPUT),
	NAME(V4L2_CAP_, RDS_CAPTURE), NAME(V4L2_CAP_, VIDEO_OUTPUT_OVERLAY),
	NAME(V4L2_CAP_, HW_FREQ_SEEK), NAME(V4L2_CAP_, RDS_OUTPUT),
	NAME(V4L2_CAP_, VIDEO_CAPTURE_MPLANE), NAME(V4L2_CAP_, VIDEO_OUTPUT_MPLANE),
	NAME(V4L2_CAP_, VIDEO_M2M_MPLANE), NAME(V4L2_CAP_, VIDEO_M2M), NAME(V4L2_CAP_, TUNER),
	NAME(V4L2_CAP_, AUDIO), NAME(V4L2_CAP_, RADIO), NAME(V4L2_CAP_, MODULATOR),
	NAME(V4L2_CAP_, SDR_CAPTURE), NAME(V4L2_CAP_, EXT_PIX_FORMAT), NAME(V4L2_CAP_, SDR_OUTPUT),
	NAME(V4L2_CAP_, META_CAPTURE), NAME(V4L2_CAP_, READWRITE), NAME(V4L2_CAP_, EDID),
	NAME(V4L2_CAP_, STREAMING), NAME(V4L2_CAP_, META_OUTPUT), NAME(V4L2_CAP_, TOUCH),
	NAME(V4L2_CAP_, DEVICE_CAPS));
static const struct names abilities = NAMES_THEN(&abilities_in_strace, NAME(V4L2_CAP_, IO_MC));
static const struct names standards =
	NAMES(NAME(V4L2_STD_, PAL_B), NAME(V4L2_STD_, PAL_B1), NAME(V4L2_STD_, PAL_G),
	      NAME(V4L2_STD_, PAL_H), NAME(V4L2_STD_, PAL_I), NAME(V4L2_STD_, PAL_D),
	      NAME(V4L2_STD_, PAL_D1), NAME(V4L2_STD_, PAL_K), NAME(V4L2_STD_, PAL_M),
	      NAME(V4L2_STD_, PAL_N), NAME(V4L2_STD_, PAL_Nc), NAME(V4L2_STD_, PAL_60),
	      NAME(V4L2_STD_, NTSC_M), NAME(V4L2_STD_, NTSC_M_JP), NAME(V4L2_STD_, NTSC_443),
	      NAME(V4L2_STD_, NTSC_M_KR), NAME(V4L2_STD_, SECAM_B), NAME(V4L2_STD_, SECAM_D),
	      NAME(V4L2_STD_, SECAM_G), NAME(V4L2_STD_, SECAM_H), NAME(V4L2_STD_, SECAM_K),
	      NAME(V4L2_STD_, SECAM_K1), NAME(V4L2_STD_, SECAM_L), NAME(V4L2_STD_, SECAM_LC),
	      NAME(V4L2_STD_, ATSC_8_VSB), NAME(V4L2_STD_, ATSC_16_VSB));
static const struct names input_kinds =
	NAMES(NAME(V4L2_INPUT_TYPE_, TUNER), NAME(V4L2_INPUT_TYPE_, CAMERA),
	      NAME(V4L2_INPUT_TYPE_, TOUCH));
static const struct names input_states = NAMES(
	NAME(V4L2_IN_ST_, NO_POWER), NAME(V4L2_IN_ST_, NO_SIGNAL), NAME(V4L2_IN_ST_, NO_COLOR),
	NAME(V4L2_IN_ST_, HFLIP), NAME(V4L2_IN_ST_, VFLIP), NAME(V4L2_IN_ST_, NO_H_LOCK),
	NAME(V4L2_IN_ST_, COLOR_KILL), NAME(V4L2_IN_ST_, NO_V_LOCK), NAME(V4L2_IN_ST_, NO_STD_LOCK),
	NAME(V4L2_IN_ST_, NO_SYNC), NAME(V4L2_IN_ST_, NO_EQU), NAME(V4L2_IN_ST_, NO_CARRIER),
	NAME(V4L2_IN_ST_, MACROVISION), NAME(V4L2_IN_ST_, NO_ACCESS), NAME(V4L2_IN_ST_, VTR));
static const struct names input_abilities = NAMES(
	NAME(V4L2_IN_CAP_, DV_TIMINGS), NAME(V4L2_IN_CAP_, STD), NAME(V4L2_IN_CAP_, NATIVE_SIZE));
static const struct names tuner_kinds =
	NAMES(NAME(V4L2_TUNER_, RADIO), NAME(V4L2_TUNER_, ANALOG_TV), NAME(V4L2_TUNER_, DIGITAL_TV),
	      NAME(V4L2_TUNER_, SDR), NAME(V4L2_TUNER_, RF));
static const struct names tuner_abilities = NAMES(
	NAME(V4L2_TUNER_CAP_, LOW), NAME(V4L2_TUNER_CAP_, NORM),
	NAME(V4L2_TUNER_CAP_, HWSEEK_BOUNDED), NAME(V4L2_TUNER_CAP_, HWSEEK_WRAP),
	NAME(V4L2_TUNER_CAP_, STEREO), NAME(V4L2_TUNER_CAP_, LANG2), NAME(V4L2_TUNER_CAP_, LANG1),
	NAME(V4L2_TUNER_CAP_, RDS), NAME(V4L2_TUNER_CAP_, RDS_BLOCK_IO),
	NAME(V4L2_TUNER_CAP_, RDS_CONTROLS), NAME(V4L2_TUNER_CAP_, FREQ_BANDS),
	NAME(V4L2_TUNER_CAP_, HWSEEK_PROG_LIM), NAME(V4L2_TUNER_CAP_, 1HZ));
static const struct names subchannels = NAMES(
	NAME(V4L2_TUNER_SUB_, MONO), NAME(V4L2_TUNER_SUB_, STEREO), NAME(V4L2_TUNER_SUB_, LANG2),
	NAME(V4L2_TUNER_SUB_, LANG1), NAME(V4L2_TUNER_SUB_, RDS));
static const struct names audio_modes = NAMES(
	NAME(V4L2_TUNER_MODE_, MONO), NAME(V4L2_TUNER_MODE_, STEREO), NAME(V4L2_TUNER_MODE_, LANG2),
	NAME(V4L2_TUNER_MODE_, LANG1), NAME(V4L2_TUNER_MODE_, LANG1_LANG2));
static const struct names priorities =
	NAMES(NAME(V4L2_PRIORITY_, UNSET), NAME(V4L2_PRIORITY_, BACKGROUND),
	      NAME(V4L2_PRIORITY_, INTERACTIVE), NAME(V4L2_PRIORITY_, RECORD));
static const struct names events =
	NAMES(NAME(V4L2_EVENT_, ALL), NAME(V4L2_EVENT_, VSYNC), NAME(V4L2_EVENT_, EOS),
	      NAME(V4L2_EVENT_, CTRL), NAME(V4L2_EVENT_, FRAME_SYNC),
	      NAME(V4L2_EVENT_, SOURCE_CHANGE), NAME(V4L2_EVENT_, MOTION_DET));
static const struct names subscription_flags =
	NAMES(NAME(V4L2_EVENT_SUB_FL_, SEND_INITIAL), NAME(V4L2_EVENT_SUB_FL_, ALLOW_FEEDBACK));

static void show_version(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	emit_formatted_word(decoder, "%u.%u.%u", (u16)(number >> 16), (u8)(number >> 8),
			    (u8)number);
}

static void write_version_macro(struct strace_writer *writer, const struct value *version)
{
	strace_printf(writer, "KERNEL_VERSION(%u, %u, %u)", (u16)(version->number >> 16),
		      (u8)(version->number >> 8), (u8)version->number);
}

static void write_version(struct strace_writer *writer, const struct value *version)
{
	strace_constant(writer, version, "$:x", write_version_macro);
}

#define ABILITIES IN_STRACE(FLAGS(abilities), FLAGS(abilities_in_strace))
#define STANDARDS FLAGS_OF_WIDTH(8, standards)
#define STANDARD_ID IN_STRACE(STANDARDS, HEX(8))

static const struct type device = KERNEL_STRUCT_AS(
	"v4l2_capability", "*, ?device_caps", { "driver", TERMINATED(16) },
	{ "card", TERMINATED(32) }, { "bus_info", TERMINATED(32) },
	{ "version", INTEGER(4, show_version, .idiom = IDIOM(.write = write_version)) },
	{ "capabilities", ABILITIES }, { "device_caps", ABILITIES }, PADDING(12));
static const struct type standard =
	KERNEL_STRUCT("v4l2_standard", { "index", UINT }, { "id", UNWRITTEN(STANDARDS) },
		      { "name", TERMINATED(24) }, { "frameperiod", &video_fraction },
		      { "framelines", UINT }, PADDING(16));
static const struct type input = KERNEL_STRUCT(
	"v4l2_input", { "index", UINT }, { "name", TERMINATED(32) }, { "type", ENUM(input_kinds) },
	{ "audioset", HEX(4) }, { "tuner", UINT }, { "std", STANDARDS },
	{ "status", FLAGS(input_states) }, { "capabilities", FLAGS(input_abilities) }, PADDING(12));
static const struct type tuner = KERNEL_STRUCT(
	"v4l2_tuner", { "index", UINT }, { "name", TERMINATED(32) }, { "type", ENUM(tuner_kinds) },
	{ "capability", FLAGS(tuner_abilities) }, { "rangelow", UINT }, { "rangehigh", UINT },
	{ "rxsubchans", FLAGS(subchannels) }, { "audmode", ENUM(audio_modes) }, { "signal", INT },
	{ "afc", INT }, PADDING(16));
static const struct type frequency =
	KERNEL_STRUCT("v4l2_frequency", { "tuner", UINT }, { "type", ENUM(tuner_kinds) },
		      { "frequency", UINT }, PADDING(32));
static const struct type subscription =
	KERNEL_STRUCT("v4l2_event_subscription", { "type", ENUM(events) }, { "id", HEX(4) },
		      { "flags", FLAGS(subscription_flags) }, PADDING(20));

/* The kernel does not write it back, but strace shows it twice. */
static void write_tuner_set(struct strace_writer *writer, const struct value *setting)
{
	strace_plain(writer, setting);
	strace_split_here(writer);
	strace_text(writer, " => {");
	strace_members(writer, setting, "-index, *");
	strace_text(writer, "}");
}

const struct ioctl_family v4l2_devices_family = {
	.letters = "V",
	.sized = NAMES(
		NAME_WITH(, VIDIOC_QUERYCAP, OUT(&device)),
		NAME_WITH(, VIDIOC_G_STD, OUT(STANDARD_ID)),
		NAME_WITH(, VIDIOC_S_STD, IN(STANDARD_ID)),
		OPAQUE_NAME(VIDIOC_QUERYSTD, OUT(STANDARDS)),
		NAME_WITH(, VIDIOC_ENUMSTD, BY_INDEX(&standard)),
		NAME_WITH(, VIDIOC_ENUMINPUT, BY_INDEX(&input)),
		NAME_WITH(, VIDIOC_G_INPUT, OUT(UINT)), NAME_WITH(, VIDIOC_S_INPUT, IN(UINT)),
		OPAQUE_NAME(VIDIOC_G_OUTPUT, OUT(UINT)), OPAQUE_NAME(VIDIOC_S_OUTPUT, IN(UINT)),
		NAME_WITH(, VIDIOC_G_TUNER, BY_INDEX(&tuner)),
		NAME_WITH(, VIDIOC_S_TUNER,
			  ON_SUCCESS(IN(WRITTEN_BY(write_tuner_set, &tuner)), IN(&tuner))),
		OPAQUE_NAME(VIDIOC_G_FREQUENCY, QUERY(STRUCT({ "tuner", UINT }), &frequency)),
		OPAQUE_NAME(VIDIOC_S_FREQUENCY, IN(&frequency)),
		OPAQUE_NAME(VIDIOC_G_PRIORITY, OUT(ENUM(priorities))),
		OPAQUE_NAME(VIDIOC_S_PRIORITY, IN(ENUM(priorities))),
		OPAQUE_NAME(VIDIOC_SUBSCRIBE_EVENT, IN(&subscription)),
		OPAQUE_NAME(VIDIOC_UNSUBSCRIBE_EVENT, IN(&subscription))),
};
