/*
 * For the comparison with strace: every type of NETLINK_ROUTE's messages, and every attribute of
 * every list in several sizes. None has NLM_F_REQUEST, so the kernel ignores them all.
 */
#include <linux/if_bridge.h>
#include <linux/rtnetlink.h>
#include <sys/socket.h>

#include "netlink_builder.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define DEPTH_MAX 3
/* Fewer than strace abbreviates a list to. */
#define ATTRIBUTES_PER_MESSAGE 26

struct list {
	int message, header_size, family;
	/* How many types of attribute to try. */
	int count;
	/* The attributes that it is nested in. */
	int path[DEPTH_MAX];
	/* The attribute that comes before the second of those. */
	const char *kind;
	/* The size of a struct that comes first in the last of those. */
	int skipped;
};

#define LINK RTM_NEWLINK, 16, AF_UNSPEC
#define BRIDGE_LINK RTM_NEWLINK, 16, AF_BRIDGE
#define STATS RTM_NEWSTATS, 12, AF_UNSPEC
#define MDB RTM_NEWMDB, 8, AF_BRIDGE
#define QDISC RTM_NEWQDISC, 20, AF_UNSPEC
#define ACTION RTM_NEWACTION, 4, AF_UNSPEC

static const struct list lists[] = {
	{ LINK, .count = 74 },
	{ LINK, 7, .path = { IFLA_LINKINFO } },
	{ LINK, 53, { IFLA_LINKINFO, IFLA_INFO_DATA }, .kind = "bridge" },
	{ LINK,
	  9,
	  { IFLA_LINKINFO, IFLA_INFO_DATA, IFLA_BR_MCAST_QUERIER_STATE },
	  .kind = "bridge" },
	{ LINK, 11, { IFLA_LINKINFO, IFLA_INFO_DATA }, .kind = "tun" },
	{ LINK, 3, { IFLA_LINKINFO, IFLA_INFO_DATA }, .kind = "vxlan" },
	{ LINK, 5, { IFLA_LINKINFO, IFLA_INFO_XSTATS }, .kind = "can" },
	{ LINK, 3, { IFLA_LINKINFO, IFLA_INFO_SLAVE_DATA }, .kind = "bridge" },
	{ LINK, 3, .path = { IFLA_VFINFO_LIST } },
	{ LINK, 15, .path = { IFLA_VFINFO_LIST, IFLA_VF_INFO } },
	{ LINK, 10, .path = { IFLA_VFINFO_LIST, IFLA_VF_INFO, IFLA_VF_STATS } },
	{ LINK, 3, .path = { IFLA_VFINFO_LIST, IFLA_VF_INFO, IFLA_VF_VLAN_LIST } },
	{ LINK, 3, .path = { IFLA_VF_PORTS } },
	{ LINK, 9, .path = { IFLA_PORT_SELF } },
	{ LINK, 47, .path = { IFLA_AF_SPEC } },
	{ LINK, 3, .path = { IFLA_AF_SPEC, AF_INET } },
	{ LINK, 11, .path = { IFLA_AF_SPEC, AF_INET6 } },
	{ LINK, 4, .path = { IFLA_AF_SPEC, AF_MCTP } },
	{ LINK, 10, .path = { IFLA_XDP } },
	{ LINK, 56, .path = { IFLA_PROP_LIST } },
	{ LINK, 4, .path = { IFLA_PROTO_DOWN_REASON } },
	{ RTM_NEWLINK, 16, AF_INET6, 3, .path = { IFLA_PROTINFO } },
	{ BRIDGE_LINK, .count = 3 },
	{ BRIDGE_LINK, 47, .path = { IFLA_PROTINFO } },
	{ BRIDGE_LINK, 8, .path = { IFLA_AF_SPEC } },
	{ BRIDGE_LINK, 5, .path = { IFLA_AF_SPEC, IFLA_BRIDGE_VLAN_TUNNEL_INFO } },
	{ RTM_NEWADDR, 8, AF_INET, .count = 14 },
	{ RTM_NEWADDR, 8, AF_INET6, .count = 3 },
	{ RTM_NEWROUTE, 12, AF_INET, .count = 34 },
	{ RTM_NEWROUTE, 12, AF_MPLS, .count = 3 },
	{ RTM_NEWROUTE, 12, AF_INET6, 19, .path = { RTA_METRICS } },
	{ RTM_NEWNEIGH, 12, AF_INET, .count = 19 },
	{ RTM_NEWNEIGH, 12, AF_BRIDGE, 4, .path = { NDA_FDB_EXT_ATTRS } },
	{ RTM_NEWRULE, 12, AF_INET6, .count = 32 },
	{ QDISC, .count = 18 },
	{ QDISC, 10, .path = { TCA_STATS2 } },
	{ QDISC, 4, .path = { TCA_STAB } },
	{ ACTION, .count = 7 },
	{ ACTION, 12, .path = { TCA_ROOT_TAB, 1 } },
	{ RTM_NEWNEIGHTBL, 4, AF_INET, .count = 11 },
	{ RTM_NEWNEIGHTBL, 4, AF_INET, 21, .path = { NDTA_PARMS } },
	{ RTM_NEWADDRLABEL, 12, AF_INET6, .count = 4 },
	{ RTM_GETDCB, 4, AF_UNSPEC, .count = 18 },
	{ RTM_NEWNETCONF, 4, AF_INET, .count = 11 },
	{ MDB, .count = 4 },
	{ MDB, 3, .path = { MDBA_MDB, MDBA_MDB_ENTRY } },
	{ MDB,
	  12,
	  { MDBA_MDB, MDBA_MDB_ENTRY, MDBA_MDB_ENTRY_INFO },
	  .skipped = sizeof(struct br_mdb_entry) },
	{ MDB, 3, .path = { MDBA_ROUTER } },
	{ MDB, 7, { MDBA_ROUTER, MDBA_ROUTER_PORT }, .skipped = 4 },
	{ RTM_NEWNSID, 4, AF_UNSPEC, .count = 7 },
	{ STATS, .count = 7 },
	{ STATS, 6, .path = { IFLA_STATS_LINK_XSTATS, LINK_XSTATS_TYPE_BRIDGE } },
	{ STATS, 11, .path = { IFLA_STATS_LINK_XSTATS_SLAVE, LINK_XSTATS_TYPE_BOND, 1 } },
	{ STATS, 5, .path = { IFLA_STATS_LINK_OFFLOAD_XSTATS } },
	{ STATS, 3, .path = { IFLA_STATS_AF_SPEC, AF_MPLS } },
	{ RTM_NEWCACHEREPORT, 4, RTNL_FAMILY_IPMR, .count = 8 },
	{ RTM_NEWCACHEREPORT, 4, RTNL_FAMILY_IP6MR, .count = 7 },
	{ RTM_NEWNEXTHOP, 8, AF_INET, .count = 20 },
	{ RTM_NEWNEXTHOP, 8, AF_INET, 6, .path = { 12 } },
	{ RTM_NEWNEXTHOP, 8, AF_INET, 5, .path = { 13 } },
};

