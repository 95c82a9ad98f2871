/* The ioctls that list, read and set V4L2's controls. */
#include "ioctl/codes.h"
#include "ioctl/v4l2.h"

/* Constants from: linux/videodev2.h */
#include "constants/v4l2_controls.h"

#define CLASS_MASK 0xffff0000
#define NEXT_FLAGS (K_V4L2_CTRL_FLAG_NEXT_CTRL | K_V4L2_CTRL_FLAG_NEXT_COMPOUND)

static const struct names classes = NAMES(
	NAME(V4L2_CTRL_CLASS_, USER), NAME(V4L2_CTRL_CLASS_, CODEC), NAME(V4L2_CTRL_CLASS_, CAMERA),
	NAME(V4L2_CTRL_CLASS_, FM_TX), NAME(V4L2_CTRL_CLASS_, FLASH), NAME(V4L2_CTRL_CLASS_, JPEG),
	NAME(V4L2_CTRL_CLASS_, IMAGE_SOURCE), NAME(V4L2_CTRL_CLASS_, IMAGE_PROC),
	NAME(V4L2_CTRL_CLASS_, DV), NAME(V4L2_CTRL_CLASS_, FM_RX), NAME(V4L2_CTRL_CLASS_, RF_TUNER),
	NAME(V4L2_CTRL_CLASS_, DETECT), NAME(V4L2_CTRL_CLASS_, CODEC_STATELESS),
	NAME(V4L2_CTRL_CLASS_, COLORIMETRY));
static const struct names value_sets =
	NAMES_THEN(&classes, NAME(V4L2_CTRL_WHICH_, CUR_VAL), NAME(V4L2_CTRL_WHICH_, DEF_VAL),
		   NAME(V4L2_CTRL_WHICH_, REQUEST_VAL), NAME(V4L2_CTRL_WHICH_, MIN_VAL),
		   NAME(V4L2_CTRL_WHICH_, MAX_VAL));
static const struct names control_kinds = NAMES(
	NAME(V4L2_CTRL_TYPE_, INTEGER), NAME(V4L2_CTRL_TYPE_, BOOLEAN), NAME(V4L2_CTRL_TYPE_, MENU),
	NAME(V4L2_CTRL_TYPE_, BUTTON), NAME(V4L2_CTRL_TYPE_, INTEGER64),
	NAME(V4L2_CTRL_TYPE_, CTRL_CLASS), NAME(V4L2_CTRL_TYPE_, STRING),
	NAME(V4L2_CTRL_TYPE_, BITMASK), NAME(V4L2_CTRL_TYPE_, INTEGER_MENU),
	NAME(V4L2_CTRL_TYPE_, U8), NAME(V4L2_CTRL_TYPE_, U16), NAME(V4L2_CTRL_TYPE_, U32),
	NAME(V4L2_CTRL_TYPE_, AREA), NAME(V4L2_CTRL_TYPE_, RECT),
	NAME(V4L2_CTRL_TYPE_, HDR10_CLL_INFO), NAME(V4L2_CTRL_TYPE_, HDR10_MASTERING_DISPLAY),
	NAME(V4L2_CTRL_TYPE_, H264_SPS), NAME(V4L2_CTRL_TYPE_, H264_PPS),
	NAME(V4L2_CTRL_TYPE_, H264_SCALING_MATRIX), NAME(V4L2_CTRL_TYPE_, H264_SLICE_PARAMS),
	NAME(V4L2_CTRL_TYPE_, H264_DECODE_PARAMS), NAME(V4L2_CTRL_TYPE_, H264_PRED_WEIGHTS),
	NAME(V4L2_CTRL_TYPE_, FWHT_PARAMS), NAME(V4L2_CTRL_TYPE_, VP8_FRAME),
	NAME(V4L2_CTRL_TYPE_, MPEG2_QUANTISATION), NAME(V4L2_CTRL_TYPE_, MPEG2_SEQUENCE),
	NAME(V4L2_CTRL_TYPE_, MPEG2_PICTURE), NAME(V4L2_CTRL_TYPE_, VP9_COMPRESSED_HDR),
	NAME(V4L2_CTRL_TYPE_, VP9_FRAME), NAME(V4L2_CTRL_TYPE_, HEVC_SPS),
	NAME(V4L2_CTRL_TYPE_, HEVC_PPS), NAME(V4L2_CTRL_TYPE_, HEVC_SLICE_PARAMS),
	NAME(V4L2_CTRL_TYPE_, HEVC_SCALING_MATRIX), NAME(V4L2_CTRL_TYPE_, HEVC_DECODE_PARAMS),
	NAME(V4L2_CTRL_TYPE_, HEVC_EXT_SPS_ST_RPS), NAME(V4L2_CTRL_TYPE_, HEVC_EXT_SPS_LT_RPS),
	NAME(V4L2_CTRL_TYPE_, AV1_SEQUENCE), NAME(V4L2_CTRL_TYPE_, AV1_TILE_GROUP_ENTRY),
	NAME(V4L2_CTRL_TYPE_, AV1_FRAME), NAME(V4L2_CTRL_TYPE_, AV1_FILM_GRAIN));
