/* Whether a file's mode and ACL let the caller at it. */
#ifndef AUGTRACE_CAUSES_ACCESS_H
#define AUGTRACE_CAUSES_ACCESS_H

#include "causes/failure.h"

enum permission { PERMITTED, DENIED_BY_MODE, DENIED_BY_ACL, PERMISSION_UNKNOWN };

/* `wanted` is a mask of R_OK, W_OK and X_OK. */
enum permission permission_of(const struct failure *failure, const struct file_root *root,
			      const char *path, const struct node *node, unsigned int wanted);

/* Whether the caller has the capability, and it counts for this file. */
bool caller_overrides(const struct caller *caller, int capability, const struct node *node);

/* Blames the file if the caller is denied. `deed` ends the sentence, as "search it" does. */
bool blame_permission(struct failure *failure, struct file_root *root, const char *path,
		      unsigned int wanted, const char *deed);

#endif