static int fd;
static unsigned char pattern[256], ones[256];
static const unsigned char one[256] = { 1 }, bridge[256] = { AF_BRIDGE }, zeroes[256];

static void send_attributes(const struct list *list, int first, const void *payload, size_t size)
{
	unsigned char header[32] = { list->family };
	size_t nests[DEPTH_MAX], depth = 0;

	begin_message(list->message, 0, header, list->header_size);
	for (; depth < DEPTH_MAX && list->path[depth]; depth++) {
		if (list->kind && depth == 1)
			add_string(list->path[1] == IFLA_INFO_SLAVE_DATA ? IFLA_INFO_SLAVE_KIND :
									   IFLA_INFO_KIND,
				   list->kind);
		nests[depth] = begin_nest(list->path[depth]);
	}
	append(one, list->skipped);
	for (int type = first; type < list->count && type < first + ATTRIBUTES_PER_MESSAGE; type++)
		add_attribute(type, payload, size);
	while (depth)
		end_nest(nests[--depth]);
	send_built(fd);
}

static void sweep(const struct list *list)
{
	static const size_t sizes[] = { 0, 1, 2, 4, 8, 12, 16, 36, 244 };

	for (int first = 0; first < list->count; first += ATTRIBUTES_PER_MESSAGE) {
		for (size_t i = 0; i < COUNT(sizes); i++)
			send_attributes(list, first, pattern, sizes[i]);
		send_attributes(list, first, one, 4);
		/* strace never ends if it comes to a struct rtnexthop of length 0. */
		send_attributes(list, first, zeroes, 4);
		send_attributes(list, first, ones, 4);
	}
}

static void headers(int type)
{
	const unsigned char *bodies[] = { pattern, ones, one, zeroes, bridge };

	for (size_t i = 0; i < COUNT(bodies); i++) {
		begin_message(type, 0, bodies[i], 24);
		send_built(fd);
	}
	begin_message(type, 0, pattern, 3);
	built.header.nlmsg_len--;
	send_built(fd);
}

