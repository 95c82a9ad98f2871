/* Values as they stand in a text line. */
#ifndef AUGTRACE_OUTPUT_TEXT_VALUES_H
#define AUGTRACE_OUTPUT_TEXT_VALUES_H

#include "base/clock.h"
#include "output/renderer.h"

#define STYLE_PLAIN "\033[0m"
#define STYLE_FAINT "\033[2m"
#define STYLE_NAME "\033[1m"
#define STYLE_ERROR "\033[31m"
#define STYLE_STRING "\033[32m"
#define STYLE_EVENT "\033[33m"
#define STYLE_FILE "\033[36m"

static inline char *put_style(const struct renderer *renderer, char *at, const char *style)
{
	return renderer->color ? put_name(at, style) : at;
}

/* A duration is shown in steps of a microsecond; or if it is long, of a hundred. */
static inline bool is_long(u64 duration)
{
	return duration + MICROSECOND / 2 >= 100 * MILLISECOND;
}

static inline u64 to_steps(u64 duration, bool coarse)
{
	u64 microseconds = (duration + MICROSECOND / 2) / MICROSECOND;

	return coarse ? (microseconds + 50) / 100 : microseconds;
}

/* Both leave RENDER_SLACK bytes of room. The second omits the braces of a struct. */
char *put_text_value(struct renderer *renderer, char *at, const struct value *value);
char *put_text_members(struct renderer *renderer, char *at, const struct value *group);

/* The lines below a call. Each begins with its newline. */
char *put_text_why(struct renderer *renderer, char *at, const struct event *event);
char *put_text_stack(struct renderer *renderer, char *at, const struct value *stack);

#endif
