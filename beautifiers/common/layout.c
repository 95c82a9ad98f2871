/* How each ABI lays types out in memory and in registers. */
#include <string.h>

#include "row.h"

static u32 round_up(u32 size, u32 alignment)
{
	return (size + alignment - 1) & ~(alignment - 1);
}

static struct layout widest(struct layout a, struct layout b)
{
	return (struct layout){ a.size > b.size ? a.size : b.size,
				a.alignment > b.alignment ? a.alignment : b.alignment };
}

static inline struct layout number_layout(const struct type *type, enum abi abi)
{
	u32 width = type_width(type, abi);

	return (struct layout){ width, abi == ABI_I386 && width > 4 ? 4 : width };
}

static struct layout union_layout(const struct type *type, enum abi abi)
{
	struct layout layout = type_layout(type->target, abi);

	for (const struct names *names = type->names; names; names = names->more)
		for (size_t i = 0; i < names->count; i++)
			if (names->list[i].type)
				layout = widest(layout, type_layout(names->list[i].type, abi));
	layout.size = round_up(layout.size, layout.alignment);
	return layout;
}

struct layout struct_layout(const struct type *type, enum abi abi, u32 *offsets, u32 *sizes)
{
	struct layout whole = { 0, 1 };

	/* An explicit alignment is that of the struct's 8-byte members too. */
	for (size_t i = 0; type->fields[i].type; i++) {
		const struct type *member = type->fields[i].type;
		struct layout field = member->kind == TYPE_INTEGER ? number_layout(member, abi) :
								     type_layout(member, abi);

		if (type->traits & TRAIT_PACKED)
			field.alignment = 1;
		else if (type->width && field.size == 8 && field.alignment == 4 &&
			 type_on(member, abi)->width == 8)
			field.alignment = 8;
		whole.size = round_up(whole.size, field.alignment);
		if (offsets) {
			offsets[i] = whole.size;
			sizes[i] = field.size;
		}
		whole.size += field.size;
		whole = widest(whole, field);
	}
	if (type->width)
		whole.alignment = type_width(type, abi);
	whole.size = round_up(whole.size, whole.alignment);
	return whole;
}

struct layout type_layout(const struct type *type, enum abi abi)
{
	struct layout layout;

	type = type_on(type, abi);
	switch (type->kind) {
	case TYPE_INTEGER:
	case TYPE_POINTER:
		return number_layout(type, abi);
	case TYPE_STRUCT:
		return struct_layout(type, abi, NULL, NULL);
	case TYPE_SWITCH:
		return union_layout(type, abi);
	case TYPE_ARRAY:
		layout = type_layout(type->target, abi);
		layout.size *= type->length.max;
		return layout;
	case TYPE_BYTES:
	case TYPE_STRING:
	case TYPE_CHARS:
	case TYPE_CUSTOM:
		return (struct layout){ type->length.max, type->width ? type_width(type, abi) : 1 };
	case TYPE_TRAILING:
		return (struct layout){ 0, type_layout(type->target, abi).alignment };
	default:
		return type_layout(type->target, abi);
	}
}

struct extent type_extent(const struct type *type, enum abi abi, u32 string_limit)
{
	u32 most = type->length.max;

	switch (type->kind) {
	case TYPE_ARRAY:
		return (struct extent){ type_layout(type->target, abi).size,
					most ? most : ARRAY_MAX };
	case TYPE_BYTES:
		return (struct extent){ 1, most && most < string_limit ? most : string_limit };
	case TYPE_STRING:
	case TYPE_CHARS:
	case TYPE_CUSTOM:
		return (struct extent){ 1, most };
	case TYPE_LIMITED:
		if (type->traits & TRAIT_EXTENSIBLE)
			return (struct extent){ 1, EXTENSIBLE_SIZE_MAX };
		return (struct extent){ 1, type_layout(type->target, abi).size };
	case TYPE_AFTER:
	case TYPE_CHANGED:
		return type_extent(type_on(type->target, abi), abi, string_limit);
	default:
		return (struct extent){ type_layout(type, abi).size, 1 };
	}
}

int field_index(const struct field *fields, const char *name)
{
	/* The compiler usually gives equal literals one address, which spares the comparisons. */
	for (int i = 0; fields[i].type; i++)
		if (fields[i].name == name)
			return i;
	for (int i = 0; fields[i].type; i++)
		if (fields[i].name && !strcmp(fields[i].name, name))
			return i;
	return -1;
}

int row_registers(const struct row *row, enum abi abi, struct argument_registers *registers)
{
	u8 next = 0;
	int count;

	for (count = 0; row->args[count].type; count++) {
		const struct type *type = type_on(row->args[count].type, abi);
		bool pair = abi_word_size(abi) == 4 && type->kind == TYPE_INTEGER &&
			    type->width == 8 && !row->has_wide_registers;

		/* ARM starts a pair in an even register. */
		if (pair && abi == ABI_ARM)
			next += next % 2;
		registers[count].low = next++ % SYSCALL_ARGS;
		registers[count].high = pair ? next++ % SYSCALL_ARGS : registers[count].low;
	}
	return count;
}

const struct subcall *row_subcall(const struct row *row, u64 selector)
{
	for (const struct subcall *subcall = row->subcalls; subcall && subcall->name; subcall++)
		if ((selector & subcall->mask) == subcall->selector)
			return subcall;
	return NULL;
}

const struct name *names_find(const struct names *names, enum abi abi, uint64_t value,
			      uint64_t mask)
{
	for (; names; names = names->more)
		for (const struct name *name = names->list;
		     name && name < names->list + names->count; name++)
			if (!((name->value[abi] ^ value) & mask) && name->value[abi] != ABSENT)
				return name;
	return NULL;
}
