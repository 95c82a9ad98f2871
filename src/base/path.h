#ifndef AUGTRACE_BASE_PATH_H
#define AUGTRACE_BASE_PATH_H

#include "view.h"

/* A directory's path, a path below it, and a NUL. */
#define FULL_PATH_SIZE (2 * 8192 + 2)

/*
 * Writes a path without its idle "." and slashes; a relative one below `directory`, which is a real
 * path or empty. A leading ".." climbs from there. Returns what it wrote, which also ends in a NUL.
 */
struct view path_join(char *buffer, struct view directory, struct view path);
/* The same as if no name in the path were a symbolic link, so that every ".." climbs. */
struct view path_join_without_links(char *buffer, struct view directory, struct view path);

#endif