static void irregular_payloads(void)
{
	struct br_mdb_entry entry = { .ifindex = 1,
				      .addr = { .u.ip4 = 0x010000e0, .proto = AF_INET6 << 8 } };
	size_t outer, inner;

	begin_message(RTM_NEWROUTE, 0, &(struct rtmsg){ .rtm_family = AF_INET },
		      sizeof(struct rtmsg));
	add_attribute(RTA_VIA, "\2\0abcd", 6);
	add_attribute(RTA_VIA, "\12\0abcdefghijklmnop", 18);
	outer = begin_nest(RTA_MULTIPATH);
	append(&(struct rtnexthop){ 8, RTNH_F_ONLINK, 1, 1 }, 8);
	inner = built.header.nlmsg_len;
	append(&(struct rtnexthop){ .rtnh_ifindex = 1 }, 8);
	add_attribute(RTA_GATEWAY, "abcd", 4);
	end_nest(inner);
	append(&(struct rtnexthop){ .rtnh_len = 200 }, 8);
	end_nest(outer);
	send_built(fd);

	begin_message(RTM_NEWMDB, 0, zeroes, sizeof(struct br_port_msg));
	outer = begin_nest(MDBA_MDB);
	inner = begin_nest(MDBA_MDB_ENTRY);
	add_attribute(MDBA_MDB_ENTRY_INFO, &entry, sizeof(entry));
	entry.addr.proto = AF_INET << 8;
	add_attribute(MDBA_MDB_ENTRY_INFO, &entry, sizeof(entry));
	end_nest(inner);
	end_nest(outer);
	send_built(fd);
}

static void bad_lengths(void)
{
	static const struct nlattr headers[] = { { 0, IFLA_MTU },
						 { 3, IFLA_MTU },
						 { 7, IFLA_MTU },
						 { 200, IFLA_MTU },
						 { 200, IFLA_LINKINFO | NLA_F_NESTED },
						 { 8, IFLA_MTU | NLA_F_NET_BYTEORDER } };

	for (size_t i = 0; i < COUNT(headers); i++) {
		begin_message(RTM_NEWLINK, 0, zeroes, sizeof(struct ifinfomsg));
		add_u32(IFLA_GROUP, 1);
		append(&headers[i], sizeof(headers[i]));
		add_u32(IFLA_TXQLEN, 2);
		send_built(fd);
		built.header.nlmsg_len -= 2;
		send_built(fd);
	}
}

/* `request_size` is what the repeated header says; its body is there unless the error is capped. */
static void send_error(int flags, int code, unsigned int request_size)
{
	struct nlmsgerr body = {
		code, { request_size, RTM_NEWADDR, NLM_F_REQUEST | NLM_F_CREATE, 1, 2 }
	};

	begin_message(NLMSG_ERROR, flags, &body, sizeof(body));
	if (!(flags & NLM_F_CAPPED))
		append(zeroes, sizeof(struct ifaddrmsg));
	if (flags & NLM_F_ACK_TLVS) {
		add_string(NLMSGERR_ATTR_MSG, "No such thing");
		for (int type = NLMSGERR_ATTR_OFFS; type < 8; type++)
			add_u32(type, 24);
	}
	send_built(fd);
}

static void answers(void)
{
	for (int flags = 0; flags <= (NLM_F_CAPPED | NLM_F_ACK_TLVS); flags += NLM_F_CAPPED) {
		send_error(flags, -EINVAL, 24);
		send_error(flags, 0, 200);
		send_error(flags, 5000, 4);
	}
	for (size_t size = 0; size <= 20; size += 2) {
		for (int type = NLMSG_NOOP; type <= NLMSG_OVERRUN; type++) {
			begin_message(type, NLM_F_MULTI | NLM_F_ACK_TLVS, ones, size);
			built.header.nlmsg_len = NLMSG_LENGTH(size);
			send_built(fd);
		}
	}
}

int main(void)
{
	fd = socket(AF_NETLINK, SOCK_RAW, NETLINK_ROUTE);
	/* strace learns the protocol only of a socket that is bound. */
	REQUIRE(!bind(fd, (struct sockaddr *)&(struct sockaddr_nl){ .nl_family = AF_NETLINK },
		      sizeof(struct sockaddr_nl)));
	for (size_t i = 0; i < sizeof(pattern); i++)
		pattern[i] = 0x81 + i;
	memset(ones, 0xff, sizeof(ones));
	for (int type = RTM_BASE; type < 128; type++)
		headers(type);
	for (size_t i = 0; i < COUNT(lists); i++)
		sweep(&lists[i]);
	irregular_payloads();
	bad_lengths();
	answers();
	return 0;
}