static const struct names control_flags =
	NAMES(NAME(V4L2_CTRL_FLAG_, DISABLED), NAME(V4L2_CTRL_FLAG_, GRABBED),
	      NAME(V4L2_CTRL_FLAG_, READ_ONLY), NAME(V4L2_CTRL_FLAG_, UPDATE),
	      NAME(V4L2_CTRL_FLAG_, INACTIVE), NAME(V4L2_CTRL_FLAG_, SLIDER),
	      NAME(V4L2_CTRL_FLAG_, WRITE_ONLY), NAME(V4L2_CTRL_FLAG_, VOLATILE),
	      NAME(V4L2_CTRL_FLAG_, HAS_PAYLOAD), NAME(V4L2_CTRL_FLAG_, EXECUTE_ON_WRITE),
	      NAME(V4L2_CTRL_FLAG_, MODIFY_LAYOUT), NAME(V4L2_CTRL_FLAG_, DYNAMIC_ARRAY),
	      NAME(V4L2_CTRL_FLAG_, HAS_WHICH_MIN_MAX));
static const struct names next_flags =
	NAMES(NAME(V4L2_CTRL_FLAG_, NEXT_CTRL), NAME(V4L2_CTRL_FLAG_, NEXT_COMPOUND));

static const struct name *class_of(const struct value *id)
{
	return names_find(&classes, ABI_X86_64, id->number, CLASS_MASK);
}

static void write_place_in_class(struct strace_writer *writer, const struct value *id)
{
	const struct name *class = class_of(id);

	strace_printf(writer, "%s+%#x", class->text - class->full_offset,
		      (u32)id->number & ~CLASS_MASK);
}

static void write_id(struct strace_writer *writer, const struct value *id)
{
	if (id->kind != VALUE_WORD && class_of(id))
		strace_constant(writer, id, "$:x", write_place_in_class);
	else
		strace_plain(writer, id);
}

static const struct idiom id_idiom = { .write = write_id };

static void show_id(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	size_t position = emit_position(decoder);
	bool is_strace = decoder_syntax(decoder) == SYNTAX_STRACE;

	emit_code(decoder, is_strace ? &video_controls_in_strace : &video_controls, number);
	emit_idiom(decoder, position, &id_idiom);
}

/* With flags, it asks for the control that follows that id. */
static void show_sought_id(struct decoder *decoder, const struct type *type, u64 number)
{
	emit_open(decoder, VALUE_FLAGS);
	if (decoder_syntax(decoder) != SYNTAX_STRACE)
		emit_flag_names(decoder, &next_flags, number & NEXT_FLAGS);
	else if (number & NEXT_FLAGS)
		emit_flags(decoder, &next_flags, number & NEXT_FLAGS);
	show_id(decoder, type, number & ~NEXT_FLAGS);
	emit_close(decoder);
}

#define ID INTEGER(4, show_id)
#define SOUGHT_ID INTEGER(4, show_sought_id, .idiom = &parts_unless_raw)
#define DESCRIBED(answer) \
	ON_SUCCESS(INOUT(answer), IN(QUESTION(STRUCT({ "id", SOUGHT_ID }), "id", answer)))
#define DESCRIPTION "id, type, name, +*, ~..."

static const struct type description = KERNEL_STRUCT_AS(
	"v4l2_queryctrl", DESCRIPTION, { "id", CHANGED(SOUGHT_ID) },
	{ "type", AFTER(ENUM(control_kinds)) }, { "name", AFTER(TERMINATED(32)) },
	{ "minimum", AFTER(INT) }, { "maximum", AFTER(INT) }, { "step", AFTER(INT) },
	{ "default_value", AFTER(INT) }, { "flags", AFTER(FLAGS(control_flags)) },
	{ "reserved", AFTER(UNLESS_ZERO(LIST(HEX(4), .max = 2), 8)) });
static const struct type long_description = KERNEL_STRUCT_AS(
	"v4l2_query_ext_ctrl", DESCRIPTION, { "id", CHANGED(SOUGHT_ID) },
	{ "type", AFTER(ENUM(control_kinds)) }, { "name", AFTER(TERMINATED(32)) },
	{ "minimum", AFTER(S64) }, { "maximum", AFTER(S64) }, { "step", AFTER(U64) },
	{ "default_value", AFTER(S64) }, { "flags", AFTER(FLAGS(control_flags)) },
	{ "elem_size", AFTER(UINT) }, { "elems", AFTER(UINT) }, { "nr_of_dims", AFTER(UINT) },
	{ "dims", AFTER(LIST(UINT, .of = "nr_of_dims", .max = K_V4L2_CTRL_MAX_DIMS)) },
	{ "reserved", AFTER(UNLESS_ZERO(LIST(HEX(4), .max = 32), 128)) });

