#include "causes/route.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "causes/access.h"
#include "decode/directories.h"

/* The kernel's own limit. */
#define LINKS_MAX 40

/* The names that are still to be followed lie at the end of `text`. */
struct names_left {
	char text[3 * PATH_MAX], *next;
	/* Those before this point are the target of the route's `link`. */
	const char *link_end;
	int links;
};

static bool put_before(struct names_left *left, struct view names)
{
	if (names.size > (size_t)(left->next - left->text))
		return false;
	left->next -= names.size;
	memcpy(left->next, names.data, names.size);
	return true;
}

static void go_to(struct path_route *route, size_t length)
{
	route->path[length ?: 1] = '\0';
	route->node = root_look(route->root, route->path);
}

static void climb(struct path_route *route)
{
	go_to(route, strrchr(route->path, '/') - route->path);
}

static bool descend(struct path_route *route, const char *name, size_t length)
{
	size_t used = route->path[1] ? strlen(route->path) : 0;

	if (used + length + 2 > sizeof(route->path))
		return false;
	route->path[used] = '/';
	memcpy(route->path + used + 1, name, length);
	go_to(route, used + 1 + length);
	return true;
}

static bool enter_link(struct path_route *route, struct names_left *left)
{
	const char *target = route->node->target;

	snprintf(route->link, sizeof(route->link), "%s", route->path);
	left->link_end = left->next;
	if (*target == '/')
		go_to(route, 0);
	else
		climb(route);
	return put_before(left, text_view(target));
}

/* A name on the way may have been there at the time, and a process's folder surely comes and goes.
 */
static enum route_end end_of_missing(const struct path_route *route, const struct failure *failure,
				     const char *name, bool is_last)
{
	const struct node *parent = route->parent;

	if (*name >= '0' && *name <= '9' && !strcmp(parent->mount->type, "proc"))
		return ROUTE_UNKNOWN;
	if (is_last)
		return ROUTE_VACANT;
	return parent->changed > failure->time ? ROUTE_UNKNOWN : ROUTE_BROKEN;
}

static bool may_be_newer(const struct path_route *route, u64 time)
{
	const struct node *node = route->node;

	return node->born ? node->born > time :
			    node->changed > time && route->parent->changed > time;
}

static enum route_end may_leave(const struct path_route *route, const struct failure *failure)
{
	if (!S_ISDIR(route->node->mode))
		return ROUTE_NO_DIRECTORY;
	if (failure->error != EACCES)
		return ROUTE_ARRIVED;
	switch (permission_of(failure, route->root, route->path, route->node, X_OK)) {
	case PERMITTED:
		return ROUTE_ARRIVED;
	case PERMISSION_UNKNOWN:
		return ROUTE_UNKNOWN;
	default:
		return ROUTE_UNSEARCHABLE;
	}
}

/* Takes the next name. Returns ROUTE_ARRIVED if it can go on from there. */
static enum route_end step(struct path_route *route, const struct failure *failure,
			   struct names_left *left, bool follows_last)
{
	const char *name = left->next;
	size_t length = strcspn(name, "/");
	bool is_last = !name[length + strspn(name + length, "/")];

	left->next += length;
	if (name >= left->link_end)
		*route->link = '\0';
	memcpy(route->parent_path, route->path, strlen(route->path) + 1);
	route->parent = route->node;
	if (length == 2 && !memcmp(name, "..", length))
		climb(route);
	else if ((length > 1 || *name != '.') && !descend(route, name, length))
		return ROUTE_UNKNOWN;
	if (route->node->error == ENOENT)
		return end_of_missing(route, failure, name, is_last);
	if (route->node->error || may_be_newer(route, failure->time))
		return ROUTE_UNKNOWN;
	if (route->node->changed > route->changed)
		route->changed = route->node->changed;
	if (!route->node->target || (is_last && !follows_last))
		return ROUTE_ARRIVED;
	if (++left->links > LINKS_MAX)
		return ROUTE_LOOPS;
	return enter_link(route, left) ? ROUTE_ARRIVED : ROUTE_UNKNOWN;
}

