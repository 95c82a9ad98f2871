/* The addresses of hosts and interfaces. */
#ifndef AUGTRACE_BEAUTIFIERS_NETWORK_ADDRESS_H
#define AUGTRACE_BEAUTIFIERS_NETWORK_ADDRESS_H

#include "decoder.h"

extern const struct type in_addr_type, in6_addr_type;

/* strace spells such a member as a call that fills it. Its entry in a list is "$member". */
#define IN6_MEMBER(name) WITH_IDIOM(IDIOM(.write = write_in6_addr, .text = name), &in6_addr_type)

void write_in6_addr(struct strace_writer *writer, const struct value *address);

/* For a big-endian number of 2 or 4 bytes: htons(80), or the bytes if -X asks for those. */
extern const struct idiom network_order;

#define NETWORK_PORT INTEGER(2, show_decimal, .traits = TRAIT_BIG_ENDIAN, .idiom = &network_order)

#define HARDWARE_ADDRESS_MAX 32

/* As in 02:42:ac:11:00:02. */
void emit_hardware_address(struct decoder *decoder, struct view address);

/* It has all of its `size` bytes, or as many as the member `length` says. */
#define HARDWARE_ADDRESS_OF(size, length_member) \
	TYPE(.kind = TYPE_CUSTOM, .decode = decode_link_layer_address, .length.max = (size), \
	     .context = (length_member))

void decode_link_layer_address(struct decoder *decoder, const struct type *type,
			       const struct place *place);

#endif
