/* Protobuf's wire format, written into a buffer that grows. */
#ifndef AUGTRACE_PERFETTO_PROTO_H
#define AUGTRACE_PERFETTO_PROTO_H

#include <string.h>

#include "base/varint.h"
#include "view.h"

struct proto {
	u8 *bytes;
	size_t size, capacity;
};

enum wire_type { WIRE_VARINT = 0, WIRE_FIXED64 = 1, WIRE_DELIMITED = 2 };

void proto_grow(struct proto *proto, size_t size);
void proto_append(struct proto *proto, struct view bytes);

static inline u8 *proto_reserve(struct proto *proto, size_t size)
{
	if (proto->capacity - proto->size < size)
		proto_grow(proto, size);
	return proto->bytes + proto->size;
}

/* A signed number is passed sign-extended. */
static inline void proto_number(struct proto *proto, u32 field, u64 number)
{
	u8 *at = put_varint(proto_reserve(proto, 2 * VARINT_MAX), field << 3 | WIRE_VARINT);

	proto->size = put_varint(at, number) - proto->bytes;
}

/* Opens a message or a string, and returns what proto_close() takes. */
static inline size_t proto_open(struct proto *proto, u32 field)
{
	u8 *at = put_varint(proto_reserve(proto, VARINT_MAX + 1), field << 3 | WIRE_DELIMITED);

	return proto->size = at + 1 - proto->bytes;
}

void proto_close_long(struct proto *proto, size_t start);

/* Most lengths fit the one byte that was left for them. */
static inline void proto_close(struct proto *proto, size_t start)
{
	if (proto->size - start < 0x80)
		proto->bytes[start - 1] = (u8)(proto->size - start);
	else
		proto_close_long(proto, start);
}

void proto_double(struct proto *proto, u32 field, double number);

/* These escape the text as in C: Perfetto keeps bytes that are not UTF-8, and stops at a NUL. */
void proto_append_text(struct proto *proto, struct view text);
void proto_text(struct proto *proto, u32 field, struct view text);

#endif
