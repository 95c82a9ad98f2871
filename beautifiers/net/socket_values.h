/* The values that both socket options and control messages carry. */
#ifndef AUGTRACE_BEAUTIFIERS_SOCKET_VALUES_H
#define AUGTRACE_BEAUTIFIERS_SOCKET_VALUES_H

#include "decoder.h"

extern const struct type ucred_type, in_pktinfo_type, in6_pktinfo_type, ip6_mtuinfo_type,
	timeval64_type, sockaddr_in_type, sockaddr_in6_type;
extern const struct names timestamping_flags;

/* In strace's text, the bytes of a value that it makes nothing of, cut at -s or whole. */
void emit_escapes(struct decoder *decoder, struct view bytes, bool is_whole);

/*
 * For a value that comes with its own length. An ARRAY() or CHARS() without one takes all the
 * bytes, and a struct shows the members that fit. Returns false, and emits nothing, if not even one
 * does.
 */
bool decode_socket_value(struct decoder *decoder, const struct type *type,
			 const struct place *place);

#endif
