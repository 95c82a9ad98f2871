/* Writes records as a recording. Failures to write are the sink's to report. */
#ifndef AUGTRACE_RECORDING_WRITER_H
#define AUGTRACE_RECORDING_WRITER_H

#include "output/output.h"

extern const struct output_type recording_output;

#endif
