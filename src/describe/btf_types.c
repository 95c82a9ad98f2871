/* Checks BTF that may be anything, and answers questions about its types in bounded time. */
#include "describe/btf.h"

#include <bpf/libbpf.h>

#define ALIASES_MAX 32
/* Any number of types may share one name, and each has it scanned. The kernel stops at 511. */
#define NAME_LENGTH_MAX 1024

bool is_identifier(const char *name)
{
	size_t length = strspn(name, "_0123456789abcdefghijklmnopqrstuvwxyz"
				     "ABCDEFGHIJKLMNOPQRSTUVWXYZ");

	return length && length <= LABEL_MAX && !name[length] && (*name < '0' || *name > '9');
}

static bool is_sound(const struct btf *btf, u32 name, u32 id)
{
	const char *text = btf__name_by_offset(btf, name);

	return text && strnlen(text, NAME_LENGTH_MAX + 1) <= NAME_LENGTH_MAX &&
	       id < btf__type_cnt(btf);
}

static bool entry_is_sound(const struct btf *btf, const struct btf_type *type, int i)
{
	switch (btf_kind(type)) {
	case BTF_KIND_STRUCT:
	case BTF_KIND_UNION:
		return is_sound(btf, btf_members(type)[i].name_off, btf_members(type)[i].type);
	case BTF_KIND_FUNC_PROTO:
		return is_sound(btf, btf_params(type)[i].name_off, btf_params(type)[i].type);
	case BTF_KIND_ENUM:
		return is_sound(btf, btf_enum(type)[i].name_off, 0);
	case BTF_KIND_ENUM64:
		return is_sound(btf, btf_enum64(type)[i].name_off, 0);
	case BTF_KIND_DATASEC:
		return is_sound(btf, 0, btf_var_secinfos(type)[i].type);
	default:
		return true;
	}
}

static bool type_is_sound(const struct btf *btf, const struct btf_type *type)
{
	bool has_size = btf_is_int(type) || btf_is_composite(type) || btf_is_any_enum(type) ||
			btf_is_float(type) || btf_is_datasec(type);

	if (!is_sound(btf, type->name_off, has_size ? 0 : type->type))
		return false;
	if (btf_is_array(type))
		return is_sound(btf, 0, btf_array(type)->type) &&
		       is_sound(btf, 0, btf_array(type)->index_type);
	for (unsigned int i = 0; i < btf_vlen(type); i++)
		if (!entry_is_sound(btf, type, i))
			return false;
	return true;
}

struct btf *btf_parse_untrusted(struct view bytes)
{
	struct btf_header header;
	libbpf_print_fn_t print;
	struct btf *btf;

	if (bytes.size < sizeof(header) || bytes.size > UINT32_MAX)
		return NULL;
	memcpy(&header, bytes.data, sizeof(header));
	/* libbpf would take the other byte order, and types that are not aligned. */
	if (header.magic != BTF_MAGIC || header.hdr_len % sizeof(u32))
		return NULL;
	print = libbpf_set_print(NULL);
	btf = btf__new(bytes.data, bytes.size);
	libbpf_set_print(print);
	for (u32 id = 1; btf && id < btf__type_cnt(btf); id++) {
		if (!type_is_sound(btf, btf__type_by_id(btf, id))) {
			btf__free(btf);
			return NULL;
		}
	}
	/* libbpf goes by the size of a long, and without one by that of this machine's pointers. */
	if (btf && !btf__pointer_size(btf))
		btf__set_pointer_size(btf, sizeof(u64));
	return btf;
}

const struct btf_type *btf_bare_type(const struct btf *btf, u32 id)
{
	for (int i = 0; i < ALIASES_MAX; i++) {
		const struct btf_type *type = btf__type_by_id(btf, id);

		if (!btf_is_mod(type) && !btf_is_typedef(type))
			return type;
		id = type->type;
	}
	return btf__type_by_id(btf, 0);
}

u32 btf_size_of(const struct btf *btf, u32 id)
{
	s64 size = btf__resolve_size(btf, id);

	return size < 0 ? 0 : size;
}
