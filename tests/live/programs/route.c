/* NETLINK_ROUTE in our own text. Messages without NLM_F_REQUEST are ones that the kernel ignores.
 */
#include <arpa/inet.h>
#include <linux/if_bridge.h>
#include <linux/if_ether.h>
#include <linux/mpls_iptunnel.h>
#include <linux/lwtunnel.h>
#include <linux/pkt_cls.h>
#include <linux/rtnetlink.h>
#include <linux/tc_act/tc_mirred.h>
#include <linux/veth.h>
#include <sched.h>

#include "netlink_builder.h"

#define BEGIN(type, flags, header, ...) \
	begin_message(type, flags, &(struct header){ __VA_ARGS__ }, sizeof(struct header))

static int fd;
static _Alignas(struct nlmsghdr) char answer[32768];

static void receive(void)
{
	CALL(recvfrom, fd, answer, sizeof(answer), 0, NULL, NULL);
}

static void address(void)
{
	BEGIN(RTM_NEWADDR, NLM_F_REQUEST | NLM_F_CREATE | NLM_F_ECHO, ifaddrmsg, AF_INET, 24, 0,
	      RT_SCOPE_HOST, 1);
	add_u32(IFA_LOCAL, inet_addr("192.0.2.1"));
	add_string(IFA_LABEL, "lo:1");
	add_u32(IFA_FLAGS, IFA_F_NOPREFIXROUTE);
	CALL(write, fd, &built, built.header.nlmsg_len);
	expect("write(<*>nlmsg_type: NEWADDR, <*>data: { ifa_family: INET, ifa_prefixlen: 24, ifa_flags: 0, ifa_scope: HOST, ifa_index: 1<*>, attributes: { LOCAL: 192.0.2.1, LABEL: \"lo:1\", FLAGS: NOPREFIXROUTE } } }], count: 52) = 52");
	CALL(read, fd, answer, sizeof(answer));
	expect("read(<*>nlmsg_pid: <*>attributes: { ADDRESS: 192.0.2.1, LOCAL: 192.0.2.1, LABEL: \"lo:1\", FLAGS: PERMANENT|NOPREFIXROUTE, CACHEINFO: { ifa_prefered: 4294967295, <*>");
}

static void loopback(void)
{
	BEGIN(RTM_GETLINK, NLM_F_REQUEST, ifinfomsg, .ifi_index = 1);
	send_built(fd);
	receive();
	expect("recvfrom(<*>nlmsg_pid: <*>ifi_type: LOOPBACK, <*>IFNAME: \"lo\", TXQLEN: 1000, OPERSTATE: DOWN, <*>MTU: 65536, <*>ADDRESS: 00:00:00:00:00:00, <*>STATS64: { rx_packets: 0, <*>INET: { CONF: { FORWARDING: <*>, MC_FORWARDING: 0, <*>");
}

static void refusal(void)
{
	REQUIRE(!setsockopt(fd, SOL_NETLINK, NETLINK_EXT_ACK, &(int){ 1 }, sizeof(int)));
	BEGIN(RTM_NEWROUTE, NLM_F_REQUEST | NLM_F_CREATE, rtmsg, .rtm_family = AF_INET,
	      .rtm_dst_len = 33, .rtm_table = 7, .rtm_type = RTN_UNICAST);
	send_built(fd);
	receive();
	expect("recvfrom(<*>nlmsg_flags: ACK_TLVS, <*>error: -EINVAL, <*>data: { request: { rtm_family: INET, rtm_dst_len: 33, <*>rtm_table: 7, <*> }, attributes: { MSG: \"Invalid prefix length\" } } }], <*>");
}

static void link_with_peer(void)
{
	size_t info, data, peer;

	BEGIN(RTM_NEWLINK, 0, ifinfomsg, 0);
	info = begin_nest(IFLA_LINKINFO);
	add_attribute(IFLA_INFO_KIND, "veth", 4);
	data = begin_nest(IFLA_INFO_DATA);
	peer = add_attribute(VETH_INFO_PEER, &(struct ifinfomsg){ 0 }, sizeof(struct ifinfomsg));
	add_string(IFLA_IFNAME, "right\33");
	end_nest(peer);
	end_nest(data);
	end_nest(info);
	send_built(fd);
	expect("sendto(<*>nlmsg_pid: <*>LINKINFO: { KIND: \"veth\", DATA: { PEER: { ifi_family: UNSPEC, <*>attributes: { IFNAME: \"right\\33\" } } } } } } }], <*>");
}

