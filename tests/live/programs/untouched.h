/* Memory that is mapped but not yet in the page tables, so that a hook cannot read it. */
#ifndef AUGTRACE_TESTS_UNTOUCHED_H
#define AUGTRACE_TESTS_UNTOUCHED_H

#include <fcntl.h>
#include <stdint.h>
#include <sys/mman.h>

#include "expect.h"

#define PAGEMAP_PRESENT (1ULL << 63)

static inline int is_present(const void *address)
{
	int fd = open("/proc/self/pagemap", O_RDONLY);
	uint64_t entry;

	REQUIRE(pread64(fd, &entry, sizeof(entry),
			(uintptr_t)address / getpagesize() * sizeof(entry)) == sizeof(entry));
	close(fd);
	return !!(entry & PAGEMAP_PRESENT);
}

/* Each copy has a file of its own, since a fault also maps in the pages around it. */
static inline void *untouched_copy(const void *bytes, size_t size)
{
	int fd = memfd_create("untouched", 0);
	void *copy;

	REQUIRE(write(fd, bytes, size) == (ssize_t)size);
	copy = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
	close(fd);
	REQUIRE(copy != MAP_FAILED && !is_present(copy) && is_present(&fd));
	return copy;
}

static inline char *untouched(const char *text)
{
	return untouched_copy(text, strlen(text) + 1);
}

#endif
