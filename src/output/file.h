/* Opens the file that -o names, so that no other user can read it by a trick, or misdirect it. */
#ifndef AUGTRACE_OUTPUT_FILE_H
#define AUGTRACE_OUTPUT_FILE_H

enum file_use {
	FILE_REWRITTEN,
	FILE_APPENDED,
	/* Rewritten, and for its owner's eyes only. */
	FILE_PRIVATE,
};

/* Returns an fd; or -1 after one line, and the file is then as it was. A FIFO waits for its reader.
 */
int output_file_open(const char *path, enum file_use use);

#endif
