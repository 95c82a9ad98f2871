/* A call's data as a hex dump, in the layout of strace's -e read and -e write. */
#ifndef AUGTRACE_OUTPUT_TEXT_DUMP_H
#define AUGTRACE_OUTPUT_TEXT_DUMP_H

#include "decode/event.h"
#include "output/sink.h"

/* Each of its lines begins with a newline. */
char *put_text_dump(struct sink *sink, char *at, const struct event *event);

#endif
