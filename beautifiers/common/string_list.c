#include "common/string_list.h"

struct view emit_first_string(struct decoder *decoder, struct view bytes)
{
	size_t length = bytes.size ? strnlen((const char *)bytes.data, bytes.size) : 0;

	emit_string(decoder, view_slice(bytes, 0, length), length == bytes.size ? MARK_CUT : 0);
	return view_slice(bytes, length + 1, SIZE_MAX);
}

void emit_string_list(struct decoder *decoder, struct view bytes, u64 count)
{
	u64 shown = 0;

	emit_open(decoder, VALUE_ARRAY);
	for (; shown < count && shown < ARRAY_MAX && bytes.size; shown++)
		bytes = emit_first_string(decoder, bytes);
	if (shown < count)
		emit_mark(decoder, MARK_CUT);
	emit_close(decoder);
}
