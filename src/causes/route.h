/* Follows a path name by name, as the kernel did. */
#ifndef AUGTRACE_CAUSES_ROUTE_H
#define AUGTRACE_CAUSES_ROUTE_H

#include <limits.h>

#include "causes/failure.h"

enum route_end {
	/* It cannot be told, or the files have changed since the call. */
	ROUTE_UNKNOWN,
	ROUTE_ARRIVED,
	/* The second is for the last name, which a call may be about to create. */
	ROUTE_BROKEN,
	ROUTE_VACANT,
	ROUTE_NO_DIRECTORY,
	ROUTE_UNSEARCHABLE,
	ROUTE_LOOPS,
};

struct path_route {
	enum route_end end;
	struct file_root *root;
	/* Where it ended, and the directory that this is in. */
	char path[PATH_MAX], parent_path[PATH_MAX];
	const struct node *node, *parent;
	/* The link whose target the last name comes from; or else it is empty. */
	char link[PATH_MAX];
	/* When a file on the way last changed. */
	u64 changed;
};

/*
 * `directory` is where a relative path starts. The caller's rights count only if the call failed
 * for lack of them. Returns the route's end.
 */
enum route_end route_follow(struct path_route *route, const struct failure *failure,
			    struct view directory, struct view path, bool follows_last);

/* For a path among the call's values, or the file of one of its fds. */
enum route_end route_to(struct path_route *route, const struct failure *failure,
			const struct value *value, bool follows_last);

/* Blames what stopped the route, if that gives the call's error. */
bool blame_route(struct failure *failure, const struct path_route *route);

/* `option` is how the node's mount was mounted. */
bool blame_mount(struct failure *failure, const char *path, const struct node *node,
		 const char *kind, const char *option);

/* Blames the file at the route's end, which the call was to run. */
bool blame_program(struct failure *failure, struct path_route *route);

enum path_intent { USE_TO_RUN, USE_TO_WRITE };

/* Blames a process that so uses the file at its end. */
bool blame_user_of(struct failure *failure, const struct path_route *route, enum path_intent use);

/* As in "a regular file". */
const char *node_kind(const struct node *node);

#endif
