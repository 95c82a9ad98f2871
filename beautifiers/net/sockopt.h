/* Socket options, by level. */
#ifndef AUGTRACE_BEAUTIFIERS_SOCKOPT_H
#define AUGTRACE_BEAUTIFIERS_SOCKOPT_H

#include "types.h"

/* The type of each level is an integer that names its options; that of an option is its value's. */
extern const struct names socket_levels;

extern const struct names socket_options, ip_options, ipv6_options, tcp_options, udp_options,
	packet_options;
/* Netfilter gives a number one meaning when it is set, and another when it is read. */
extern const struct names readable_ip_options, readable_ipv6_options;
/* The other protocols' levels. */
extern const struct names rare_levels;
extern const struct type tcp_ao_add;

#define OPTIONS(table) IN_STRACE(NUMBER_OR(4, table), ENUM(table))
/* A level that our text calls `name`, as IP does the protocol. */
#define PROTOCOL_LEVEL(name, type) NAME_SPELLED_WITH("SOL_" #name, #name, K_IPPROTO_##name, type)

/* Which lengths of a value strace decodes, and what it shows for the others. */
enum option_fit {
	/* None. Four bytes are a number, and any other length is a string. */
	FITS_NEVER,
	/* Its size or more; else the address. */
	FITS_IF_WHOLE,
	/* Its size alone; else the address, or the bytes. */
	FITS_EXACTLY,
	FITS_EXACTLY_OR_BYTES,
	/* As many members as there are; without any, the bytes. */
	FITS_IN_PART,
};

struct option_spelling {
	/* For setsockopt, and for getsockopt. */
	enum option_fit given, returned;
	/* 0 for that of the type. */
	u32 size;
};

/* For the value of an option that strace decodes too: as `theirs`, unless that is NULL. */
#define SPELLED(ours, theirs, ...) \
	TYPE(.kind = TYPE_BY_SYNTAX, .target = ours, .other = theirs, \
	     .context = &(const struct option_spelling){ __VA_ARGS__ })
#define SPELLED_IF_GIVEN(type) SPELLED(type, NULL, .given = FITS_IF_WHOLE)
#define SPELLED_INT(ours) SPELLED(ours, INT, FITS_IF_WHOLE, FITS_IN_PART, 0)

/* The same as SPELLED_INT(INT). */
extern const struct type int_option;
/* A value of which nothing is known but its length. Four bytes are most likely a number. */
extern const struct type opaque_option;

#define OPAQUE(prefix, name) NAME_PREFIXED(#prefix, #name, 0, &opaque_option, K_##prefix##name)
/* The bytes that the first release showed. */
#define OPTION_BYTES TRAILING(BYTES(.of = "optlen"))

#endif
