/* Reads the values of -C, -u, -G and --name. Each returns -1 after one line if it is wrong. */
#ifndef AUGTRACE_TARGET_CRITERIA_H
#define AUGTRACE_TARGET_CRITERIA_H

#include "base/word_list.h"
#include "state.h"

int criteria_set_cpus(struct criteria *criteria, const char *list);
int criteria_set_user(struct criteria *criteria, const char *user);
int criteria_set_names(struct criteria *criteria, const struct word_list *globs);

/* Returns the cgroup's fd, and its path from the root of the hierarchy: "" for the root itself. */
int criteria_open_cgroup(const char *name, char **path);

#endif
