/* Device numbers. */
#include "base/digits.h"
#include "decoder.h"
#include "files/stat.h"

#define DEVICE_TEXT_SIZE 64

/* From the lowest bit: 8 bits of the minor, 12 of the major, 24 more of the minor, the rest. */
void show_device(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	char *text = decoder_scratch(decoder, DEVICE_TEXT_SIZE), *at;

	at = put_unsigned(text, (number >> 8 & 0xfff) | (number >> 32 & 0xfffff000));
	*at++ = ':';
	at = put_unsigned(at, (number & 0xff) | (number >> 12 & 0xffffff00));
	*at = '\0';
	emit_word(decoder, text);
}
