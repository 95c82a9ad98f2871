/* Decodes tracepoints, from their tracefs formats. */
#ifndef AUGTRACE_DECODE_TRACEPOINT_H
#define AUGTRACE_DECODE_TRACEPOINT_H

#include "decode/state.h"

/* Takes the bytes of a RECORD_FORMAT, which may be anything. */
void formats_describe(struct decoder *decoder, struct view format);
void formats_free(struct formats *formats);

#endif
