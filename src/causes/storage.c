/* Causes that lie in a filesystem: it is full, it is another one, or it wants alignment. */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "causes/route.h"
#include "value_list.h"

/* A filesystem refuses a write a little before its last block. */
#define BLOCKS_KEPT_BACK 64
#define SMALLEST_SECTOR 512
#define SUBJECTS_MAX 2

/* The call's paths, or else its fds. Returns how many it has. */
static size_t find_subjects(const struct event *event, const struct value **subjects)
{
	bool has_paths = effect_find(event, EFFECT_LOOKS_UP).kind;
	size_t count = 0;

	for (const struct value *value = value_first(event->values); value && count < SUBJECTS_MAX;
	     value = value_next(value))
		if (has_paths ? value_is_looked_up(value) : value->kind == VALUE_FD)
			subjects[count++] = value;
	return count;
}

/* The file, or the directory that it would be in. NULL if neither is known. */
static const struct node *locate(struct path_route *route, const struct failure *failure,
				 const struct value *subject, bool follows_last)
{
	if (route_to(route, failure, subject, follows_last) == ROUTE_VACANT)
		return route->parent;
	return route->end == ROUTE_ARRIVED ? route->node : NULL;
}

static bool explain_crossing(struct failure *failure)
{
	const struct value *subjects[SUBJECTS_MAX];
	const struct node *from, *to;
	struct path_route route;

	if (find_subjects(failure->event, subjects) < SUBJECTS_MAX ||
	    !(from = locate(&route, failure, subjects[0], false)) ||
	    !(to = locate(&route, failure, subjects[1], false)) || from->mount == to->mount)
		return false;
	blame(failure, FROM_A_LATER_LOOK, "two_mounts",
	      "the source is on the mount %s (%s), and the target on %s (%s)", from->mount->point,
	      from->mount->type, to->mount->point, to->mount->type);
	blame_text(failure, CAUSE_PATH, from->mount->point);
	return blame_text(failure, CAUSE_OTHER_PATH, to->mount->point);
}

static bool measure(const struct path_route *route, struct statvfs *space)
{
	int fd = root_open(route->root,
			   route->end == ROUTE_VACANT ? route->parent_path : route->path);
	bool is_known = fd >= 0 && !fstatvfs(fd, space);

	if (fd >= 0)
		close(fd);
	return is_known;
}

static bool explain_fullness(struct failure *failure)
{
	const struct value *subjects[SUBJECTS_MAX],
		*written = effect_find(failure->event, EFFECT_WRITES).fd;
	size_t count = find_subjects(failure->event, subjects);
	u64 wanted = failure_argument(failure, "count") ?: failure_argument(failure, "len");
	const struct node *node;
	struct statvfs space;
	struct path_route route;

	if (!count || !(node = locate(&route, failure, written ?: subjects[count - 1], true)) ||
	    !(S_ISREG(node->mode) || S_ISDIR(node->mode)) || !measure(&route, &space))
		return false;
	if (route.end == ROUTE_VACANT && space.f_files && !space.f_favail) {
		blame(failure, FROM_A_LATER_LOOK, "no_inodes",
		      "%s has no free inodes: all %" PRIu64 " are in use", node->mount->point,
		      (u64)space.f_files);
		blame_number(failure, CAUSE_VALUE, space.f_files);
	} else if (space.f_blocks && space.f_bavail < space.f_blocks &&
		   space.f_bavail <= wanted / space.f_frsize +
					     AT_MOST(space.f_blocks / 100, BLOCKS_KEPT_BACK)) {
		blame(failure, FROM_A_LATER_LOOK, "no_blocks",
		      "%s has too few free blocks: %" PRIu64 " of %" PRIu64 " kB are available",
		      node->mount->point, (u64)space.f_bavail * space.f_frsize / 1024,
		      (u64)space.f_blocks * space.f_frsize / 1024);
		blame_number(failure, CAUSE_VALUE, (u64)space.f_blocks * space.f_frsize);
	} else {
		return false;
	}
	return blame_text(failure, CAUSE_PATH, node->mount->point);
}

static bool blame_misalignment(struct failure *failure, const char *what, u64 number, u32 alignment)
{
	return alignment && number % alignment &&
	       blame(failure, FROM_THE_CALL, "misaligned",
		     "O_DIRECT needs %s to be a multiple of %u, and it is %" PRIu64
		     " more than one",
		     what, alignment, number % alignment) &&
	       blame_number(failure, CAUSE_VALUE, alignment);
}

static bool explain_alignment(struct failure *failure)
{
	const struct event *event = failure->event;
	const struct value *fd = effect_find(event, EFFECT_READS | EFFECT_WRITES).fd;
	bool has_buffer = value_member(event->values, "buf");
	u64 offset = value_member(event->values, "pos") ? failure_argument(failure, "pos") :
							  failure->caller.position;
	u32 memory = 0, unit = SMALLEST_SECTOR;
	struct path_route route;

	if (!(failure->caller.file_flags & O_DIRECT) || fd != value_first(event->values) ||
	    !value_file(fd) || fd->file->kind != FILE_PATH || (s64)offset < 0)
		return false;
	if (route_to(&route, failure, fd, false) == ROUTE_ARRIVED && route.node->offset_alignment) {
		memory = route.node->memory_alignment;
		unit = route.node->offset_alignment;
	}
	return has_buffer &&
	       (blame_misalignment(failure, "the offset", offset, unit) ||
		blame_misalignment(failure, "the length", failure_argument(failure, "count"),
				   unit) ||
		blame_misalignment(failure, "the buffer's address", event->registers[1], memory));
}

bool explain_storage(struct failure *failure)
{
	return (failure->error == EXDEV && explain_crossing(failure)) ||
	       (failure->error == ENOSPC && explain_fullness(failure)) ||
	       (failure->error == EINVAL && explain_alignment(failure));
}
