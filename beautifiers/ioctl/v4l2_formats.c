/* The ioctls by which V4L2 agrees on formats, frame sizes, rates and cropping. */
#include "ioctl/codes.h"
#include "ioctl/v4l2.h"

/* Constants from: linux/videodev2.h */
#include "constants/v4l2_formats.h"

const struct names video_buffer_kinds =
	NAMES(NAME(V4L2_BUF_TYPE_, VIDEO_CAPTURE), NAME(V4L2_BUF_TYPE_, VIDEO_OUTPUT),
	      NAME(V4L2_BUF_TYPE_, VIDEO_OVERLAY), NAME(V4L2_BUF_TYPE_, VBI_CAPTURE),
	      NAME(V4L2_BUF_TYPE_, VBI_OUTPUT), NAME(V4L2_BUF_TYPE_, SLICED_VBI_CAPTURE),
	      NAME(V4L2_BUF_TYPE_, SLICED_VBI_OUTPUT), NAME(V4L2_BUF_TYPE_, VIDEO_OUTPUT_OVERLAY),
	      NAME(V4L2_BUF_TYPE_, VIDEO_CAPTURE_MPLANE), NAME(V4L2_BUF_TYPE_, VIDEO_OUTPUT_MPLANE),
	      NAME(V4L2_BUF_TYPE_, SDR_CAPTURE), NAME(V4L2_BUF_TYPE_, SDR_OUTPUT),
	      NAME(V4L2_BUF_TYPE_, META_CAPTURE), NAME(V4L2_BUF_TYPE_, META_OUTPUT));
const struct names video_fields =
	NAMES(NAME(V4L2_FIELD_, ANY), NAME(V4L2_FIELD_, NONE), NAME(V4L2_FIELD_, TOP),
	      NAME(V4L2_FIELD_, BOTTOM), NAME(V4L2_FIELD_, INTERLACED), NAME(V4L2_FIELD_, SEQ_TB),
	      NAME(V4L2_FIELD_, SEQ_BT), NAME(V4L2_FIELD_, ALTERNATE),
	      NAME(V4L2_FIELD_, INTERLACED_TB), NAME(V4L2_FIELD_, INTERLACED_BT));
static const struct names color_spaces = NAMES(
	NAME(V4L2_COLORSPACE_, DEFAULT), NAME(V4L2_COLORSPACE_, SMPTE170M),
	NAME(V4L2_COLORSPACE_, SMPTE240M), NAME(V4L2_COLORSPACE_, REC709),
	NAME(V4L2_COLORSPACE_, BT878), NAME(V4L2_COLORSPACE_, 470_SYSTEM_M),
	NAME(V4L2_COLORSPACE_, 470_SYSTEM_BG), NAME(V4L2_COLORSPACE_, JPEG),
	NAME(V4L2_COLORSPACE_, SRGB), NAME(V4L2_COLORSPACE_, OPRGB), NAME(V4L2_COLORSPACE_, BT2020),
	NAME(V4L2_COLORSPACE_, RAW), NAME(V4L2_COLORSPACE_, DCI_P3));
static const struct names description_flags =
	NAMES(NAME(V4L2_FMT_FLAG_, COMPRESSED), NAME(V4L2_FMT_FLAG_, EMULATED),
	      NAME(V4L2_FMT_FLAG_, CONTINUOUS_BYTESTREAM), NAME(V4L2_FMT_FLAG_, DYN_RESOLUTION),
	      NAME(V4L2_FMT_FLAG_, ENC_CAP_FRAME_INTERVAL), NAME(V4L2_FMT_FLAG_, CSC_COLORSPACE),
	      NAME(V4L2_FMT_FLAG_, CSC_XFER_FUNC), NAME(V4L2_FMT_FLAG_, CSC_YCBCR_ENC),
	      NAME(V4L2_FMT_FLAG_, CSC_QUANTIZATION), NAME(V4L2_FMT_FLAG_, META_LINE_BASED));
static const struct names selection_targets =
	NAMES(NAME(V4L2_SEL_TGT_, CROP), NAME(V4L2_SEL_TGT_, CROP_DEFAULT),
	      NAME(V4L2_SEL_TGT_, CROP_BOUNDS), NAME(V4L2_SEL_TGT_, NATIVE_SIZE),
	      NAME(V4L2_SEL_TGT_, COMPOSE), NAME(V4L2_SEL_TGT_, COMPOSE_DEFAULT),
	      NAME(V4L2_SEL_TGT_, COMPOSE_BOUNDS), NAME(V4L2_SEL_TGT_, COMPOSE_PADDED));
