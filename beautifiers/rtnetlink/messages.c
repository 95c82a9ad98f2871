/* The types of NETLINK_ROUTE's messages, and the bodies that are too small for a file. */
#include "netlink/protocols.h"
#include "rtnetlink/rtnetlink.h"

/* Constants from: linux/rtnetlink.h linux/net_namespace.h linux/dcbnl.h */
#include "constants/messages.h"

const struct names routing_families =
	NAMES_THEN(&address_families, NAME(RTNL_FAMILY_, IPMR), NAME(RTNL_FAMILY_, IP6MR));

static const struct type bare_family = STRUCT_OF({ "family", FAMILY });

static void decode_family_and_bytes(struct decoder *decoder, UNUSED const struct type *type,
				    const struct place *place)
{
	struct place rest = place_slice(place, 1, SIZE_MAX);

	emit_open(decoder, VALUE_STRUCT);
	decode_members(decoder, &bare_family, place);
	if (rest.bytes.size) {
		emit_label(decoder, "data");
		decode_type(decoder, &nla_bytes, &rest);
	}
	if (place->cut)
		emit_mark(decoder, MARK_CUT);
	emit_close(decoder);
}

const struct type family_and_bytes = { .kind = TYPE_CUSTOM, .decode = decode_family_and_bytes };

static const struct type rtgenmsg = KERNEL_STRUCT("rtgenmsg", { "rtgen_family", FAMILY });
static const struct names namespace_attributes = NAMES(
	NAME(NETNSA_, NONE), NAME_WITH(NETNSA_, NSID, &nla_s32), NAME_WITH(NETNSA_, PID, &nla_u32),
	NAME_WITH(NETNSA_, FD, &nla_s32), NAME_WITH(NETNSA_, TARGET_NSID, &nla_s32),
	NAME_WITH(NETNSA_, CURRENT_NSID, &nla_s32));
static const struct type namespace_body = MESSAGE_BODY(&rtgenmsg, ATTRIBUTES(namespace_attributes));

static const struct names dcb_commands =
	NAMES(NAME(DCB_CMD_, UNDEFINED), NAME(DCB_CMD_, GSTATE), NAME(DCB_CMD_, SSTATE),
	      NAME(DCB_CMD_, PGTX_GCFG), NAME(DCB_CMD_, PGTX_SCFG), NAME(DCB_CMD_, PGRX_GCFG),
	      NAME(DCB_CMD_, PGRX_SCFG), NAME(DCB_CMD_, PFC_GCFG), NAME(DCB_CMD_, PFC_SCFG),
	      NAME(DCB_CMD_, SET_ALL), NAME(DCB_CMD_, GPERM_HWADDR), NAME(DCB_CMD_, GCAP),
	      NAME(DCB_CMD_, GNUMTCS), NAME(DCB_CMD_, SNUMTCS), NAME(DCB_CMD_, PFC_GSTATE),
	      NAME(DCB_CMD_, PFC_SSTATE), NAME(DCB_CMD_, BCN_GCFG), NAME(DCB_CMD_, BCN_SCFG),
	      NAME(DCB_CMD_, GAPP), NAME(DCB_CMD_, SAPP), NAME(DCB_CMD_, IEEE_SET),
	      NAME(DCB_CMD_, IEEE_GET), NAME(DCB_CMD_, GDCBX), NAME(DCB_CMD_, SDCBX),
	      NAME(DCB_CMD_, GFEATCFG), NAME(DCB_CMD_, SFEATCFG), NAME(DCB_CMD_, CEE_GET),
	      NAME(DCB_CMD_, IEEE_DEL));
static const struct names dcb_attributes = NAMES(
	NAME(DCB_ATTR_, UNDEFINED), NAME_WITH(DCB_ATTR_, IFNAME, BEYOND_STRACE(&nla_string)),
	NAME_WITH(DCB_ATTR_, STATE, BEYOND_STRACE(&nla_u8)),
	NAME_WITH(DCB_ATTR_, PFC_STATE, BEYOND_STRACE(&nla_u8)), NAME(DCB_ATTR_, PFC_CFG),
	NAME_WITH(DCB_ATTR_, NUM_TC, BEYOND_STRACE(&nla_u8)), NAME(DCB_ATTR_, PG_CFG),
	NAME_WITH(DCB_ATTR_, SET_ALL, BEYOND_STRACE(&nla_u8)),
	NAME_WITH(DCB_ATTR_, PERM_HWADDR, BEYOND_STRACE(&nla_hardware_address)),
	NAME(DCB_ATTR_, CAP), NAME(DCB_ATTR_, NUMTCS), NAME(DCB_ATTR_, BCN), NAME(DCB_ATTR_, APP),
	NAME(DCB_ATTR_, IEEE), NAME_WITH(DCB_ATTR_, DCBX, BEYOND_STRACE(&nla_x8)),
	NAME(DCB_ATTR_, FEATCFG), NAME(DCB_ATTR_, CEE));
