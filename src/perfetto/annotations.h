/* Values as the arguments of the next track event, shaped as they are in JSON. */
#ifndef AUGTRACE_PERFETTO_ANNOTATIONS_H
#define AUGTRACE_PERFETTO_ANNOTATIONS_H

#include "decode/event.h"
#include "perfetto/writer.h"

/* A value or a group. It takes NULL, for none. */
void annotate_value(struct writer *writer, const char *name, const struct value *value);

void annotate_number(struct writer *writer, const char *name, s64 number);
void annotate_text(struct writer *writer, const char *name, struct view text);
void annotate_true(struct writer *writer, const char *name);

/* What any event may have: where its time went, its stacks, and its facts. */
void annotate_details(struct writer *writer, const struct event *event);

#endif
