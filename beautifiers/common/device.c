/* Device numbers. */
#include "digits.h"
#include "decoder.h"
#include "files/stat.h"

#define DEVICE_TEXT_SIZE 64

/* From the lowest bit: 8 bits of the minor, 12 of the major, 24 more of the minor, the rest. */
static u32 major_of(u64 device)
{
	return (device >> 8 & 0xfff) | (device >> 32 & 0xfffff000);
}

static u32 minor_of(u64 device)
{
	return (device & 0xff) | (device >> 12 & 0xffffff00);
}

static void write_makedev(struct strace_writer *writer, const struct value *device)
{
	strace_printf(writer, "makedev(%#x, %#x)", major_of(device->number),
		      minor_of(device->number));
}

static void write_device(struct strace_writer *writer, const struct value *device)
{
	strace_constant(writer, device, "$:x", write_makedev);
}

const struct idiom device_idiom = { .write = write_device };

void show_device(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	char *text = decoder_scratch(decoder, DEVICE_TEXT_SIZE), *at;

	at = put_unsigned(text, major_of(number));
	*at++ = ':';
	at = put_unsigned(at, minor_of(number));
	*at = '\0';
	emit_word(decoder, text);
}
