/* Turns what the kernel knew of an fd into the name that people know it by. */
#ifndef AUGTRACE_DECODE_FILE_NAME_H
#define AUGTRACE_DECODE_FILE_NAME_H

#include "abi.h"
#include "value.h"

#define FILE_NAME_MAX 8192
/* How much longer than its chunk a name can be: a socket's, with two IPv6 addresses. */
#define FILE_NAME_GROWTH 64

static inline size_t file_name_room(size_t chunk_size)
{
	return AT_MOST(chunk_size + FILE_NAME_GROWTH, FILE_NAME_MAX);
}

/*
 * `bytes` are those of a CHUNK_FD, and `text` has the room for their name. The file points into
 * both. Returns false if they describe none.
 */
bool file_describe(struct open_file *file, char *text, struct view bytes, enum abi abi);

#endif
