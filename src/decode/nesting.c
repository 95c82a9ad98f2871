#include "nesting.h"

#include "decode/state.h"

void decode_after_header(struct decoder *decoder, const struct type *header,
			 const struct place *header_place, const struct type *type,
			 const struct place *place)
{
	u32 offsets[FIELDS_MAX], sizes[FIELDS_MAX];
	struct place places[FIELDS_MAX];
	struct scope scope;

	header = type_on(header, decoder->abi);
	struct_layout(header, decoder->abi, offsets, sizes);
	for (size_t i = 0; header->fields[i].type; i++)
		places[i] = place_slice(header_place, offsets[i], sizes[i]);
	scope = (struct scope){ header->fields, places, decoder->scope };
	decoder->scope = &scope;
	decode_type(decoder, type, place);
	decoder->scope = scope.outer;
}

bool emit_is_dropped(const struct decoder *decoder)
{
	return decoder->dropped_depth;
}
