/* What the tracer's object and that of the kernel's checks have in common. */
#ifndef AUGTRACE_BPF_CHECK_NOTES_H
#define AUGTRACE_BPF_CHECK_NOTES_H

#include "cause_chunks.h"
#include "maps.h"

SHARED_ARRAY(check_notes, struct check_notes, 0);

#endif
