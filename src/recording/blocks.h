/* Reads a recording's blocks, checks them, and finds its way past damage. It never seeks. */
#ifndef AUGTRACE_RECORDING_BLOCKS_H
#define AUGTRACE_RECORDING_BLOCKS_H

#include <stdio.h>

#include "recording/format.h"

struct blocks {
	FILE *file;
	/* How much was read, and the errno of a read that failed. */
	u64 position;
	int error;

	/* The last block. Zeroes follow its packed bytes, as unpack_record() needs. */
	u64 offset;
	struct block_header header;
	u8 *stored, *packed;
	size_t stored_room, packed_room;
	z_stream inflater;

	/* What was wrong with the first damaged place, or NULL. */
	const char *damage;
	u64 damage_offset;
};

/* Reads the file's header. Returns 0, or -1 after one line. */
int blocks_open(struct blocks *blocks, FILE *file, const char *name);
void blocks_close(struct blocks *blocks);

/* Finds the next intact block of a known kind. Returns false if the file ends first. */
bool blocks_next(struct blocks *blocks);

/* For damage at the last block. */
void blocks_note_damage(struct blocks *blocks, const char *what);

#endif
