/* The kinds of link, and of the frames that they carry. */
#ifndef AUGTRACE_BEAUTIFIERS_ETHERNET_H
#define AUGTRACE_BEAUTIFIERS_ETHERNET_H

#include "types.h"

extern const struct names ethernet_protocols, hardware_types;

#define ETHERNET_PROTOCOL \
	INTEGER(2, show_enum, .names = &ethernet_protocols, .traits = TRAIT_BIG_ENDIAN, \
		.noun = "enum", .idiom = IDIOM(.text = "htons($)"))

#endif
