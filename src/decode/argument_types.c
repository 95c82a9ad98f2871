/* Keeps the kernel's descriptions of arguments, and decodes by them. */
#include "argument_types.h"

#include "decode/state.h"
#include "describe/btf.h"

/* A description may be anything, so the walk over it is bounded. */
#define MEMBERS_MAX 1024
#define FIRST_TYPE 1

struct argument_type {
	struct btf *btf;
	u32 size;
	bool suits_any_abi;
};

static void release(void *value)
{
	btf__free(((struct argument_type *)value)->btf);
}

static bool has_word(const struct btf *btf, u32 id, u32 *budget)
{
	const struct btf_type *type = btf_bare_type(btf, id);
	const char *name = btf__name_by_offset(btf, type->name_off);

	if (!*budget)
		return true;
	--*budget;
	if (btf_is_array(type))
		return has_word(btf, btf_array(type)->type, budget);
	for (u32 i = 0; btf_is_composite(type) && i < btf_vlen(type); i++)
		if (has_word(btf, btf_members(type)[i].type, budget))
			return true;
	return btf_is_ptr(type) ||
	       (btf_is_int(type) && strstr(name, "long") && !strstr(name, "long long"));
}

void argument_type_describe(struct decoder *decoder, struct view bytes)
{
	struct btf *btf = btf_parse_untrusted(bytes);
	const struct btf_type *first = btf ? btf__type_by_id(btf, FIRST_TYPE) : NULL;
	struct argument_type *type = NULL;
	u32 budget = MEMBERS_MAX;

	decoder->argument_types.value_size = sizeof(*type);
	decoder->argument_types.release = release;
	if (first)
		type = table_get(&decoder->argument_types,
				 text_view(btf__name_by_offset(btf, first->name_off)));
	if (!type || type->btf) {
		btf__free(btf);
		return;
	}
	*type = (struct argument_type){ btf, btf_size_of(btf, FIRST_TYPE),
					!has_word(btf, FIRST_TYPE, &budget) };
}

bool decoder_knows_type(struct decoder *decoder, const char *name, u32 size)
{
	const struct argument_type *type = table_find(&decoder->argument_types, text_view(name));

	return type && type->size == size &&
	       (decoder->abi == decoder->native_abi || type->suits_any_abi);
}

void decode_named_type(struct decoder *decoder, const char *name, const struct place *place)
{
	const struct argument_type *type = table_find(&decoder->argument_types, text_view(name));

	decode_btf(decoder, type->btf, FIRST_TYPE, place, NULL, NULL);
}
