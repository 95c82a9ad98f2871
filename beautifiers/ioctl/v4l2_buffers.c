/* The ioctls that move V4L2's buffers between a program and a device. */
#include "clocks/times.h"
#include "files/open.h"
#include "ioctl/v4l2.h"

/* Constants from: linux/videodev2.h */
#include "constants/v4l2_buffers.h"

static const struct names memory_kinds =
	NAMES(NAME(V4L2_MEMORY_, MMAP), NAME(V4L2_MEMORY_, USERPTR), NAME(V4L2_MEMORY_, OVERLAY),
	      NAME(V4L2_MEMORY_, DMABUF));
static const struct names queue_abilities = NAMES(
	NAME(V4L2_BUF_CAP_SUPPORTS_, MMAP), NAME(V4L2_BUF_CAP_SUPPORTS_, USERPTR),
	NAME(V4L2_BUF_CAP_SUPPORTS_, DMABUF), NAME(V4L2_BUF_CAP_SUPPORTS_, REQUESTS),
	NAME(V4L2_BUF_CAP_SUPPORTS_, ORPHANED_BUFS),
	NAME(V4L2_BUF_CAP_SUPPORTS_, M2M_HOLD_CAPTURE_BUF),
	NAME(V4L2_BUF_CAP_SUPPORTS_, MMAP_CACHE_HINTS),
	NAME(V4L2_BUF_CAP_SUPPORTS_, MAX_NUM_BUFFERS), NAME(V4L2_BUF_CAP_SUPPORTS_, REMOVE_BUFS));
static const struct names common_flags = NAMES(
	NAME(V4L2_BUF_FLAG_, MAPPED), NAME(V4L2_BUF_FLAG_, QUEUED), NAME(V4L2_BUF_FLAG_, DONE),
	NAME(V4L2_BUF_FLAG_, KEYFRAME), NAME(V4L2_BUF_FLAG_, PFRAME), NAME(V4L2_BUF_FLAG_, BFRAME),
	NAME(V4L2_BUF_FLAG_, ERROR), NAME(V4L2_BUF_FLAG_, IN_REQUEST),
	NAME(V4L2_BUF_FLAG_, TIMECODE), NAME(V4L2_BUF_FLAG_, PREPARED),
	NAME(V4L2_BUF_FLAG_, NO_CACHE_INVALIDATE), NAME(V4L2_BUF_FLAG_, NO_CACHE_CLEAN),
	NAME(V4L2_BUF_FLAG_, LAST), NAME(V4L2_BUF_FLAG_, REQUEST_FD));
static const struct names flags =
	NAMES_THEN(&common_flags, NAME(V4L2_BUF_FLAG_, M2M_HOLD_CAPTURE_BUF));
/* strace has the name that this bit had until Linux 3.6. */
static const struct names flags_in_strace = {
	NAME_ENTRIES(
		NAME_SPELLED("V4L2_BUF_FLAG_INPUT", "INPUT", K_V4L2_BUF_FLAG_M2M_HOLD_CAPTURE_BUF)),
	.more = &common_flags, .unknown = "V4L2_BUF_FLAG_???", .order = ASCENDING
};
static const struct names clocks = { NAME_ENTRIES(NAME(V4L2_BUF_FLAG_, TIMESTAMP_UNKNOWN),
						  NAME(V4L2_BUF_FLAG_, TIMESTAMP_MONOTONIC),
						  NAME(V4L2_BUF_FLAG_, TIMESTAMP_COPY)),
				     .unknown = "V4L2_BUF_FLAG_TIMESTAMP_???" };
static const struct names moments = { NAME_ENTRIES(NAME(V4L2_BUF_FLAG_, TSTAMP_SRC_EOF),
						   NAME(V4L2_BUF_FLAG_, TSTAMP_SRC_SOE)),
				      .unknown = "V4L2_BUF_FLAG_TSTAMP_SRC_???" };

static void show_buffer_flags(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	u64 clock = number & K_V4L2_BUF_FLAG_TIMESTAMP_MASK;
	u64 moment = number & K_V4L2_BUF_FLAG_TSTAMP_SRC_MASK, bits = number & ~(clock | moment);

	emit_open(decoder, VALUE_FLAGS);
	if (decoder_syntax(decoder) != SYNTAX_STRACE)
		bits = emit_flag_names(decoder, &flags, bits);
	else if (bits)
		emit_flags(decoder, &flags_in_strace, bits);
	emit_enum(decoder, &clocks, clock);
	emit_enum(decoder, &moments, moment);
	if (bits && decoder_syntax(decoder) != SYNTAX_STRACE)
		emit_number(decoder, VALUE_HEX, bits);
	emit_close(decoder);
}

static const struct names locations =
	NAMES(CASE(K_V4L2_MEMORY_MMAP, STRUCT({ "offset", HEX(4) })),
	      CASE(K_V4L2_MEMORY_USERPTR, STRUCT({ "userptr", ADDRESS })),
	      CASE(K_V4L2_MEMORY_DMABUF, STRUCT({ "fd", INT })));

#define LOCATION SWITCH("memory", locations, IGNORED)

static const struct type plane =
	KERNEL_STRUCT("v4l2_plane", { "bytesused", UINT }, { "length", UINT }, { NULL, LOCATION },
		      { "data_offset", UINT }, PADDING(44));
static const struct type planes =
	STRUCT_OF({ "planes", OUT(ARRAY(&plane, .of = "length", .max = K_VIDEO_MAX_PLANES)) });
static const struct names planar_kinds = NAMES(CASE(K_V4L2_BUF_TYPE_VIDEO_CAPTURE_MPLANE, &planes),
					       CASE(K_V4L2_BUF_TYPE_VIDEO_OUTPUT_MPLANE, &planes));