/* The call did not pass through the directory's ancestors, but we do not leap over a remote one. */
static bool start_at(struct path_route *route, const struct failure *failure, struct view directory)
{
	route->path[0] = '/';
	go_to(route, 0);
	for (size_t at = 1; at < directory.size && !route->node->error && !route->node->target;) {
		const u8 *name = directory.data + at,
			 *slash = memchr(name, '/', directory.size - at);
		size_t length = slash ? (size_t)(slash - name) : directory.size - at;

		if (!descend(route, (const char *)name, length))
			return false;
		at += length + 1;
	}
	route->parent = route->node;
	memcpy(route->parent_path, route->path, strlen(route->path) + 1);
	route->changed = route->node->changed;
	return !route->node->error && !route->node->target && route->node->born <= failure->time;
}

enum route_end route_follow(struct path_route *route, const struct failure *failure,
			    struct view directory, struct view path, bool follows_last)
{
	bool is_absolute = path.size && *path.data == '/';
	struct names_left left;

	left.next = left.text + sizeof(left.text) - 1;
	*left.next = *route->link = '\0';
	left.link_end = left.text;
	left.links = 0;
	route->root = failure_root(failure);
	route->end = ROUTE_UNKNOWN;
	if (!route->root || (!is_absolute && !directory.size) || !put_before(&left, path) ||
	    !start_at(route, failure, is_absolute ? (struct view){ 0 } : directory))
		return route->end;
	route->end = ROUTE_ARRIVED;
	while (route->end == ROUTE_ARRIVED && *(left.next += strspn(left.next, "/")) &&
	       (route->end = may_leave(route, failure)) == ROUTE_ARRIVED)
		route->end = step(route, failure, &left, follows_last);
	return route->end;
}

enum route_end route_to(struct path_route *route, const struct failure *failure,
			const struct value *value, bool follows_last)
{
	const struct open_file *file =
		value->kind == VALUE_FD ? value->file : path_start(failure->event, value);
	bool is_named = file && file->kind == FILE_PATH && !file->cut && !file->deleted;

	route->end = ROUTE_UNKNOWN;
	if (value->marks & MARK_CUT)
		return route->end;
	return route_follow(route, failure, is_named ? file->name : (struct view){ 0 },
			    value->kind == VALUE_FD ? text_view("") : value->text, follows_last);
}

const char *node_kind(const struct node *node)
{
	switch (node->mode & S_IFMT) {
	case S_IFREG:
		return "a regular file";
	case S_IFDIR:
		return "a directory";
	case S_IFLNK:
		return "a symbolic link";
	case S_IFIFO:
		return "a FIFO";
	case S_IFSOCK:
		return "a socket";
	default:
		return "a device";
	}
}

bool blame_mount(struct failure *failure, const char *path, const struct node *node,
		 const char *kind, const char *option)
{
	blame(failure, FROM_A_LATER_LOOK, kind, "%s is on %s, which is mounted %s", path,
	      node->mount->point, option);
	blame_text(failure, CAUSE_PATH, path);
	return blame_text(failure, CAUSE_OTHER_PATH, node->mount->point);
}

static bool blame_missing(struct failure *failure, const struct path_route *route)
{
	if (!*route->link)
		return blame(failure, FROM_A_LATER_LOOK, "missing", "%s does not exist",
			     route->path) &&
		       blame_text(failure, CAUSE_PATH, route->path);
	blame(failure, FROM_A_LATER_LOOK, "dangling_link",
	      "%s is a dangling link: %s does not exist", route->link, route->path);
	blame_text(failure, CAUSE_PATH, route->link);
	return blame_text(failure, CAUSE_OTHER_PATH, route->path);
}

bool blame_route(struct failure *failure, const struct path_route *route)
{
	switch (route->end) {
	case ROUTE_BROKEN:
	case ROUTE_VACANT:
		return failure->error == ENOENT && blame_missing(failure, route);
	case ROUTE_NO_DIRECTORY:
		return failure->error == ENOTDIR &&
		       blame(failure, FROM_A_LATER_LOOK, "not_directory",
			     "%s is %s, and not a directory", route->path,
			     node_kind(route->node)) &&
		       blame_text(failure, CAUSE_PATH, route->path);
	case ROUTE_UNSEARCHABLE:
		return blame_permission(failure, route->root, route->path, X_OK, "search it");
	case ROUTE_LOOPS:
		return failure->error == ELOOP &&
		       blame(failure, FROM_A_LATER_LOOK, "link_loop",
			     "%s is in a loop of symbolic links, or a chain of more than %d",
			     route->path, LINKS_MAX) &&
		       blame_text(failure, CAUSE_PATH, route->path);
	default:
		return false;
	}
}
