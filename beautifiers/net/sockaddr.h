/* Socket addresses. */
#ifndef AUGTRACE_BEAUTIFIERS_SOCKADDR_H
#define AUGTRACE_BEAUTIFIERS_SOCKADDR_H

#include "common/spellings.h"
#include "decoder.h"

extern const struct names address_families;

/* An address of any family, in the room of a sockaddr_storage. */
extern const struct type sockaddr_type;

/* The same, for bind(): the only call in which an address can hold an fd. */
extern const struct type bound_sockaddr_type;

void decode_sockaddr(struct decoder *decoder, const struct type *type, const struct place *place);

#define SOCKADDR(length) LIMITED(&sockaddr_type, .of = length)

/* Points to one. strace does not follow that if the length is negative. */
#define GIVEN_SOCKADDR(type, size) \
	IN_STRACE(IN(LIMITED(type, .of = size)), \
		  IF_ANY(size, 1U << 31, ADDRESS, IN(LIMITED(type, .of = size))))

/* Points to the room that the argument `address` has, and then to the length of what is there. */
#define SOCKADDR_LENGTH(address) \
	IN_STRACE(INOUT(CHANGED_IF(address, INT)), \
		  TYPE(.kind = TYPE_CUSTOM, .target = INOUT(CHANGED_IF(address, INT)), \
		       .context = address, .plan = plan_target, .decode = decode_sockaddr_length))

void decode_sockaddr_length(struct decoder *decoder, const struct type *type,
			    const struct place *place);

#endif
