/* What a row's types say about its syscall: its classes and its signature. */
#include <stdio.h>
#include <string.h>

#include "row.h"

static unsigned int classes_of_type(const struct type *type, enum abi abi)
{
	type = type_on(type, abi);
	if (type->kind == TYPE_POINTER)
		return type_on(type->target, abi)->traits & TRAIT_PATH ? CLASS_FILE : 0;
	return type->traits & TRAIT_FD ? CLASS_DESC : 0;
}

unsigned int syscall_classes(const struct syscall *syscall)
{
	unsigned int classes = 0;

	for (int abi = 0; abi < ABI_COUNT; abi++) {
		const struct row *row = syscall->rows[abi];

		if (!row)
			continue;
		classes |= row->classes | classes_of_type(row->result, abi);
		for (const struct field *arg = row->args; arg->type; arg++)
			classes |= classes_of_type(arg->type, abi);
	}
	return classes;
}

static const char *noun_of(const struct type *type, enum abi abi)
{
	type = type_on(type, abi);
	if (type->noun)
		return type->noun;
	switch (type->kind) {
	case TYPE_INTEGER:
		return "number";
	case TYPE_STRUCT:
	case TYPE_CUSTOM:
		return "struct";
	case TYPE_ARRAY:
		return "array";
	case TYPE_BYTES:
		return "bytes";
	case TYPE_STRING:
	case TYPE_CHARS:
		return "string";
	case TYPE_SWITCH:
		return "varies";
	default:
		return noun_of(type->target, abi);
	}
}

static const char *direction_of(const struct type *type)
{
	if (type->kind != TYPE_POINTER || type->traits == TRAIT_IN)
		return "";
	return type->traits & TRAIT_IN ? "inout " : "out ";
}

void syscall_signature(const struct syscall *syscall, enum abi abi, char *text, size_t size)
{
	const struct row *row = syscall->rows[abi];
	const char *separator = "";
	size_t length;

	snprintf(text, size, row ? "%s(" : "%s(...)", syscall->name);
	if (!row)
		return;
	for (const struct field *arg = row->args; arg->type; arg++) {
		const struct type *type = type_on(arg->type, abi);

		if (type->kind == TYPE_HIDDEN)
			continue;
		length = strlen(text);
		snprintf(text + length, size - length, "%s%s: %s%s", separator, arg->name,
			 direction_of(type), noun_of(type, abi));
		separator = ", ";
	}
	length = strlen(text);
	snprintf(text + length, size - length, ") = %s", noun_of(row->result, abi));
}
