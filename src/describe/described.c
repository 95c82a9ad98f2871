#include "describe/described.h"

#include <fnmatch.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/table.h"
#include "describe/btf.h"
#include "plan.h"

#define STRUCT_SIZE_MAX 4096
#define QUALIFIERS_MAX 32
/* A pointer, the change behind it, and the struct that changes. */
#define TYPES_PER_ARGUMENT 3

struct kernel_type {
	const struct btf *btf;
	u32 id;
};

/* What an argument's type is made of. */
struct argument {
	struct type types[TYPES_PER_ARGUMENT];
	struct kernel_type target;
};

struct described_call {
	struct row row;
	struct argument arguments[SYSCALL_ARGS];
};

struct described {
	struct btf *btf;
	struct described_call *calls[PLAN_FOR_ARM_PRIVATE];
};

/* What a declaration says. Past the last parameter, the name is empty and the type void. */
struct parameter {
	const char *name;
	/* The outermost typedef, or "". */
	const char *alias;
	const struct btf_type *type;
	bool is_const;
};

static const struct type *const result = LONG, *const address = ADDRESS, *const opaque = HEX(WORD);
static const struct type *const fd = FD, *const directory_fd = DIRECTORY_FD, *const path = PATH;
static const struct type *const string = IN(STRING(PATH_SIZE_MAX));

static struct parameter resolve(const struct btf *btf, const char *name, u32 id)
{
	struct parameter parameter = { name, "", btf_bare_type(btf, id), false };

	for (int i = 0; i < QUALIFIERS_MAX; i++) {
		const struct btf_type *type = btf__type_by_id(btf, id);

		if (btf_is_typedef(type) && !*parameter.alias)
			parameter.alias = btf__name_by_offset(btf, type->name_off);
		else if (!btf_is_mod(type) && !btf_is_typedef(type))
			break;
		parameter.is_const |= btf_is_const(type);
		id = type->type;
	}
	return parameter;
}

static struct parameter parameter_at(const struct btf *btf, const struct btf_type *prototype, int i)
{
	const struct btf_param *parameter = btf_params(prototype) + i;

	if (i >= (int)btf_vlen(prototype))
		return resolve(btf, "", 0);
	return resolve(btf, btf__name_by_offset(btf, parameter->name_off), parameter->type);
}

static bool is_named(const struct parameter *parameter, const char *patterns)
{
	return !fnmatch(patterns, parameter->name, FNM_EXTMATCH);
}

static void decode_kernel_type(struct decoder *decoder, const struct type *type,
			       const struct place *place)
{
	const struct kernel_type *target = type->context;

	decode_btf(decoder, target->btf, target->id, place, NULL, NULL);
}

static const struct type *number_type(struct argument *argument, const struct parameter *parameter,
				      const struct parameter *next)
{
	u32 size = parameter->type->size;
	struct type *type = argument->types;

	if (size != 1 && size != 2 && size != 4 && size != 8)
		return opaque;
	if (is_named(parameter, "@(*dfd|*dirfd)") && btf_is_ptr(next->type) &&
	    !is_named(parameter, "*pidfd"))
		return directory_fd;
	if (is_named(parameter, "@(*fd|fd_*|fdin|fdout|fildes|mqdes)") &&
	    !is_named(parameter, "max_*"))
		return fd;
	if (btf_is_any_enum(parameter->type))
		*type = *CUSTOM(decode_kernel_type, .max = size);
	else if (!strcmp(parameter->alias, "umode_t"))
		*type = *OCTAL(size);
	else if (btf_int_encoding(parameter->type) & BTF_INT_SIGNED)
		*type = *SIGNED(size);
	else
		*type = *UNSIGNED(size);
	type->context = &argument->target;
	return type;
}

/* Nothing says whether the kernel reads or writes a struct that is not const, so both are shown. */
static const struct type *struct_pointer(struct argument *argument, const struct parameter *target,
					 const struct parameter *next)
{
	struct type *pointer = argument->types, *change = pointer + 1, *content = pointer + 2;
	u32 size = target->type->size;

	if (!size || size > STRUCT_SIZE_MAX)
		return address;
	*content = *CUSTOM(decode_kernel_type, .max = size);
	content->context = &argument->target;
	if (btf_is_int(next->type) && is_named(next, "@(size|usize|*_size)"))
		content->length.of = next->name;
	*change = *PERHAPS_CHANGED(content);
	*pointer = target->is_const ? *IN(content) : *INOUT(change);
	return pointer;
}

