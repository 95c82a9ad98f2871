#ifndef AUGTRACE_BASE_ID_LIST_H
#define AUGTRACE_BASE_ID_LIST_H

#include <stdbool.h>
#include <sys/types.h>

/* Of processes or threads. All zeroes is an empty one; free `ids` when done. */
struct id_list {
	pid_t *ids;
	size_t count;
};

bool id_list_has(const struct id_list *list, pid_t id);
/* Repeats are dropped. */
void id_list_add(struct id_list *list, pid_t id);

#endif
