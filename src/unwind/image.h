/* What an object file says of the addresses in it. docs/stacks.md says why not through libdwfl. */
#ifndef AUGTRACE_UNWIND_IMAGE_H
#define AUGTRACE_UNWIND_IMAGE_H

#include <elfutils/libdw.h>

#include "mappings/files.h"

/* A name that is not known is NULL. */
struct position {
	const char *function, *file;
	u32 line;
};

#define POSITIONS_MAX 32

/* An instruction. */
struct code_site {
	u64 file_offset;
	/* How to find the caller's registers, or NULL. */
	Dwarf_Frame *rules;
	u64 symbol_offset;
	/* The inlined functions that it is in, the innermost first; the last one is the symbol. */
	size_t count;
	struct position positions[];
};

struct image;

/* Its contents are a struct image, or NULL for a file that is not ELF. */
extern const struct file_reader image_reader;

/* It lasts as long as the image. NULL if that part of the file is not code. */
const struct code_site *image_site(struct image *image, u64 file_offset);

#endif
