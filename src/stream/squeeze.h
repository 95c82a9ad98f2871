/*
 * Makes a batch smaller while it waits in a long queue, since the kernel takes longer to clear a
 * new page than this takes to save one. A record keeps its header, and of the rest only the words
 * in which it differs from the last record of its size.
 */
#ifndef AUGTRACE_STREAM_SQUEEZE_H
#define AUGTRACE_STREAM_SQUEEZE_H

#include <stddef.h>

#include "integers.h"

/* Records that differ in every word grow a little. */
#define SQUEEZED_MAX(size) ((size) + (size) / 8)

/* Returns how much it has written, which begins with the first record's header. */
size_t squeeze(u8 *to, const u8 *records, size_t size);

/* `size` is that of the records. */
void unsqueeze(u8 *records, size_t size, const u8 *from);

#endif
