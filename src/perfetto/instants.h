/* The events that take no time. Each is written to the track that it is given. */
#ifndef AUGTRACE_PERFETTO_INSTANTS_H
#define AUGTRACE_PERFETTO_INSTANTS_H

#include "decode/decode.h"
#include "perfetto/writer.h"

/* Takes a signal, an exit, a tracepoint, a thread of a snapshot, a loss or a trigger. */
void instant_write(struct writer *writer, u64 track, const struct event *event);

#endif
