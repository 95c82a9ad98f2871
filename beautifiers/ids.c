#include "ids.h"

#include "decoder.h"

void show_user_id(struct decoder *decoder, const struct type *type, u64 number)
{
	emit_number(decoder, VALUE_SIGNED, number == width_mask(type->width) ? -1ULL : number);
}
