/* Judges output by the formats' own rules, and shares no code with what wrote it. */
#ifndef AUGTRACE_FUZZ_WELL_FORMED_H
#define AUGTRACE_FUZZ_WELL_FORMED_H

#include "decoder.h"

/* Each returns the first byte that is at fault, or NULL. A NUL must follow the output. */
const u8 *fault_in_text(struct view output, bool has_color);
const u8 *fault_in_json(struct view output);
const u8 *fault_in_perfetto(struct view output);

#endif
