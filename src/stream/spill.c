#include "stream/spill.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"

/*
 * A parcel is what is written and read at once: its size as a u64, and then batches as they are in
 * memory. It ends with the batch that takes it past this size.
 */
#define PARCEL_BYTES ((size_t)256 * 1024)

struct parcel_buffer {
	u8 *parcel;
	size_t capacity;
};

/* The file is a circle of `capacity` bytes, and `put` and `taken` count on beyond that. */
struct spill {
	const char *folder;
	int fd;
	u64 capacity;
	_Atomic u64 put, taken;
	/* Their value when the file was last emptied, which is its offset 0. */
	u64 origin;
	struct parcel_buffer outgoing, incoming;
};

const char *spill_folder(void)
{
	const char *folder = getenv("TMPDIR");

	return folder && *folder ? folder : "/var/tmp";
}

/* Not every file system has O_TMPFILE. */
static int open_nameless(const char *folder)
{
	char *path = must_format("%s/augtrace-XXXXXX", folder);
	int fd = mkostemp(path, O_CLOEXEC);

	if (fd >= 0)
		unlink(path);
	free(path);
	return fd;
}

/* Half of the free space stays for the traced program, and for the trace itself. */
static u64 room_for(int fd)
{
	struct statvfs system;
	struct rlimit size;

	if (fd < 0 || fstatvfs(fd, &system) || getrlimit(RLIMIT_FSIZE, &size))
		return 0;
	errno = ENOSPC;
	return MIN((u64)system.f_bavail * system.f_frsize / 2, size.rlim_cur);
}

u64 spill_probe(const char *folder)
{
	int fd = open_nameless(folder);
	u64 room = room_for(fd);

	if (fd >= 0)
		close(fd);
	return MIN(room, SPILL_BYTES_MAX);
}

struct spill *spill_new(const char *folder, u64 bytes_max)
{
	struct spill *spill = must_calloc(1, sizeof(*spill));

	spill->folder = folder;
	spill->fd = -1;
	spill->capacity = bytes_max;
	return spill;
}

void spill_free(struct spill *spill)
{
	if (!spill)
		return;
	if (spill->fd >= 0)
		close(spill->fd);
	free(spill->outgoing.parcel);
	free(spill->incoming.parcel);
	free(spill);
}

bool spill_is_empty(const struct spill *spill)
{
	return spill->taken == spill->put;
}

bool spill_is_nearly_full(const struct spill *spill)
{
	return spill->put - spill->taken > spill->capacity / 8 * 7;
}

static u8 *with_room(struct parcel_buffer *buffer, size_t size)
{
	if (size > buffer->capacity) {
		buffer->capacity = size + PARCEL_BYTES;
		buffer->parcel = must_reallocarray(buffer->parcel, buffer->capacity, 1);
	}
	return buffer->parcel;
}

static bool transfer(const struct spill *spill, bool writes, u64 position, void *bytes, size_t size)
{
	while (size) {
		u64 offset = (position - spill->origin) % spill->capacity;
		size_t part = MIN(size, spill->capacity - offset);
		ssize_t done = writes ? pwrite(spill->fd, bytes, part, (off_t)offset) :
					pread(spill->fd, bytes, part, (off_t)offset);

		if (done < 0 && errno == EINTR)
			continue;
		if (done <= 0)
			return false;
		position += done;
		bytes = (u8 *)bytes + done;
		size -= done;
	}
	return true;
}

/* While the file is empty the other thread does not touch it, so it can begin again at its start.
 */
static bool prepare_file(struct spill *spill)
{
	if (spill->fd < 0 && spill->capacity) {
		spill->fd = open_nameless(spill->folder);
		spill->capacity = MIN(spill->capacity, room_for(spill->fd));
	}
	if (spill_is_empty(spill))
		spill->origin = spill->put;
	return spill->put - spill->taken + PARCEL_BYTES <= spill->capacity;
}

struct queued_batch *spill_put(struct spill *spill, struct queued_batch *first)
{
	while (first && prepare_file(spill)) {
		struct queued_batch *queued = first;
		u64 size = sizeof(size);
		u8 *parcel = NULL;

		for (; queued && size < PARCEL_BYTES; queued = queued->next) {
			parcel = with_room(&spill->outgoing, size + queued_batch_size(queued));
			memcpy(parcel + size, queued, queued_batch_size(queued));
			size += queued_batch_size(queued);
		}
		memcpy(parcel, &size, sizeof(size));
		if (spill->put - spill->taken + size > spill->capacity ||
		    !transfer(spill, true, spill->put, parcel, size))
			break;
		spill->put += size;
		first = queued;
	}
	return first;
}

static void read_oldest(const struct spill *spill, void *bytes, size_t size)
{
	if (transfer(spill, false, spill->taken, bytes, size))
		return;
	fail("cannot read the temporary file in %s, so the trace ends here; set TMPDIR to a folder on a sound disk",
	     spill->folder);
	_exit(EXIT_TRACER_FAILED);
}

struct queued_batch *spill_take(struct spill *spill)
{
	struct queued_batch *first = NULL, **link = &first;
	u8 *parcel;
	u64 end;

	read_oldest(spill, &end, sizeof(end));
	parcel = with_room(&spill->incoming, end);
	read_oldest(spill, parcel, end);
	for (size_t at = sizeof(end), size; at < end; at += size) {
		size = queued_batch_size((const struct queued_batch *)(parcel + at));
		*link = memcpy(must_exist(malloc(size)), parcel + at, size);
		link = &(*link)->next;
	}
	*link = NULL;
	spill->taken += end;
	return first;
}