static const struct names selection_flags = NAMES(
	NAME(V4L2_SEL_FLAG_, GE), NAME(V4L2_SEL_FLAG_, LE), NAME(V4L2_SEL_FLAG_, KEEP_CONFIG));
static const struct names blanking_flags =
	NAMES(NAME(V4L2_VBI_, UNSYNC), NAME(V4L2_VBI_, INTERLACED));
static const struct names services =
	NAMES(NAME(V4L2_SLICED_, VBI_625), NAME(V4L2_SLICED_, TELETEXT_B), NAME(V4L2_SLICED_, VPS),
	      NAME(V4L2_SLICED_, CAPTION_525), NAME(V4L2_SLICED_, WSS_625));
static const struct names stream_abilities = NAMES(NAME(V4L2_CAP_, TIMEPERFRAME));
static const struct names stream_modes = NAMES(NAME(V4L2_MODE_, HIGHQUALITY));

static void write_fourcc(struct strace_writer *writer, const struct value *code)
{
	if (strace_constants(writer) == CONSTANTS_RAW) {
		strace_template(writer, code, "$:x");
		return;
	}
	for (int i = 0; i < 4; i++) {
		u8 byte = code->number >> 8 * i;

		strace_text(writer, i ? ", " : "v4l2_fourcc(");
		if (byte < ' ' || byte > '~')
			strace_printf(writer, "'\\x%02x'", byte);
		else
			strace_printf(writer, "'%s%c'", byte == '\'' || byte == '\\' ? "\\" : "",
				      byte);
	}
	strace_template(writer, code, code->kind == VALUE_WORD ? ") /* $:n */" : ")");
}

static const struct idiom fourcc = { .write = write_fourcc };

#define FOURCC(table) CODE_OF_WIDTH(4, table, .idiom = &fourcc)
#define PIXELS FOURCC(pixel_formats)

const struct type video_fraction = { .kind = TYPE_STRUCT,
				     .tag = "v4l2_fract",
				     .idiom = IDIOM(.text = "$numerator/$denominator"),
				     .fields = FIELDS({ "numerator", UINT },
						      { "denominator", UINT }) };
const struct type video_rectangle = KERNEL_STRUCT("v4l2_rect", { "left", INT }, { "top", INT },
						  { "width", UINT }, { "height", UINT });

static const struct type picture = KERNEL_STRUCT(
	"v4l2_pix_format", { "width", UINT }, { "height", UINT }, { "pixelformat", PIXELS },
	{ "field", ENUM(video_fields) }, { "bytesperline", UINT }, { "sizeimage", UINT },
	{ "colorspace", ENUM(color_spaces) }, PADDING(20));
static const struct type plane = KERNEL_STRUCT("v4l2_plane_pix_format", { "sizeimage", UINT },
					       { "bytesperline", UINT }, PADDING(12));
static const struct type planar_picture = KERNEL_STRUCT(
	"v4l2_pix_format_mplane", { "width", UINT }, { "height", UINT }, { "pixelformat", PIXELS },
	{ "field", ENUM(video_fields) }, { "colorspace", ENUM(color_spaces) },
	{ "plane_fmt", LIST(&plane, .of = "num_planes", .max = K_VIDEO_MAX_PLANES) },
	{ "num_planes", UNSIGNED(1) }, PADDING(11));
/* The kernel has ignored the clips since Linux 6.4. */
static const struct type window = KERNEL_STRUCT_AS(
	"v4l2_window", "*, ?global_alpha", { "w", &video_rectangle },
	{ "field", ENUM(video_fields) }, { "chromakey", HEX(4) }, { "clips", ADDRESS },
	{ "clipcount", UINT }, { "bitmap", ADDRESS }, { "global_alpha", HEX(1) });
static const struct type blanking = KERNEL_STRUCT(
	"v4l2_vbi_format", { "sampling_rate", UINT }, { "offset", UINT },
	{ "samples_per_line", UINT }, { "sample_format", PIXELS }, { "start", LIST(INT, .max = 2) },
	{ "count", LIST(UINT, .max = 2) }, { "flags", FLAGS(blanking_flags) }, PADDING(8));
static const struct type sliced_blanking =
	KERNEL_STRUCT("v4l2_sliced_vbi_format", { "service_set", FLAGS_OF_WIDTH(2, services) },
		      { "service_lines", ARRAY(ARRAY(HEX(2), .max = 24), .max = 2) },
		      { "io_size", UINT }, PADDING(8));
