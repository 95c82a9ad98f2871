#include "describe/sites.h"

#include <stdlib.h>

#define SITE_PREFIX "augtrace_site_"
#define NO_LABEL "augtrace_target"

void sites_find(const struct btf *btf, struct site sites[AUGTRACE_SITES])
{
	for (u32 id = 1; id < btf__type_cnt(btf); id++) {
		const struct btf_type *type = btf__type_by_id(btf, id);
		const char *name = btf__name_by_offset(btf, type->name_off), *label;
		unsigned long number;

		if (!btf_is_struct(type) || btf_vlen(type) != 1 ||
		    strncmp(name, SITE_PREFIX, strlen(SITE_PREFIX)) != 0)
			continue;
		number = strtoul(name + strlen(SITE_PREFIX), NULL, 10);
		label = btf__name_by_offset(btf, btf_members(type)->name_off);
		if (number < AUGTRACE_SITES && is_identifier(label))
			sites[number] =
				(struct site){ .exists = true,
					       .label = strcmp(label, NO_LABEL) ? label : NULL,
					       .type = btf_members(type)->type };
	}
}