/* Only the driver knows which member of such a union counts, so each is shown. */
static void decode_each_member(struct decoder *decoder, const struct type *type,
			       const struct place *place)
{
	for (const struct field *member = type->fields; member->type; member++)
		decode_members(decoder, STRUCT(*member), place);
}

#define EITHER(size, ...) \
	TYPE(.kind = TYPE_CUSTOM, .decode = decode_each_member, .fields = FIELDS(__VA_ARGS__), \
	     .length.max = (size))

static const struct type menu_item = KERNEL_STRUCT(
	"v4l2_querymenu", { "id", ID }, { "index", UINT },
	{ NULL, EITHER(32, { "name", AFTER(TERMINATED(32)) }, { "value", AFTER(S64) }) },
	PADDING(4));
static const struct type control_read =
	KERNEL_STRUCT_AS("v4l2_control", "id, >value", { "id", ID }, { "value", AFTER(INT) });
static const struct type control_set =
	KERNEL_STRUCT("v4l2_control", { "id", ID }, { "value", CHANGED(INT) });

#define CONTROL(payload) \
	PACKED_STRUCT_OF({ "id", ID }, { "size", UINT }, PADDING(4), \
			 { NULL, IF_ANY("size", UINT32_MAX, STRUCT({ "string", payload }), \
					EITHER(8, { "value", INT }, { "value64", S64 })) })

static const struct type control_given = CONTROL(IN(BYTES(.of = "size")));
static const struct type control_returned = CONTROL(OUT(BYTES(.of = "size")));

#define GIVEN IN(ARRAY(&control_given, .of = "count"))
#define RETURNED OUT(ARRAY(&control_returned, .of = "count"))

/* After a failure, error_idx tells which control it was. */
#define CONTROLS(members, controls) \
	KERNEL_STRUCT_AS( \
		"v4l2_ext_controls", members, \
		{ "which", IN_STRACE(ENUM(value_sets), ENUM(classes)) }, { "count", UINT }, \
		{ "error_idx", IF_ANY("count", UINT32_MAX, \
				      ON_SUCCESS(HIDDEN(UINT), LATEST(UINT, 4)), HIDDEN(UINT)) }, \
		{ "request_fd", \
		  IF_EQUAL("which", K_V4L2_CTRL_WHICH_REQUEST_VAL, INT, HIDDEN(INT)) }, \
		PADDING(4), { "controls", IF_ANY("count", UINT32_MAX, controls, IGNORED) })
#define EVEN_IF_FAILED(type) POINTER(WORD, TRAIT_IN | TRAIT_OUT | TRAIT_OUT_IF_FAILED, type)

static const struct type controls_read =
	CONTROLS("ctrl_class=$which, count, >controls, error_idx", ON_SUCCESS(RETURNED, GIVEN));
static const struct type controls_set = CONTROLS(NULL, BOTH(GIVEN, RETURNED));

static void write_controls_set(struct strace_writer *writer, const struct value *request)
{
	const struct value *controls = value_member(request, "controls");
	const struct value *given = value_member(controls, "in");

	strace_text(writer, "{");
	strace_members(writer, request, "ctrl_class=$which, count, controls=$controls.in");
	strace_text(writer, "}");
	strace_split_here(writer);
	if (!value_is_group(given))
		return;
	strace_text(writer, " => {controls=");
	strace_value(writer, value_member(controls, "out") ?: given);
	strace_template(writer, request,
			value_member(request, "error_idx") ? ", error_idx=$error_idx}" : "}");
}

#define SET_CONTROLS EVEN_IF_FAILED(WRITTEN_BY(write_controls_set, &controls_set))

const struct ioctl_family v4l2_controls_family = {
	.letters = "V",
	.sized = NAMES(
		NAME_WITH(, VIDIOC_G_CTRL, INOUT(&control_read)),
		NAME_WITH(, VIDIOC_S_CTRL, INOUT(&control_set)),
		NAME_WITH(, VIDIOC_QUERYCTRL, DESCRIBED(&description)),
		NAME_WITH(, VIDIOC_QUERY_EXT_CTRL, DESCRIBED(&long_description)),
		NAME_WITH(, VIDIOC_QUERYMENU, EXCHANGE(&menu_item, "id, index", "name, value"))),
	.planned = NAMES(NAME_WITH(, VIDIOC_G_EXT_CTRLS, EVEN_IF_FAILED(&controls_read)),
			 NAME_WITH(, VIDIOC_S_EXT_CTRLS, SET_CONTROLS),
			 NAME_WITH(, VIDIOC_TRY_EXT_CTRLS, SET_CONTROLS)),
};