static const struct type radio = KERNEL_STRUCT_AS("v4l2_sdr_format", "pixelformat, ?buffersize",
						  { "pixelformat", FOURCC(radio_formats) },
						  { "buffersize", UINT }, PADDING(24));
static const struct type metadata =
	STRUCT_OF({ "dataformat", FOURCC(metadata_formats) }, { "buffersize", UINT });

#define FOR_KINDS(first, second, name, type) \
	CASE(K_V4L2_BUF_TYPE_##first, STRUCT({ name, type })), \
		CASE(K_V4L2_BUF_TYPE_##second, STRUCT({ name, type }))
#define UNION_SIZE 200
#define FORMATS \
	"fmt.pix=$pix, fmt.pix_mp=$pix_mp, fmt.win=$win, fmt.vbi=$vbi, fmt.sliced=$sliced, " \
	"fmt.sdr=$sdr, fmt.meta=$meta"

static const struct names formats =
	NAMES(FOR_KINDS(VIDEO_CAPTURE, VIDEO_OUTPUT, "pix", &picture),
	      FOR_KINDS(VIDEO_CAPTURE_MPLANE, VIDEO_OUTPUT_MPLANE, "pix_mp", &planar_picture),
	      FOR_KINDS(VIDEO_OVERLAY, VIDEO_OUTPUT_OVERLAY, "win", &window),
	      FOR_KINDS(VBI_CAPTURE, VBI_OUTPUT, "vbi", &blanking),
	      FOR_KINDS(SLICED_VBI_CAPTURE, SLICED_VBI_OUTPUT, "sliced", &sliced_blanking),
	      FOR_KINDS(SDR_CAPTURE, SDR_OUTPUT, "sdr", &radio),
	      FOR_KINDS(META_CAPTURE, META_OUTPUT, "meta", &metadata));

const struct type video_format =
	KERNEL_STRUCT_AS("v4l2_format", "type, " FORMATS, { "type", BUFFER_KIND },
			 { NULL, SWITCH("type", formats, HIDDEN(BYTES(.max = UNION_SIZE))) });

#define STREAM(tag, mode, buffers) \
	KERNEL_STRUCT(tag, { "capability", FLAGS(stream_abilities) }, \
		      { mode, FLAGS(stream_modes) }, { "timeperframe", &video_fraction }, \
		      { "extendedmode", HEX(4) }, { buffers, UINT }, PADDING(16))
#define STREAMS "parm.capture=$capture, parm.output=$output"

static const struct type capture = STREAM("v4l2_captureparm", "capturemode", "readbuffers");
static const struct type output = STREAM("v4l2_outputparm", "outputmode", "writebuffers");
static const struct names streams = NAMES(
	CASE(K_V4L2_BUF_TYPE_VIDEO_CAPTURE, STRUCT({ "capture", &capture })),
	CASE(K_V4L2_BUF_TYPE_VIDEO_OUTPUT, STRUCT({ "output", &output })),
	CASE(K_V4L2_BUF_TYPE_VIDEO_CAPTURE_MPLANE, STRUCT({ "capture", UNWRITTEN(&capture) })),
	CASE(K_V4L2_BUF_TYPE_VIDEO_OUTPUT_MPLANE, STRUCT({ "output", UNWRITTEN(&output) })));
static const struct type stream =
	KERNEL_STRUCT_AS("v4l2_streamparm", "type, " STREAMS, { "type", BUFFER_KIND },
			 { NULL, SWITCH("type", streams, HIDDEN(BYTES(.max = UNION_SIZE))) });

/* There is no second half for a kind of buffer that has nothing to agree on, nor for a window. */
static void write_agreement(struct strace_writer *writer, const struct value *change)
{
	const struct value *request = value_member(change, "in");

	if (request && (!value_at(request, 1) || value_member(request, "win")))
		strace_value(writer, request);
	else
		write_exchange(writer, change);
}

#define AGREEMENT(type, members) INOUT(EXCHANGED(type, write_agreement, "type, " members, members))

static const struct type description = KERNEL_STRUCT_AS(
	"v4l2_fmtdesc", "index, type, >*", { "index", UINT }, { "type", BUFFER_KIND },
	{ "flags", AFTER(FLAGS(description_flags)) }, { "description", AFTER(TERMINATED(32)) },
	{ "pixelformat", AFTER(PIXELS) }, PADDING(16));

static const struct type size_steps =
	KERNEL_STRUCT("v4l2_frmsize_stepwise", { "min_width", UINT }, { "max_width", UINT },
		      { "step_width", UINT }, { "min_height", UINT }, { "max_height", UINT },
		      { "step_height", UINT });
static const struct names size_kinds = NAMES(
	NAME_WITH(V4L2_FRMSIZE_TYPE_, DISCRETE,
		  STRUCT({ "discrete", AFTER(STRUCT({ "width", UINT }, { "height", UINT })) })),
	NAME_WITH(V4L2_FRMSIZE_TYPE_, CONTINUOUS,
		  STRUCT({ "stepwise", UNWRITTEN(AFTER(&size_steps)) })),
	NAME_WITH(V4L2_FRMSIZE_TYPE_, STEPWISE, STRUCT({ "stepwise", AFTER(&size_steps) })));
static const struct type frame_size =
	KERNEL_STRUCT_AS("v4l2_frmsizeenum", "index, pixel_format, >*", { "index", UINT },
			 { "pixel_format", PIXELS }, { "type", AFTER(ENUM(size_kinds)) },
			 { NULL, SWITCH("type", size_kinds, HIDDEN(INT)) }, PADDING(8));

static const struct type interval_steps =
	STRUCT_OF({ "stepwise", AFTER(STRUCT({ "min", &video_fraction }, { "max", &video_fraction },
					     { "step", &video_fraction })) });
static const struct names interval_kinds = NAMES(
	NAME_WITH(V4L2_FRMIVAL_TYPE_, DISCRETE, STRUCT({ "discrete", AFTER(&video_fraction) })),
	NAME_WITH(V4L2_FRMIVAL_TYPE_, CONTINUOUS, &interval_steps),
	NAME_WITH(V4L2_FRMIVAL_TYPE_, STEPWISE, &interval_steps));
static const struct type frame_interval =
	KERNEL_STRUCT_AS("v4l2_frmivalenum", "index, pixel_format, width, height, >*",
			 { "index", UINT }, { "pixel_format", PIXELS }, { "width", UINT },
			 { "height", UINT }, { "type", AFTER(ENUM(interval_kinds)) },
			 { NULL, SWITCH("type", interval_kinds, HIDDEN(INT)) }, PADDING(8));

static const struct type crop_limits = KERNEL_STRUCT_AS(
	"v4l2_cropcap", "type, >*", { "type", BUFFER_KIND }, { "bounds", &video_rectangle },
	{ "defrect", &video_rectangle }, { "pixelaspect", &video_fraction });
static const struct type crop =
	KERNEL_STRUCT("v4l2_crop", { "type", BUFFER_KIND }, { "c", &video_rectangle });

#define SELECTION(rectangle) \
	OPAQUE_TO_STRACE(INOUT( \
		STRUCT({ "type", BUFFER_KIND }, { "target", ENUM(selection_targets) }, \
		       { "flags", FLAGS(selection_flags) }, { "r", rectangle }, PADDING(36))))

const struct ioctl_family v4l2_formats_family = {
	.letters = "V",
	.sized = NAMES(
		NAME_WITH(, VIDIOC_ENUM_FMT, INOUT(&description)),
		NAME_WITH(, VIDIOC_G_FMT, BY_KIND(MEMBERS_AS("type, >" FORMATS, &video_format))),
		NAME_WITH(, VIDIOC_S_FMT, AGREEMENT(&video_format, FORMATS)),
		NAME_WITH(, VIDIOC_TRY_FMT, AGREEMENT(&video_format, FORMATS)),
		NAME_WITH(, VIDIOC_G_PARM, BY_KIND(MEMBERS_AS("type, >" STREAMS, &stream))),
		NAME_WITH(, VIDIOC_S_PARM, AGREEMENT(&stream, STREAMS)),
		NAME_WITH(, VIDIOC_ENUM_FRAMESIZES, INOUT(&frame_size)),
		NAME_WITH(, VIDIOC_ENUM_FRAMEINTERVALS, INOUT(&frame_interval)),
		NAME_WITH(, VIDIOC_CROPCAP, BY_KIND(&crop_limits)),
		NAME_WITH(, VIDIOC_G_CROP, BY_KIND(MEMBERS_AS("type, >c", &crop))),
		NAME_WITH(, VIDIOC_S_CROP, IN(&crop)),
		NAME_WITH(, VIDIOC_G_SELECTION, SELECTION(AFTER(&video_rectangle))),
		NAME_WITH(, VIDIOC_S_SELECTION, SELECTION(CHANGED(&video_rectangle)))),
};