static void peers_without_end(void)
{
	size_t nests[300];
	int depth = 0;

	BEGIN(RTM_NEWLINK, 0, ifinfomsg, 0);
	while (depth < 300) {
		nests[depth++] = begin_nest(IFLA_LINKINFO);
		add_string(IFLA_INFO_KIND, "veth");
		nests[depth++] = begin_nest(IFLA_INFO_DATA);
		nests[depth++] = add_attribute(VETH_INFO_PEER, &(struct ifinfomsg){ 0 },
					       sizeof(struct ifinfomsg));
	}
	while (depth)
		end_nest(nests[--depth]);
	send_built(fd);
	expect("sendto(<*>nlmsg_pid: <*>PEER: <*>PEER: <*>... }<*>], len: 4032, flags: 0, addr: NULL, addr_len: 0) = 4032");
}

static void irregular_attributes(void)
{
	size_t families, family, settings;

	BEGIN(RTM_NEWLINK, 0, ifinfomsg, 0);
	add_attribute(0x3000, "abc", 3);
	add_attribute(IFLA_MTU, "ab", 2);
	append(&(struct nlattr){ 2, IFLA_TXQLEN }, NLA_HDRLEN);
	append("rest", 4);
	send_built(fd);
	expect("sendto(<*>nlmsg_pid: <*>attributes: { unknown: { nla_type: 0x3000, value: \"abc\" }, MTU: \"ab\", malformed: { nla_len: 2, nla_type: TXQLEN, bad_length: \"rest\" } } } }], <*>");

	BEGIN(RTM_SETLINK, 0, ifinfomsg, 0);
	families = begin_nest(IFLA_AF_SPEC);
	add_attribute(AF_UNIX, "0123456789", 10);
	family = begin_nest(AF_INET);
	settings = begin_nest(IFLA_INET_CONF);
	add_u32(8, 2);
	end_nest(settings);
	end_nest(family);
	end_nest(families);
	send_built(fd);
	expect("sendto(<*>nlmsg_pid: <*>AF_SPEC: { <*>: \"0123456789\", INET: { CONF: { RP_FILTER: 2 } } } } } }], <*>");
}

static void route(void)
{
	size_t hops, hop, tunnel;

	BEGIN(RTM_NEWROUTE, 0, rtmsg, .rtm_family = AF_INET, .rtm_flags = RTNH_F_ONLINK);
	add_attribute(RTA_SPORT, &(uint16_t){ htons(80) }, 2);
	hops = begin_nest(RTA_MULTIPATH);
	hop = built.header.nlmsg_len;
	append(&(struct rtnexthop){ .rtnh_hops = 2 }, sizeof(struct rtnexthop));
	add_u32(RTA_GATEWAY, inet_addr("192.0.2.7"));
	add_attribute(RTA_ENCAP_TYPE, &(uint16_t){ LWTUNNEL_ENCAP_MPLS }, 2);
	tunnel = begin_nest(RTA_ENCAP);
	add_u32(MPLS_IPTUNNEL_DST, htonl(100 << 12 | 1 << 8));
	end_nest(tunnel);
	end_nest(hop);
	append(&(struct rtnexthop){ 0 }, sizeof(struct rtnexthop));
	end_nest(hops);
	send_built(fd);
	expect("sendto(<*>nlmsg_pid: <*>rtm_flags: ONLINK, attributes: { SPORT: 80, MULTIPATH: [{ rtnh_len: 36, rtnh_flags: 0, rtnh_hops: 2, rtnh_ifindex: 0, attributes: { GATEWAY: 192.0.2.7, ENCAP_TYPE: MPLS, ENCAP: { DST: [{ label: 100, tc: 0, bottom: 1, ttl: 0 }] } } }, { bad_length: \"\\0\\0\\0\\0\\0\\0\\0\\0\" }] } } }], <*>");

	/* iproute2 gives the kind of an encapsulation after its attributes. */
	BEGIN(RTM_NEWROUTE, 0, rtmsg, .rtm_family = AF_INET);
	tunnel = begin_nest(RTA_ENCAP);
	add_u32(LWTUNNEL_IP_DST, inet_addr("192.0.2.8"));
	end_nest(tunnel);
	add_attribute(RTA_ENCAP_TYPE, &(uint16_t){ LWTUNNEL_ENCAP_IP }, 2);
	send_built(fd);
	expect("sendto(<*>nlmsg_pid: <*>attributes: { ENCAP: { DST: 192.0.2.8 }, ENCAP_TYPE: IP } } }], <*>");
}

