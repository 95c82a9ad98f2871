/* The Perfetto format: events as its native protobuf. docs/perfetto.md says what they become. */
#ifndef AUGTRACE_PERFETTO_PERFETTO_H
#define AUGTRACE_PERFETTO_PERFETTO_H

#include "output/output.h"

/* It gzips if the sink's name ends in .gz. Calls that have not ended are written at the end. */
extern const struct output_type perfetto_output;

/* Has the calls captured that a timeline needs, whatever is shown. */
void perfetto_require_calls(struct options *options);

#endif
