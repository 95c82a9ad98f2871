#include "ioctl/codes.h"

#include "decoder.h"

const struct named_code *code_find(const struct codes *codes, u64 value)
{
	for (; codes; codes = codes->more)
		for (size_t i = 0; i < codes->count; i++)
			if (codes->list[i].value == value)
				return &codes->list[i];
	return NULL;
}

void emit_code(struct decoder *decoder, const struct codes *codes, u64 value)
{
	const struct named_code *code = code_find(codes, value);

	if (code)
		emit_constant(decoder, &(struct name)NAME_ENTRY(code->name, code->prefix_length, 0,
								NULL, value));
	else
		emit_enum(decoder, &codes->unknown, value);
}

void show_code(struct decoder *decoder, const struct type *type, u64 number)
{
	emit_code(decoder, type->context, number);
}
