#include "decode/tracepoint.h"

void formats_describe(UNUSED struct decoder *decoder, UNUSED struct view format)
{
}

void formats_free(UNUSED struct formats *formats)
{
}

void decode_tracepoint(struct decoder *decoder, UNUSED struct view data)
{
	decoder->event.name = "unknown";
	emit_open(decoder, VALUE_STRUCT);
	emit_close(decoder);
}
