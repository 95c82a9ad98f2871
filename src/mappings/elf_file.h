/* Opens files whose paths a traced program chose, and tells whether they are the ones meant. */
#ifndef AUGTRACE_MAPPINGS_ELF_FILE_H
#define AUGTRACE_MAPPINGS_ELF_FILE_H

#include <libelf.h>

#include "integers.h"

/* The most that the kernel reports. */
#define BUILD_ID_MAX 20

/* All zeroes if there is none. */
struct build_id {
	u8 size;
	u8 bytes[BUILD_ID_MAX];
};

/* Cuts it to BUILD_ID_MAX bytes. A negative size gives none. */
struct build_id build_id_from(const void *bytes, ssize_t size);
bool build_id_equals(const struct build_id *a, const struct build_id *b);

/*
 * Just before those below, with an fd for a /proc. It looks at the leases, which can take many
 * milliseconds, in which no file should be held.
 */
void file_prepare(int proc);

/*
 * Each returns an fd to read from, or -1. Only a regular file is opened, since a FIFO would block
 * and a device might act; and none with a write lease, whose holder would get a signal.
 */
int file_reopen(int path_fd);
/* Returns `fd`, which may be -1, or else closes it. */
int file_if_it_has(int fd, const struct build_id *id);
/* By its build id, or by the .gnu_debuglink of the object, which was at `path` in `root`. */
int file_open_debug_of(int root, int fd, const char *path);
/* By its .gnu_debugaltlink. */
int file_open_shared_debug_of(int fd);

/* Copies all but the program's code and data, each part to its own offset. */
bool elf_copy_tables(int from, int to);

/* NULL if it is not ELF, and for an fd of -1. Only a file that nobody can cut short may be mapped.
 */
Elf *elf_of(int fd, Elf_Cmd how);

#endif
