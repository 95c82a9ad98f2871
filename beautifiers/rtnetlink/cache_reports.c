/* What the kernel tells a multicast router of a packet that it has no route for. */
#include "rtnetlink/rtnetlink.h"

/* Constants from: linux/rtnetlink.h linux/mroute.h linux/mroute6.h */
#include "constants/cache_reports.h"

static const struct names ipv4_reasons =
	NAMES(NAME(IGMPMSG_, NOCACHE), NAME(IGMPMSG_, WRONGVIF), NAME(IGMPMSG_, WHOLEPKT),
	      NAME(IGMPMSG_, WRVIFWHOLE));
static const struct names ipv4_report =
	NAMES(NAME(IPMRA_CREPORT_, UNSPEC),
	      NAME_WITH(IPMRA_CREPORT_, MSGTYPE, AT_MOST_BYTES(8, ENUM_OF_WIDTH(1, ipv4_reasons))),
	      NAME_WITH(IPMRA_CREPORT_, VIF_ID, &nla_u32),
	      NAME_WITH(IPMRA_CREPORT_, SRC_ADDR, &nla_in_addr),
	      NAME_WITH(IPMRA_CREPORT_, DST_ADDR, &nla_in_addr), NAME(IPMRA_CREPORT_, PKT),
	      NAME_WITH(IPMRA_CREPORT_, TABLE, &nla_u32));
static const struct names ipv6_reasons =
	NAMES(NAME(MRT6MSG_, NOCACHE), NAME(MRT6MSG_, WRONGMIF), NAME(MRT6MSG_, WHOLEPKT));
static const struct names ipv6_report =
	NAMES(NAME(IP6MRA_CREPORT_, UNSPEC),
	      NAME_WITH(IP6MRA_CREPORT_, MSGTYPE, AT_MOST_BYTES(8, ENUM_OF_WIDTH(1, ipv6_reasons))),
	      NAME_WITH(IP6MRA_CREPORT_, MIF_ID, &nla_u32),
	      NAME_WITH(IP6MRA_CREPORT_, SRC_ADDR, &nla_in6_addr),
	      NAME_WITH(IP6MRA_CREPORT_, DST_ADDR, &nla_in6_addr), NAME(IP6MRA_CREPORT_, PKT));
static const struct names reports = NAMES(CASE(K_RTNL_FAMILY_IPMR, ATTRIBUTES(ipv4_report)),
					  CASE(K_RTNL_FAMILY_IP6MR, ATTRIBUTES(ipv6_report)));
static const struct type report_header =
	STRUCT_OF({ "rtgen_family", ENUM_OF_WIDTH(1, routing_families) });
const struct type cache_report_body =
	MESSAGE_BODY(&report_header, SWITCH("rtgen_family", reports, &nla_bytes));
