#include "capture/prototypes.h"

#include <stdlib.h>

#include "base/memory.h"
#include "catalog.h"
#include "describe/btf.h"

/* Each function here returns the id of a type in `out`; or a negative error, which libbpf passes
 * on. */

static int add_void_pointer(struct btf *out)
{
	return btf__add_ptr(out, 0);
}

static struct btf_type *type_to_edit(struct btf *btf, int id)
{
	return (struct btf_type *)btf__type_by_id(btf, id);
}

/* The kernel's types hold one another by value only, so without pointers this ends. */
static int copy_type(struct btf *out, const struct btf *kernel, u32 id, bool in_struct)
{
	const struct btf_type *type = btf__type_by_id(kernel, id);
	int copy, part = 0;

	if (!id)
		return 0;
	if (btf_is_ptr(type) && in_struct)
		return add_void_pointer(out);
	if (btf_is_func_proto(type))
		return 0;
	copy = btf__add_type(out, kernel, type);
	if (copy < 0)
		return copy;
	if (btf_is_composite(type)) {
		for (unsigned int i = 0; i < btf_vlen(type) && part >= 0; i++) {
			part = copy_type(out, kernel, btf_members(type)[i].type, true);
			btf_members(type_to_edit(out, copy))[i].type = part;
		}
	} else if (btf_is_array(type)) {
		part = copy_type(out, kernel, btf_array(type)->type, in_struct);
		*btf_array(type_to_edit(out, copy)) =
			(struct btf_array){ part, 0, btf_array(type)->nelems };
	} else if (btf_is_mod(type) || btf_is_typedef(type) || btf_is_ptr(type)) {
		part = copy_type(out, kernel, type->type, in_struct);
		type_to_edit(out, copy)->type = part;
	}
	return part < 0 ? part : copy;
}

/* What stands before the first star of a declaration. */
struct specifiers {
	bool is_const, is_unsigned;
	int longs;
	u32 size, kind;
	const char *name;
};

static void take_word(struct specifiers *said, const char *word)
{
	if (!strcmp(word, "const"))
		said->is_const = true;
	else if (!strcmp(word, "struct"))
		said->kind = BTF_KIND_STRUCT;
	else if (!strcmp(word, "union"))
		said->kind = BTF_KIND_UNION;
	else if (!strcmp(word, "enum"))
		said->kind = BTF_KIND_ENUM;
	else if (!strcmp(word, "unsigned"))
		said->is_unsigned = true;
	else if (!strcmp(word, "long"))
		said->size = said->longs++ ? sizeof(long long) : sizeof(long);
	else if (!strcmp(word, "short"))
		said->size = sizeof(short);
	else if (!strcmp(word, "char"))
		said->size = sizeof(char);
	else if (*word && strcmp(word, "int") != 0 && strcmp(word, "signed") != 0 &&
		 strcmp(word, "volatile") != 0 && strncmp(word, "__attribute__", 13) != 0 &&
		 strcmp(word, "__user") != 0)
		said->name = word;
}

static int add_integer(struct btf *out, u32 size, bool is_signed)
{
	return btf__add_int(out, size == 1 ? "char" : "integer", size,
			    is_signed ? BTF_INT_SIGNED : 0);
}

/* A type that the kernel's BTF lacks becomes one that says nothing, and its value shows in hex. */
static int add_named(struct btf *out, const struct btf *kernel, const struct specifiers *said)
{
	int id = kernel ? btf__find_by_name_kind(kernel, said->name, said->kind) : -1;

	if (!strcmp(said->name, "void"))
		return 0;
	if (id > 0)
		return copy_type(out, kernel, id, false);
	if (!strcmp(said->name, "size_t"))
		return btf__add_typedef(out, said->name, add_integer(out, sizeof(size_t), false));
	if (!strcmp(said->name, "umode_t"))
		return btf__add_typedef(out, said->name, add_integer(out, sizeof(u16), false));
	return btf__add_fwd(out, said->name, BTF_FWD_STRUCT);
}

static int add_declared(struct btf *out, const struct btf *kernel, const char *declaration)
{
	struct specifiers said = { .size = sizeof(int), .kind = BTF_KIND_TYPEDEF };
	const char *star = strchr(declaration, '*');
	char *words;
	int id;

	if (star && strchr(star + 1, '*'))
		return add_void_pointer(out);
	words = must_strdup(declaration);
	*strchrnul(words, '*') = '\0';
	for (char *rest = words; rest;)
		take_word(&said, strsep(&rest, " "));
	id = said.name ? add_named(out, kernel, &said) :
			 add_integer(out, said.size, !said.is_unsigned);
	if (said.is_const)
		id = btf__add_const(out, id);
	free(words);
	return star ? btf__add_ptr(out, id) : id;
}

size_t format_arguments(const struct event_format *format, const struct format_field **first)
{
	size_t count = 0;

	/* The number comes before them, and newer kernels append copies of some strings. */
	*first = format->count ? format->fields + 1 : NULL;
	while (count + 1 < format->count && (*first)[count].storage == FIELD_SCALAR)
		count++;
	return count;
}

bool prototype_add(struct btf *out, const struct btf *kernel, const char *name,
		   const struct event_format *format)
{
	const struct format_field *arguments;
	size_t count = format_arguments(format, &arguments);
	int types[SYSCALL_ARGS], prototype;

	if (count > SYSCALL_ARGS)
		return false;
	for (size_t i = 0; i < count; i++)
		types[i] = add_declared(out, kernel, arguments[i].type);
	prototype = btf__add_func_proto(out, 0);
	for (size_t i = 0; i < count; i++)
		if (btf__add_func_param(out, arguments[i].name, types[i]))
			return false;
	return btf__add_func(out, name, BTF_FUNC_GLOBAL, prototype) > 0;
}
