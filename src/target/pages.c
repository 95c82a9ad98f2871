#include "target/pages.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/kernel_files.h"
#include "base/shortage.h"
#include "target/proc.h"

/* Of an entry in /proc/PID/pagemap. */
#define PAGE_PRESENT (1ULL << 63)
#define PAGE_SWAPPED (1ULL << 62)
#define PAGE_USERFAULTFD (1ULL << 57)

enum backing { BACKING_NONE, BACKING_ANONYMOUS, BACKING_DISK, BACKING_OTHER };

static bool is_in_memory_or_swap(int pagemap, u64 page)
{
	u64 entry = 0;

	return pread(pagemap, &entry, sizeof(entry), (off_t)(page * sizeof(entry))) > 0 &&
	       (entry & PAGE_PRESENT ||
		(entry & (PAGE_SWAPPED | PAGE_USERFAULTFD)) == PAGE_SWAPPED);
}

/* FUSE, network and memory filesystems have no device. Without the root one, nothing runs. */
static bool is_disk(dev_t device)
{
	struct stat root;

	return major(device) || (!stat("/", &root) && root.st_dev == device);
}

static enum backing backing_of(int directory, u64 address)
{
	char *text = read_text_at(directory, "maps"), *rest = text;
	enum backing backing = BACKING_NONE;
	struct proc_mapping mapping;

	while (proc_next_mapping(&rest, &mapping))
		if (mapping.start <= address && address < mapping.end && mapping.is_readable)
			backing = !mapping.inode	  ? BACKING_ANONYMOUS :
				  is_disk(mapping.device) ? BACKING_DISK :
							    BACKING_OTHER;
	free(text);
	return backing;
}

static bool copy(pid_t tid, void *to, size_t size, u64 address)
{
	struct iovec local = { to, size }, remote = { (void *)(uintptr_t)address, size };

	return process_vm_readv(tid, &local, 1, &remote, 1, 0) == (ssize_t)size;
}

/* Unlike process_vm_readv(), the `mem` file fails rather than ask a userfaultfd for the page. */
static bool copy_anonymous(int directory, void *to, size_t size, u64 address)
{
	int memory = open_at(directory, "mem", O_RDONLY);
	bool copied = pread(memory, to, size, (off_t)address) == (ssize_t)size;

	close(memory);
	return copied;
}

/* Returns 0 or an errno. */
static int copy_absent(int directory, pid_t tid, void *to, size_t size, u64 address)
{
	switch (backing_of(directory, address)) {
	case BACKING_ANONYMOUS:
		return copy_anonymous(directory, to, size, address) ? 0 : EAGAIN;
	case BACKING_DISK:
		return copy(tid, to, size, address) ? 0 : EFAULT;
	case BACKING_OTHER:
		return EAGAIN;
	default:
		return EFAULT;
	}
}

size_t pages_read(int proc, pid_t tid, u8 *to, size_t size, u64 address)
{
	int directory = proc_open_task(proc, tid), error = 0;
	int pagemap = open_at(directory, "pagemap", O_RDONLY);
	size_t page_size = getpagesize(), done = 0;

#ifdef __aarch64__
	/* The top byte of a pointer may be a tag. */
	address &= ~0ULL >> 8;
#endif
	while (done < size && !error) {
		u64 at = address + done;
		size_t piece = MIN(size - done, page_size - at % page_size);

		if (is_in_memory_or_swap(pagemap, at / page_size))
			error = copy(tid, to + done, piece, at) ? 0 : EFAULT;
		else
			error = copy_absent(directory, tid, to + done, piece, at);
		done += error ? 0 : piece;
	}
	close(pagemap);
	close(directory);
	errno = error;
	return done;
}
