/* What netfilter's subsystems share. Their numbers are big-endian. */
#ifndef AUGTRACE_BEAUTIFIERS_NETFILTER_H
#define AUGTRACE_BEAUTIFIERS_NETFILTER_H

#include "netlink/attributes.h"

/* In a table of commands, each has the type of its attributes. */
extern const struct names nftables_commands, conntrack_commands, expectation_commands;
extern const struct names conntrack_attributes, conntrack_statuses;

extern const struct names netfilter_families, netfilter_verdicts;
extern const struct type netfilter_bits, netfilter_family, netfilter_ip_protocol;

/* What nftables' rules and objects are made of. */
extern const struct names nft_expression_attributes, nft_data_attributes, nft_verdict_attributes,
	nft_counter_attributes, nft_object_types, nft_object_contents;

#define NETFILTER_ENUM(table) INTEGER(4, show_enum, .names = &(table), .traits = TRAIT_BIG_ENDIAN)
#define NETFILTER_FLAGS(table) INTEGER(4, show_flags, .names = &(table), .traits = TRAIT_BIG_ENDIAN)

#endif
