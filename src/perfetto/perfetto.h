/* The Perfetto format: events as its native protobuf. docs/perfetto.md says what they become. */
#ifndef AUGTRACE_PERFETTO_PERFETTO_H
#define AUGTRACE_PERFETTO_PERFETTO_H

#include "decode/decode.h"
#include "output/sink.h"

struct perfetto;

/* It gzips if the sink's name ends in .gz. */
struct perfetto *perfetto_new(struct sink *sink);
/* Takes NULL too. */
void perfetto_free(struct perfetto *perfetto);

void perfetto_render(struct perfetto *perfetto, const struct event *event);

/* Both flush the sink. Only the second writes the calls that have not ended. */
void perfetto_flush(struct perfetto *perfetto);
void perfetto_finish(struct perfetto *perfetto);

#endif
