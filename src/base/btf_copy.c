#include "base/btf_copy.h"

#include <stdlib.h>

#include "base/memory.h"

struct btf_copier btf_copier_new(struct btf *to, const struct btf *from)
{
	return (struct btf_copier){ from, to, must_calloc(btf__type_cnt(from), sizeof(u32)) };
}

void btf_copier_free(struct btf_copier *copier)
{
	free(copier->copies);
}

/* Adding a type may move the others, so it is looked up again for each edit. */
static struct btf_type *to_edit(const struct btf_copier *copier, int id)
{
	return (struct btf_type *)btf__type_by_id(copier->to, id);
}

/* Types hold one another by value only, so without pointers this ends. */
int btf_copy(struct btf_copier *copier, u32 id)
{
	const struct btf_type *type = btf__type_by_id(copier->from, id);
	int copy, part = 0;

	if (!id || copier->copies[id] || btf_is_func_proto(type))
		return (int)copier->copies[id];
	copy = btf_is_ptr(type) ? btf__add_ptr(copier->to, 0) :
				  btf__add_type(copier->to, copier->from, type);
	if (copy < 0)
		return copy;
	copier->copies[id] = copy;
	if (btf_is_composite(type)) {
		for (unsigned int i = 0; i < btf_vlen(type) && part >= 0; i++) {
			part = btf_copy(copier, btf_members(type)[i].type);
			btf_members(to_edit(copier, copy))[i].type = part;
		}
	} else if (btf_is_array(type)) {
		part = btf_copy(copier, btf_array(type)->type);
		*btf_array(to_edit(copier, copy)) =
			(struct btf_array){ part, 0, btf_array(type)->nelems };
	} else if (btf_is_mod(type) || btf_is_typedef(type)) {
		part = btf_copy(copier, type->type);
		to_edit(copier, copy)->type = part;
	}
	return part < 0 ? part : copy;
}
