/* What the files of V4L2's ioctls share. */
#ifndef AUGTRACE_BEAUTIFIERS_V4L2_H
#define AUGTRACE_BEAUTIFIERS_V4L2_H

#include "ioctl/drivers.h"

extern const struct names video_buffer_kinds, video_fields;
extern const struct type video_fraction, video_rectangle, video_format;

#define BUFFER_KIND ENUM(video_buffer_kinds)

/* The most usual questions, which are the first member of their answers. */
#define BY_INDEX(answer) \
	QUERY(QUESTION(STRUCT({ "index", UINT }), "index", answer), MEMBERS_AS("index, >*", answer))
#define BY_KIND(answer) QUERY(QUESTION(STRUCT({ "type", BUFFER_KIND }), "type", answer), answer)

/* A member that strace leaves out. */
#define UNWRITTEN(type) IN_STRACE(type, HIDDEN(type))

#endif
