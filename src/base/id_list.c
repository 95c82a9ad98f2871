#include "base/id_list.h"

#include "base/memory.h"

bool id_list_has(const struct id_list *list, pid_t id)
{
	for (size_t i = 0; i < list->count; i++)
		if (list->ids[i] == id)
			return true;
	return false;
}

void id_list_add(struct id_list *list, pid_t id)
{
	if (id_list_has(list, id))
		return;
	list->ids = must_reallocarray(list->ids, list->count + 1, sizeof(*list->ids));
	list->ids[list->count++] = id;
}
