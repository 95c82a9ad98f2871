/* Values as they stand in a text line. */
#ifndef AUGTRACE_OUTPUT_TEXT_VALUES_H
#define AUGTRACE_OUTPUT_TEXT_VALUES_H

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

/* Both leave RENDER_SLACK bytes of room. The second omits the braces of a struct. */
char *put_text_value(struct renderer *renderer, char *at, const struct value *value);
char *put_text_members(struct renderer *renderer, char *at, const struct value *group);

/* The lines below a call. Each begins with its newline. */
char *put_text_why(struct renderer *renderer, char *at, const struct event *event);
char *put_text_stack(struct renderer *renderer, char *at, const struct event *event);

#endif
