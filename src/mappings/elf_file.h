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
struct build_id build_id_of(int fd);
bool build_id_equals(const struct build_id *a, const struct build_id *b);

/* Before any of those below: they need a /proc, which may be mounted nowhere. */
void file_use_proc(int proc);

/*
 * Each returns an fd, or -1. An absolute path counts from `root`. Only a regular file is opened,
 * since a FIFO would block and a device might act.
 */
int file_open(int root, const char *path);
/* Closes the O_PATH fd that it is given, which may be -1. */
int file_reopen(int path_fd);
int file_open_with_id(int root, const char *path, const struct build_id *id);
/* From /usr/lib/debug/.build-id. */
int file_open_debug(int root, const struct build_id *id);
/* The same, or else the file that the object at `path` names in its .gnu_debuglink. */
int file_open_debug_of(int root, int fd, const char *path);

/* Reads rather than maps: a file that is cut short must not raise SIGBUS. NULL for an fd of -1. */
Elf *elf_of(int fd);

#endif