#define BUFFER(time) \
	KERNEL_STRUCT( \
		"v4l2_buffer", { "index", UINT }, { "type", BUFFER_KIND }, { "bytesused", UINT }, \
		{ "flags", INTEGER(4, show_buffer_flags, .idiom = &parts_unless_raw) }, \
		{ "field", ENUM(video_fields) }, \
		{ "timestamp", MEMBERS_AS("tv_sec, tv_usec:u", time) }, PADDING(16), \
		{ "sequence", UINT }, { "memory", ENUM(memory_kinds) }, \
		{ NULL, IN_STRACE(SWITCH("type", planar_kinds, LOCATION), LOCATION) }, \
		{ "length", UINT }, PADDING(4), \
		{ "request_fd", IF_ANY("flags", K_V4L2_BUF_FLAG_REQUEST_FD, INT, HIDDEN(INT)) })

static const struct type buffer = BUFFER(STRUCT({ "tv_sec", S64 }, { "tv_usec", S64 }));
static const struct type buffer_time32 = BUFFER(&timeval_type);

#define CONTENTS "memory, m.offset=$offset, m.userptr=$userptr, length, bytesused, flags, "
#define ANSWERED(members, type) INOUT(AFTER(MEMBERS_AS(members, type)))
#define QUEUED(type) \
	ON_SUCCESS(ANSWERED("type, index, >" CONTENTS "...", type), \
		   IN(MEMBERS_AS("type, index, >-", type)))
#define PREPARED(type) OPAQUE_TO_STRACE(QUEUED(type))
#define DEQUEUED(answer) \
	ON_SUCCESS(ANSWERED("type, >index, " CONTENTS "timestamp, ...", answer), \
		   IN(QUESTION(STRUCT(PADDING(4), { "type", BUFFER_KIND }), "type", answer)))

/* The headers give a 32-bit ABI the number for a time_t of 32 bits. A wider one adds to its size.
 */
#define TIME64(x86_64, i386, arm64, arm) \
	x86_64, (i386) + (8 << K__IOC_SIZESHIFT), arm64, (arm) + (12 << K__IOC_SIZESHIFT)
#define TIME32(x86_64, i386, arm64, arm) ABSENT, i386, ABSENT, arm
#define NUMBERS(macro, ...) macro(__VA_ARGS__)
#define BUFFER_COMMAND(name, shown) \
	NAME_ENTRY(#name, 0, 0, shown(&buffer), NUMBERS(TIME64, EACH_ABI(K_##name))), \
		NAME_ENTRY(#name "_TIME32", 0, 0, shown(&buffer_time32), \
			   NUMBERS(TIME32, EACH_ABI(K_##name)))

static const struct type request =
	KERNEL_STRUCT_AS("v4l2_requestbuffers", "type, memory, count", { "count", CHANGED(UINT) },
			 { "type", BUFFER_KIND }, { "memory", ENUM(memory_kinds) },
			 { "capabilities", AFTER(FLAGS(queue_abilities)) }, PADDING(4));
static const struct type creation = KERNEL_STRUCT_AS(
	"v4l2_create_buffers", "count=$count.in, memory, format", { "index", AFTER(UINT) },
	{ "count", CHANGED(UINT) }, { "memory", ENUM(memory_kinds) }, { "format", &video_format },
	{ "capabilities", AFTER(FLAGS(queue_abilities)) }, PADDING(28));
static const struct type export = KERNEL_STRUCT(
	"v4l2_exportbuffer", { "type", BUFFER_KIND }, { "index", UINT }, { "plane", UINT },
	{ "flags", FLAGS(open_flags) }, { "fd", AFTER(FD) }, PADDING(44));
static const struct type frame_buffer =
	KERNEL_STRUCT("v4l2_framebuffer", { "capability", HEX(4) }, { "flags", HEX(4) },
		      { "base", ADDRESS }, PADDING(32));

static void write_created(struct strace_writer *writer, const struct value *result)
{
	const struct value *created = value_member(strace_arguments(writer), "arg");

	strace_plain(writer, result);
	if (value_member(created, "index"))
		strace_template(writer, created, " ({index=$index, count=$count.out})");
}

const struct ioctl_family v4l2_buffers_family = {
	.letters = "V",
	.sized = NAMES(NAME_WITH(, VIDIOC_REQBUFS, INOUT(&request)),
		       NAME_WITH(, VIDIOC_CREATE_BUFS, INOUT(&creation)),
		       NAME_WITH(, VIDIOC_STREAMON, IN(BUFFER_KIND)),
		       NAME_WITH(, VIDIOC_STREAMOFF, IN(BUFFER_KIND)),
		       NAME_WITH(, VIDIOC_G_FBUF, OUT(&frame_buffer)),
		       NAME_WITH(, VIDIOC_S_FBUF, IN(&frame_buffer)),
		       OPAQUE_NAME(VIDIOC_OVERLAY, IN(INT))),
	.planned =
		NAMES(BUFFER_COMMAND(VIDIOC_QBUF, QUEUED), BUFFER_COMMAND(VIDIOC_DQBUF, DEQUEUED),
		      BUFFER_COMMAND(VIDIOC_QUERYBUF, QUEUED),
		      BUFFER_COMMAND(VIDIOC_PREPARE_BUF, PREPARED),
		      NAME_WITH(, VIDIOC_EXPBUF, EXCHANGE(&export, "*, -fd", "fd"))),
	.results = NAMES(NAME_WITH(, VIDIOC_CREATE_BUFS, WRITTEN_BY(write_created, LONG))),
};