static const struct type dcbmsg = KERNEL_STRUCT(
	"dcbmsg", { "dcb_family", FAMILY }, { "cmd", ENUM_OF_WIDTH(1, dcb_commands) }, PADDING(2));
static const struct type dcb_body = MESSAGE_BODY(&dcbmsg, ATTRIBUTES(dcb_attributes));

#define NEW_DEL_GET(object, body) \
	NAME_WITH(RTM_, NEW##object, body), NAME_WITH(RTM_, DEL##object, body), \
		NAME_WITH(RTM_, GET##object, body)

static const struct names message_types = NAMES_THEN(
	&netlink_control_types, NEW_DEL_GET(LINK, &link_body), NAME_WITH(RTM_, SETLINK, &link_body),
	NEW_DEL_GET(ADDR, &address_body), NEW_DEL_GET(ROUTE, &route_body),
	NAME_WITH(RTM_, NEWNEIGH, &neighbour_body), NAME_WITH(RTM_, DELNEIGH, &neighbour_body),
	NAME_WITH(RTM_, GETNEIGH, &neighbour_request_body), NEW_DEL_GET(RULE, &rule_body),
	NEW_DEL_GET(QDISC, &queue_body), NEW_DEL_GET(TCLASS, &queue_body),
	NEW_DEL_GET(TFILTER, &filter_body), NEW_DEL_GET(ACTION, &action_body),
	NAME_WITH(RTM_, NEWPREFIX, &prefix_body), NEW_DEL_GET(MULTICAST, &address_body),
	NEW_DEL_GET(ANYCAST, &address_body), NAME_WITH(RTM_, NEWNEIGHTBL, &neighbour_table_body),
	NAME_WITH(RTM_, GETNEIGHTBL, &neighbour_table_body),
	NAME_WITH(RTM_, SETNEIGHTBL, &neighbour_table_body),
	NAME_WITH(RTM_, NEWNDUSEROPT, &router_option_body),
	NEW_DEL_GET(ADDRLABEL, &address_label_body), NAME_WITH(RTM_, GETDCB, &dcb_body),
	NAME_WITH(RTM_, SETDCB, &dcb_body), NEW_DEL_GET(NETCONF, &netconf_body),
	NAME_WITH(RTM_, NEWMDB, &multicast_database_body),
	NAME_WITH(RTM_, DELMDB, &multicast_database_body),
	NAME_WITH(RTM_, GETMDB, &multicast_database_body), NEW_DEL_GET(NSID, &namespace_body),
	NAME_WITH(RTM_, NEWSTATS, &link_statistics_body),
	NAME_WITH(RTM_, GETSTATS, &statistics_request_body),
	NAME_WITH(RTM_, NEWCACHEREPORT, &cache_report_body), NEW_DEL_GET(CHAIN, &filter_body),
	NEW_DEL_GET(NEXTHOP, &next_hop_body),
	NEW_DEL_GET(LINKPROP, IN_STRACE(&link_body, &family_and_bytes)),
	NEW_DEL_GET(VLAN, &vlan_body),
	NEW_DEL_GET(NEXTHOPBUCKET, IN_STRACE(&next_hop_body, &family_and_bytes)));
static const struct names all_message_types = NAMES_THEN(
	&message_types,
	NAME_WITH(RTM_, SETSTATS, IN_STRACE(&statistics_request_body, &family_and_bytes)),
	NEW_DEL_GET(TUNNEL, &tunnel_body));

static void show_message_type(struct decoder *decoder, const struct type *type, u64 number)
{
	emit_enum(decoder, decoder_syntax(decoder) == SYNTAX_STRACE ? &message_types : type->names,
		  number);
}

const struct type route_messages = { .kind = TYPE_INTEGER,
				     .width = 2,
				     .show = show_message_type,
				     .names = &all_message_types,
				     .other = &family_and_bytes };