static const struct type *pointer_type(struct argument *argument, const struct parameter *parameter,
				       const struct parameter *next)
{
	const struct btf *btf = argument->target.btf;
	struct parameter target = resolve(btf, "", parameter->type->type);
	bool is_char = btf_is_int(target.type) && target.type->size == 1;

	argument->target.id = parameter->type->type;
	if (btf_is_composite(target.type))
		return struct_pointer(argument, &target, next);
	if (!target.is_const || (!is_char && !btf_is_void(target.type)))
		return address;
	if (btf_is_int(next->type) && !strcmp(next->alias, "size_t")) {
		argument->types[1] = *BYTES(.of = next->name);
		argument->types[0] = *IN(&argument->types[1]);
		return argument->types;
	}
	if (!is_char)
		return address;
	return is_named(parameter, "*@(path|file)*") ? path : string;
}

static bool fill_row(struct described_call *call, const struct btf *btf,
		     const struct btf_type *prototype)
{
	if (!btf_is_func_proto(prototype) || btf_vlen(prototype) > SYSCALL_ARGS)
		return false;
	for (unsigned int i = 0; i < btf_vlen(prototype); i++) {
		struct parameter parameter = parameter_at(btf, prototype, i);
		struct parameter next = parameter_at(btf, prototype, i + 1);
		struct argument *argument = &call->arguments[i];
		const struct type *type = opaque;

		/* Lengths are looked up by name. */
		if (!is_identifier(parameter.name) || !strcmp(parameter.name, "ret") ||
		    field_index(call->row.args, parameter.name) >= 0)
			return false;
		argument->target = (struct kernel_type){ btf, btf_params(prototype)[i].type };
		if (btf_is_ptr(parameter.type))
			type = pointer_type(argument, &parameter, &next);
		else if (btf_is_int(parameter.type) || btf_is_any_enum(parameter.type))
			type = number_type(argument, &parameter, &next);
		call->row.args[i] = (struct field){ parameter.name, type };
	}
	return true;
}

static struct view name_key(const char *name)
{
	return (struct view){ (const u8 *)name, strlen(name) };
}

/* Gives each function's id by its name. libbpf would search all types for each call. */
static struct table index_functions(const struct btf *btf, const struct btf_type *numbers)
{
	struct table functions = { .value_size = sizeof(u32) };

	for (unsigned int i = 0; i < btf_vlen(numbers); i++)
		table_get(&functions,
			  name_key(btf__name_by_offset(btf, btf_enum(numbers)[i].name_off)));
	for (u32 id = 1; id < btf__type_cnt(btf); id++) {
		const struct btf_type *type = btf__type_by_id(btf, id);
		u32 *function =
			table_find(&functions, name_key(btf__name_by_offset(btf, type->name_off)));

		if (function && !*function && btf_is_func(type))
			*function = id;
	}
	return functions;
}

static void add_call(struct described *described, const struct table *functions, const char *name,
		     u32 number)
{
	const struct btf *btf = described->btf;
	u32 function = *(const u32 *)table_find(functions, name_key(name));
	struct described_call *call;

	if (number >= ARRAY_SIZE(described->calls) || described->calls[number] ||
	    !is_identifier(name) || !function)
		return;
	call = must_calloc(1, sizeof(*call));
	call->row = (struct row){ .name = name, .abis = ON_ALL, .result = result };
	if (fill_row(call, btf, btf__type_by_id(btf, btf__type_by_id(btf, function)->type)))
		described->calls[number] = call;
	else
		free(call);
}

struct described *described_parse(struct view bytes)
{
	struct btf *btf = btf_parse_untrusted(bytes);
	s32 id = btf ? btf__find_by_name_kind(btf, DESCRIBED_NUMBERS, BTF_KIND_ENUM) : -1;
	const struct btf_type *numbers = id > 0 ? btf__type_by_id(btf, id) : NULL;
	struct described *described;
	struct table functions;

	if (!numbers || btf_vlen(numbers) > PLAN_FOR_ARM_PRIVATE) {
		btf__free(btf);
		return NULL;
	}
	described = must_calloc(1, sizeof(*described));
	described->btf = btf;
	functions = index_functions(btf, numbers);
	for (unsigned int i = 0; i < btf_vlen(numbers); i++)
		add_call(described, &functions,
			 btf__name_by_offset(btf, btf_enum(numbers)[i].name_off),
			 btf_enum(numbers)[i].val);
	table_clear(&functions);
	return described;
}

void described_free(struct described *described)
{
	if (!described)
		return;
	for (size_t i = 0; i < ARRAY_SIZE(described->calls); i++)
		free(described->calls[i]);
	btf__free(described->btf);
	free(described);
}

const struct row *described_row(const struct described *described, s32 number)
{
	if (!described || (u32)number >= ARRAY_SIZE(described->calls) || !described->calls[number])
		return NULL;
	return &described->calls[number]->row;
}
