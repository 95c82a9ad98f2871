#include "perfetto/proto.h"

#include <endian.h>

#include "base/memory.h"
#include "output/escape.h"

void proto_grow(struct proto *proto, size_t size)
{
	proto->capacity = 2 * (proto->size + size);
	proto->bytes = must_reallocarray(proto->bytes, proto->capacity, 1);
}

void proto_append(struct proto *proto, struct view bytes)
{
	if (bytes.size)
		memcpy(proto_reserve(proto, bytes.size), bytes.data, bytes.size);
	proto->size += bytes.size;
}

void proto_close_long(struct proto *proto, size_t start)
{
	u8 length[VARINT_MAX];
	size_t size = proto->size - start, more = put_varint(length, size) - length - 1;

	proto_reserve(proto, more);
	memmove(proto->bytes + start + more, proto->bytes + start, size);
	memcpy(proto->bytes + start - 1, length, more + 1);
	proto->size += more;
}

void proto_double(struct proto *proto, u32 field, double number)
{
	u8 *at = put_varint(proto_reserve(proto, 2 * VARINT_MAX), field << 3 | WIRE_FIXED64);
	u64 bits;

	memcpy(&bits, &number, sizeof(bits));
	bits = htole64(bits);
	proto->size = (u8 *)mempcpy(at, &bits, sizeof(bits)) - proto->bytes;
}

void proto_append_text(struct proto *proto, struct view text)
{
	char *at = (char *)proto_reserve(proto, ESCAPED_SIZE(text.size));

	proto->size += put_escaped(at, text) - at;
}

void proto_text(struct proto *proto, u32 field, struct view text)
{
	size_t start = proto_open(proto, field);

	proto_append_text(proto, text);
	proto_close(proto, start);
}