static void filter(void)
{
	struct tc_mirred mirror = { .action = TC_ACT_PIPE, .eaction = TCA_EGRESS_MIRROR };
	size_t options, selector, actions, action, its_options;

	BEGIN(RTM_NEWTFILTER, 0, tcmsg, .tcm_parent = 0x10000,
	      .tcm_info = 3 << 16 | htons(ETH_P_IP));
	add_string(TCA_KIND, "u32");
	options = begin_nest(TCA_OPTIONS);
	add_u32(TCA_U32_CLASSID, 0x10010);
	selector = add_attribute(TCA_U32_SEL,
				 &(struct tc_u32_sel){ .flags = TC_U32_TERMINAL, .nkeys = 1 },
				 sizeof(struct tc_u32_sel));
	append(&(struct tc_u32_key){ htonl(0xffff), htonl(80), 20, 0 }, sizeof(struct tc_u32_key));
	end_nest(selector);
	actions = begin_nest(TCA_U32_ACT);
	action = begin_nest(1);
	add_string(TCA_ACT_KIND, "mirred");
	its_options = begin_nest(TCA_ACT_OPTIONS | NLA_F_NESTED);
	add_attribute(TCA_MIRRED_PARMS, &mirror, sizeof(mirror));
	end_nest(its_options);
	end_nest(action);
	end_nest(actions);
	end_nest(options);
	send_built(fd);
	expect("sendto(<*>nlmsg_pid: <*>tcm_parent: 1:0, tcm_info: { priority: 3, protocol: IP }, attributes: { KIND: \"u32\", OPTIONS: { CLASSID: 1:10, SEL: { flags: TERMINAL, <*>data: [{ mask: 0xffff, val: 0x50, off: 20, offmask: 0 }] }, ACT: [{ nla_type: 1, value: { KIND: \"mirred\", OPTIONS: { PARMS: { index: 0, <*>action: PIPE, <*>eaction: EGRESS_MIRROR, <*>");
}

static void bridge(void)
{
	struct br_mdb_entry entry = { .state = MDB_PERMANENT,
				      .addr = { .u.ip4 = inet_addr("239.1.1.1"),
						.proto = htons(ETH_P_IP) } };

	BEGIN(RTM_GETNEIGH, 0, ifinfomsg, .ifi_family = AF_BRIDGE);
	send_built(fd);
	expect("sendto(<*>nlmsg_pid: <*>data: { ifi_family: BRIDGE, <*>ifi_change: 0 } }], <*>");
	BEGIN(RTM_GETNEIGH, 0, ndmsg, .ndm_family = AF_BRIDGE);
	add_attribute(NDA_LLADDR, "\2\0\0\0\0\5", 6);
	send_built(fd);
	expect("sendto(<*>nlmsg_pid: <*>data: { ndm_family: BRIDGE, <*>attributes: { LLADDR: 02:00:00:00:00:05 } } }], <*>");
	BEGIN(RTM_NEWMDB, NLM_F_REQUEST, br_port_msg, .family = AF_BRIDGE);
	add_attribute(MDBA_SET_ENTRY, &entry, sizeof(entry));
	send_built(fd);
	expect("sendto(<*>nlmsg_pid: <*>ENTRY: { ifindex: 0, state: PERMANENT, flags: 0, vid: 0, addr: { u: 239.1.1.1, proto: IP } } } } }], <*>");
}

int main(void)
{
	REQUIRE(!unshare(CLONE_NEWNET));
	fd = socket(AF_NETLINK, SOCK_RAW, NETLINK_ROUTE);
	address();
	loopback();
	refusal();
	link_with_peer();
	peers_without_end();
	irregular_attributes();
	route();
	filter();
	bridge();
	return 0;
}
