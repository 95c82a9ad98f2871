/* The settings of each kind of link. Of these, strace knows only bridges, tun and CAN's counters.
 */
#include "common/ids.h"
#include "net/socket.h"
#include "rtnetlink/rtnetlink.h"

/*
 * Constants from: linux/if_link.h linux/if_tunnel.h linux/if_tun.h linux/if_vlan.h linux/veth.h
 * linux/if_bonding.h linux/can/netlink.h linux/can/vxcan.h
 */
#include "constants/link_kinds.h"

static const struct type port_range = STRUCT_OF({ "low", &nla_be16 }, { "high", &nla_be16 });

static const struct names tun_types = NAMES(NAME(IFF_, TUN), NAME(IFF_, TAP));
static const struct names tun = NAMES(
	NAME(IFLA_TUN_, UNSPEC), NAME_WITH(IFLA_TUN_, OWNER, UID), NAME_WITH(IFLA_TUN_, GROUP, UID),
	NAME_WITH(IFLA_TUN_, TYPE, AT_MOST_BYTES(8, ENUM_OF_WIDTH(1, tun_types))),
	NAME_WITH(IFLA_TUN_, PI, &nla_u8), NAME_WITH(IFLA_TUN_, VNET_HDR, &nla_u8),
	NAME_WITH(IFLA_TUN_, PERSIST, &nla_u8), NAME_WITH(IFLA_TUN_, MULTI_QUEUE, &nla_u8),
	NAME_WITH(IFLA_TUN_, NUM_QUEUES, &nla_u32),
	NAME_WITH(IFLA_TUN_, NUM_DISABLED_QUEUES, &nla_u32));
static const struct names veth = NAMES(NAME_WITH(VETH_INFO_, PEER, &link_body));
static const struct names vxcan = NAMES(NAME_WITH(VXCAN_INFO_, PEER, &link_body));

static const struct names netkit_policies = NAMES(NAME(NETKIT_, NEXT), NAME(NETKIT_, PASS),
						  NAME(NETKIT_, DROP), NAME(NETKIT_, REDIRECT));
static const struct names netkit_modes = NAMES(NAME(NETKIT_, L2), NAME(NETKIT_, L3));
static const struct names netkit = NAMES(
	NAME_WITH(IFLA_NETKIT_, PEER_INFO, &link_body), NAME_WITH(IFLA_NETKIT_, PRIMARY, &nla_u8),
	NAME_WITH(IFLA_NETKIT_, POLICY, ENUM(netkit_policies)),
	NAME_WITH(IFLA_NETKIT_, PEER_POLICY, ENUM(netkit_policies)),
	NAME_WITH(IFLA_NETKIT_, MODE, ENUM(netkit_modes)), NAME_WITH(IFLA_NETKIT_, SCRUB, &nla_u32),
	NAME_WITH(IFLA_NETKIT_, PEER_SCRUB, &nla_u32), NAME_WITH(IFLA_NETKIT_, HEADROOM, &nla_u16),
	NAME_WITH(IFLA_NETKIT_, TAILROOM, &nla_u16), NAME_WITH(IFLA_NETKIT_, PAIRING, &nla_u32));

static const struct names vlan_flags = NAMES(
	NAME(VLAN_FLAG_, REORDER_HDR), NAME(VLAN_FLAG_, GVRP), NAME(VLAN_FLAG_, LOOSE_BINDING),
	NAME(VLAN_FLAG_, MVRP), NAME(VLAN_FLAG_, BRIDGE_BINDING));
static const struct type ifla_vlan_flags = KERNEL_STRUCT(
	"ifla_vlan_flags", { "flags", FLAGS(vlan_flags) }, { "mask", FLAGS(vlan_flags) });
static const struct type ifla_vlan_qos_mapping =
	KERNEL_STRUCT("ifla_vlan_qos_mapping", { "from", &nla_u32 }, { "to", &nla_u32 });
static const struct names vlan_priorities =
	NAMES(NAME_WITH(IFLA_VLAN_QOS_, MAPPING, &ifla_vlan_qos_mapping));
static const struct names vlan =
	NAMES(NAME_WITH(IFLA_VLAN_, ID, &nla_u16), NAME_WITH(IFLA_VLAN_, FLAGS, &ifla_vlan_flags),
	      NAME_WITH(IFLA_VLAN_, EGRESS_QOS, ATTRIBUTES(vlan_priorities)),
	      NAME_WITH(IFLA_VLAN_, INGRESS_QOS, ATTRIBUTES(vlan_priorities)),
	      NAME_WITH(IFLA_VLAN_, PROTOCOL, &nla_ethernet_protocol));

static const struct names macvlan_modes =
	NAMES(NAME(MACVLAN_MODE_, PRIVATE), NAME(MACVLAN_MODE_, VEPA), NAME(MACVLAN_MODE_, BRIDGE),
	      NAME(MACVLAN_MODE_, PASSTHRU), NAME(MACVLAN_MODE_, SOURCE));
static const struct names macvlan_flags =
	NAMES(NAME(MACVLAN_FLAG_, NOPROMISC), NAME(MACVLAN_FLAG_, NODST));
static const struct names macvlan_changes =
	NAMES(NAME(MACVLAN_MACADDR_, ADD), NAME(MACVLAN_MACADDR_, DEL),
	      NAME(MACVLAN_MACADDR_, FLUSH), NAME(MACVLAN_MACADDR_, SET));
static const struct names macvlan_sources =
	NAMES(NAME_WITH(IFLA_MACVLAN_, MACADDR, &nla_hardware_address));
static const struct names macvlan =
	NAMES(NAME_WITH(IFLA_MACVLAN_, MODE, ENUM(macvlan_modes)),
	      NAME_WITH(IFLA_MACVLAN_, FLAGS, FLAGS_OF_WIDTH(2, macvlan_flags)),
	      NAME_WITH(IFLA_MACVLAN_, MACADDR_MODE, ENUM(macvlan_changes)),
	      NAME_WITH(IFLA_MACVLAN_, MACADDR, &nla_hardware_address),
	      NAME_WITH(IFLA_MACVLAN_, MACADDR_DATA, ATTRIBUTES(macvlan_sources)),
	      NAME_WITH(IFLA_MACVLAN_, MACADDR_COUNT, &nla_u32),
	      NAME_WITH(IFLA_MACVLAN_, BC_QUEUE_LEN, &nla_u32),
	      NAME_WITH(IFLA_MACVLAN_, BC_QUEUE_LEN_USED, &nla_u32),
	      NAME_WITH(IFLA_MACVLAN_, BC_CUTOFF, &nla_s32));

static const struct names ipvlan_modes =
	NAMES(NAME(IPVLAN_MODE_, L2), NAME(IPVLAN_MODE_, L3), NAME(IPVLAN_MODE_, L3S));
static const struct names ipvlan_flags = NAMES(NAME(IPVLAN_F_, PRIVATE), NAME(IPVLAN_F_, VEPA));
static const struct names ipvlan =
	NAMES(NAME_WITH(IFLA_IPVLAN_, MODE, ENUM_OF_WIDTH(2, ipvlan_modes)),
	      NAME_WITH(IFLA_IPVLAN_, FLAGS, FLAGS_OF_WIDTH(2, ipvlan_flags)));

static const struct names vxlan = NAMES(
	NAME_WITH(IFLA_VXLAN_, ID, &nla_u32), NAME_WITH(IFLA_VXLAN_, GROUP, &nla_in_addr),
	NAME_WITH(IFLA_VXLAN_, LINK, &nla_u32), NAME_WITH(IFLA_VXLAN_, LOCAL, &nla_in_addr),
	NAME_WITH(IFLA_VXLAN_, TTL, &nla_u8), NAME_WITH(IFLA_VXLAN_, TOS, &nla_x8),
	NAME_WITH(IFLA_VXLAN_, LEARNING, &nla_u8), NAME_WITH(IFLA_VXLAN_, AGEING, &nla_u32),
	NAME_WITH(IFLA_VXLAN_, LIMIT, &nla_u32), NAME_WITH(IFLA_VXLAN_, PORT_RANGE, &port_range),
	NAME_WITH(IFLA_VXLAN_, PROXY, &nla_u8), NAME_WITH(IFLA_VXLAN_, RSC, &nla_u8),
	NAME_WITH(IFLA_VXLAN_, L2MISS, &nla_u8), NAME_WITH(IFLA_VXLAN_, L3MISS, &nla_u8),
	NAME_WITH(IFLA_VXLAN_, PORT, &nla_be16), NAME_WITH(IFLA_VXLAN_, GROUP6, &nla_in6_addr),
	NAME_WITH(IFLA_VXLAN_, LOCAL6, &nla_in6_addr), NAME_WITH(IFLA_VXLAN_, UDP_CSUM, &nla_u8),
	NAME_WITH(IFLA_VXLAN_, UDP_ZERO_CSUM6_TX, &nla_u8),
	NAME_WITH(IFLA_VXLAN_, UDP_ZERO_CSUM6_RX, &nla_u8),
	NAME_WITH(IFLA_VXLAN_, REMCSUM_TX, &nla_u8), NAME_WITH(IFLA_VXLAN_, REMCSUM_RX, &nla_u8),
	NAME_WITH(IFLA_VXLAN_, GBP, &nla_flag),
	NAME_WITH(IFLA_VXLAN_, REMCSUM_NOPARTIAL, &nla_flag),
	NAME_WITH(IFLA_VXLAN_, COLLECT_METADATA, &nla_u8), NAME_WITH(IFLA_VXLAN_, LABEL, &nla_be32),
	NAME_WITH(IFLA_VXLAN_, GPE, &nla_flag),
	NAME_WITH(IFLA_VXLAN_, TTL_INHERIT, ANY_WIDTH(&nla_u64)),
	NAME_WITH(IFLA_VXLAN_, DF, &nla_u8), NAME_WITH(IFLA_VXLAN_, VNIFILTER, &nla_u8),
	NAME_WITH(IFLA_VXLAN_, LOCALBYPASS, &nla_u8),
	NAME_WITH(IFLA_VXLAN_, LABEL_POLICY, &nla_u32), NAME(IFLA_VXLAN_, RESERVED_BITS),
	NAME_WITH(IFLA_VXLAN_, MC_ROUTE, &nla_u8));
static const struct names geneve = NAMES(
	NAME_WITH(IFLA_GENEVE_, ID, &nla_u32), NAME_WITH(IFLA_GENEVE_, REMOTE, &nla_in_addr),
	NAME_WITH(IFLA_GENEVE_, TTL, &nla_u8), NAME_WITH(IFLA_GENEVE_, TOS, &nla_x8),
	NAME_WITH(IFLA_GENEVE_, PORT, &nla_be16),
	NAME_WITH(IFLA_GENEVE_, COLLECT_METADATA, &nla_flag),
	NAME_WITH(IFLA_GENEVE_, REMOTE6, &nla_in6_addr), NAME_WITH(IFLA_GENEVE_, UDP_CSUM, &nla_u8),
	NAME_WITH(IFLA_GENEVE_, UDP_ZERO_CSUM6_TX, &nla_u8),
	NAME_WITH(IFLA_GENEVE_, UDP_ZERO_CSUM6_RX, &nla_u8),
	NAME_WITH(IFLA_GENEVE_, LABEL, &nla_be32), NAME_WITH(IFLA_GENEVE_, TTL_INHERIT, &nla_u8),
	NAME_WITH(IFLA_GENEVE_, DF, &nla_u8),
	NAME_WITH(IFLA_GENEVE_, INNER_PROTO_INHERIT, &nla_flag),
	NAME_WITH(IFLA_GENEVE_, PORT_RANGE, &port_range),
	NAME_WITH(IFLA_GENEVE_, GRO_HINT, &nla_flag), NAME_WITH(IFLA_GENEVE_, LOCAL, &nla_in_addr),
	NAME_WITH(IFLA_GENEVE_, LOCAL6, &nla_in6_addr));
static const struct names bareudp =
	NAMES(NAME_WITH(IFLA_BAREUDP_, PORT, &nla_be16),
	      NAME_WITH(IFLA_BAREUDP_, ETHERTYPE, &nla_ethernet_protocol),
	      NAME_WITH(IFLA_BAREUDP_, SRCPORT_MIN, &nla_u16),
	      NAME_WITH(IFLA_BAREUDP_, MULTIPROTO_MODE, &nla_flag));
static const struct names gtp = NAMES(
	NAME_WITH(IFLA_GTP_, FD0, &nla_s32), NAME_WITH(IFLA_GTP_, FD1, &nla_s32),
	NAME_WITH(IFLA_GTP_, PDP_HASHSIZE, &nla_u32), NAME_WITH(IFLA_GTP_, ROLE, &nla_u32),
	NAME_WITH(IFLA_GTP_, CREATE_SOCKETS, &nla_u8), NAME_WITH(IFLA_GTP_, RESTART_COUNT, &nla_u8),
	NAME_WITH(IFLA_GTP_, LOCAL, &nla_in_addr), NAME_WITH(IFLA_GTP_, LOCAL6, &nla_in6_addr));

static const struct names encapsulations =
	NAMES(NAME(TUNNEL_ENCAP_, NONE), NAME(TUNNEL_ENCAP_, FOU), NAME(TUNNEL_ENCAP_, GUE),
	      NAME(TUNNEL_ENCAP_, MPLS));
static const struct names ip_tunnel = NAMES(
	NAME_WITH(IFLA_IPTUN_, LINK, &nla_u32), NAME_WITH(IFLA_IPTUN_, LOCAL, &nla_ip_address),
	NAME_WITH(IFLA_IPTUN_, REMOTE, &nla_ip_address), NAME_WITH(IFLA_IPTUN_, TTL, &nla_u8),
	NAME_WITH(IFLA_IPTUN_, TOS, &nla_x8), NAME_WITH(IFLA_IPTUN_, ENCAP_LIMIT, &nla_u8),
	NAME_WITH(IFLA_IPTUN_, FLOWINFO, &nla_be32),
	NAME_WITH(IFLA_IPTUN_, FLAGS, ANY_WIDTH(&nla_x64)),
	NAME_WITH(IFLA_IPTUN_, PROTO, ENUM_OF_WIDTH(1, ip_protocols)),
	NAME_WITH(IFLA_IPTUN_, PMTUDISC, &nla_u8),
	NAME_WITH(IFLA_IPTUN_, 6RD_PREFIX, &nla_in6_addr),
	NAME_WITH(IFLA_IPTUN_, 6RD_RELAY_PREFIX, &nla_in_addr),
	NAME_WITH(IFLA_IPTUN_, 6RD_PREFIXLEN, &nla_u16),
	NAME_WITH(IFLA_IPTUN_, 6RD_RELAY_PREFIXLEN, &nla_u16),
	NAME_WITH(IFLA_IPTUN_, ENCAP_TYPE, ENUM_OF_WIDTH(2, encapsulations)),
	NAME_WITH(IFLA_IPTUN_, ENCAP_FLAGS, &nla_x16),
	NAME_WITH(IFLA_IPTUN_, ENCAP_SPORT, &nla_be16),
	NAME_WITH(IFLA_IPTUN_, ENCAP_DPORT, &nla_be16),
	NAME_WITH(IFLA_IPTUN_, COLLECT_METADATA, &nla_flag),
	NAME_WITH(IFLA_IPTUN_, FWMARK, &nla_u32));
static const struct names gre = NAMES(
	NAME_WITH(IFLA_GRE_, LINK, &nla_u32), NAME_WITH(IFLA_GRE_, IFLAGS, BIG_ENDIAN_HEX(2)),
	NAME_WITH(IFLA_GRE_, OFLAGS, BIG_ENDIAN_HEX(2)), NAME_WITH(IFLA_GRE_, IKEY, &nla_be32),
	NAME_WITH(IFLA_GRE_, OKEY, &nla_be32), NAME_WITH(IFLA_GRE_, LOCAL, &nla_ip_address),
	NAME_WITH(IFLA_GRE_, REMOTE, &nla_ip_address), NAME_WITH(IFLA_GRE_, TTL, &nla_u8),
	NAME_WITH(IFLA_GRE_, TOS, &nla_x8), NAME_WITH(IFLA_GRE_, PMTUDISC, &nla_u8),
	NAME_WITH(IFLA_GRE_, ENCAP_LIMIT, &nla_u8), NAME_WITH(IFLA_GRE_, FLOWINFO, &nla_be32),
	NAME_WITH(IFLA_GRE_, FLAGS, &nla_x32),
	NAME_WITH(IFLA_GRE_, ENCAP_TYPE, ENUM_OF_WIDTH(2, encapsulations)),
	NAME_WITH(IFLA_GRE_, ENCAP_FLAGS, &nla_x16), NAME_WITH(IFLA_GRE_, ENCAP_SPORT, &nla_be16),
	NAME_WITH(IFLA_GRE_, ENCAP_DPORT, &nla_be16),
	NAME_WITH(IFLA_GRE_, COLLECT_METADATA, &nla_flag), NAME_WITH(IFLA_GRE_, IGNORE_DF, &nla_u8),
	NAME_WITH(IFLA_GRE_, FWMARK, &nla_u32), NAME_WITH(IFLA_GRE_, ERSPAN_INDEX, &nla_u32),
	NAME_WITH(IFLA_GRE_, ERSPAN_VER, &nla_u8), NAME_WITH(IFLA_GRE_, ERSPAN_DIR, &nla_u8),
	NAME_WITH(IFLA_GRE_, ERSPAN_HWID, &nla_u16));
static const struct names vti = NAMES(
	NAME_WITH(IFLA_VTI_, LINK, &nla_u32), NAME_WITH(IFLA_VTI_, IKEY, &nla_be32),
	NAME_WITH(IFLA_VTI_, OKEY, &nla_be32), NAME_WITH(IFLA_VTI_, LOCAL, &nla_ip_address),
	NAME_WITH(IFLA_VTI_, REMOTE, &nla_ip_address), NAME_WITH(IFLA_VTI_, FWMARK, &nla_u32));
static const struct names xfrm =
	NAMES(NAME_WITH(IFLA_XFRM_, LINK, &nla_u32), NAME_WITH(IFLA_XFRM_, IF_ID, &nla_u32),
	      NAME_WITH(IFLA_XFRM_, COLLECT_METADATA, &nla_flag));
static const struct names vrf = NAMES(NAME_WITH(IFLA_VRF_, TABLE, &nla_u32));
static const struct names vrf_port = NAMES(NAME_WITH(IFLA_VRF_PORT_, TABLE, &nla_u32));
static const struct names macsec = NAMES(
	NAME_WITH(IFLA_MACSEC_, SCI, BIG_ENDIAN_HEX(8)), NAME_WITH(IFLA_MACSEC_, PORT, &nla_be16),
	NAME_WITH(IFLA_MACSEC_, ICV_LEN, &nla_u8), NAME_WITH(IFLA_MACSEC_, CIPHER_SUITE, &nla_x64),
	NAME_WITH(IFLA_MACSEC_, WINDOW, &nla_u32), NAME_WITH(IFLA_MACSEC_, ENCODING_SA, &nla_u8),
	NAME_WITH(IFLA_MACSEC_, ENCRYPT, &nla_u8), NAME_WITH(IFLA_MACSEC_, PROTECT, &nla_u8),
	NAME_WITH(IFLA_MACSEC_, INC_SCI, &nla_u8), NAME_WITH(IFLA_MACSEC_, ES, &nla_u8),
	NAME_WITH(IFLA_MACSEC_, SCB, &nla_u8), NAME_WITH(IFLA_MACSEC_, REPLAY_PROTECT, &nla_u8),
	NAME_WITH(IFLA_MACSEC_, VALIDATION, &nla_u8), NAME(IFLA_MACSEC_, PAD),
	NAME_WITH(IFLA_MACSEC_, OFFLOAD, &nla_u8));
static const struct names hsr =
	NAMES(NAME_WITH(IFLA_HSR_, SLAVE1, &nla_u32), NAME_WITH(IFLA_HSR_, SLAVE2, &nla_u32),
	      NAME_WITH(IFLA_HSR_, MULTICAST_SPEC, &nla_u8),
	      NAME_WITH(IFLA_HSR_, SUPERVISION_ADDR, &nla_hardware_address),
	      NAME_WITH(IFLA_HSR_, SEQ_NR, &nla_u16), NAME_WITH(IFLA_HSR_, VERSION, &nla_u8),
	      NAME_WITH(IFLA_HSR_, PROTOCOL, &nla_u8), NAME_WITH(IFLA_HSR_, INTERLINK, &nla_u32));
static const struct names ipoib =
	NAMES(NAME_WITH(IFLA_IPOIB_, PKEY, &nla_x16), NAME_WITH(IFLA_IPOIB_, MODE, &nla_u16),
	      NAME_WITH(IFLA_IPOIB_, UMCAST, &nla_u16));
static const struct names ppp = NAMES(NAME_WITH(IFLA_PPP_, DEV_FD, &nla_s32));
static const struct names dsa = NAMES(NAME_WITH(IFLA_DSA_, CONDUIT, &nla_u32));

static const struct names bond_modes =
	NAMES(NAME(BOND_MODE_, ROUNDROBIN), NAME(BOND_MODE_, ACTIVEBACKUP), NAME(BOND_MODE_, XOR),
	      NAME(BOND_MODE_, BROADCAST), NAME(BOND_MODE_, 8023AD), NAME(BOND_MODE_, TLB),
	      NAME(BOND_MODE_, ALB));
static const struct names bond_aggregator =
	NAMES(NAME_WITH(IFLA_BOND_AD_INFO_, AGGREGATOR, &nla_u16),
	      NAME_WITH(IFLA_BOND_AD_INFO_, NUM_PORTS, &nla_u16),
	      NAME_WITH(IFLA_BOND_AD_INFO_, ACTOR_KEY, &nla_u16),
	      NAME_WITH(IFLA_BOND_AD_INFO_, PARTNER_KEY, &nla_u16),
	      NAME_WITH(IFLA_BOND_AD_INFO_, PARTNER_MAC, &nla_hardware_address));
static const struct names bond = NAMES(
	NAME_WITH(IFLA_BOND_, MODE, ENUM_OF_WIDTH(1, bond_modes)),
	NAME_WITH(IFLA_BOND_, ACTIVE_SLAVE, INTERFACE_INDEX),
	NAME_WITH(IFLA_BOND_, MIIMON, &nla_u32), NAME_WITH(IFLA_BOND_, UPDELAY, &nla_u32),
	NAME_WITH(IFLA_BOND_, DOWNDELAY, &nla_u32), NAME_WITH(IFLA_BOND_, USE_CARRIER, &nla_u8),
	NAME_WITH(IFLA_BOND_, ARP_INTERVAL, &nla_u32),
	NAME_WITH(IFLA_BOND_, ARP_IP_TARGET, NUMBERED(&nla_in_addr)),
	NAME_WITH(IFLA_BOND_, ARP_VALIDATE, &nla_u32),
	NAME_WITH(IFLA_BOND_, ARP_ALL_TARGETS, &nla_u32),
	NAME_WITH(IFLA_BOND_, PRIMARY, INTERFACE_INDEX),
	NAME_WITH(IFLA_BOND_, PRIMARY_RESELECT, &nla_u8),
	NAME_WITH(IFLA_BOND_, FAIL_OVER_MAC, &nla_u8),
	NAME_WITH(IFLA_BOND_, XMIT_HASH_POLICY, &nla_u8),
	NAME_WITH(IFLA_BOND_, RESEND_IGMP, &nla_u32),
	NAME_WITH(IFLA_BOND_, NUM_PEER_NOTIF, &nla_u8),
	NAME_WITH(IFLA_BOND_, ALL_SLAVES_ACTIVE, &nla_u8),
	NAME_WITH(IFLA_BOND_, MIN_LINKS, &nla_u32), NAME_WITH(IFLA_BOND_, LP_INTERVAL, &nla_u32),
	NAME_WITH(IFLA_BOND_, PACKETS_PER_SLAVE, &nla_u32),
	NAME_WITH(IFLA_BOND_, AD_LACP_RATE, &nla_u8), NAME_WITH(IFLA_BOND_, AD_SELECT, &nla_u8),
	NAME_WITH(IFLA_BOND_, AD_INFO, ATTRIBUTES(bond_aggregator)),
	NAME_WITH(IFLA_BOND_, AD_ACTOR_SYS_PRIO, &nla_u16),
	NAME_WITH(IFLA_BOND_, AD_USER_PORT_KEY, &nla_u16),
	NAME_WITH(IFLA_BOND_, AD_ACTOR_SYSTEM, &nla_hardware_address),
	NAME_WITH(IFLA_BOND_, TLB_DYNAMIC_LB, &nla_u8),
	NAME_WITH(IFLA_BOND_, PEER_NOTIF_DELAY, &nla_u32),
	NAME_WITH(IFLA_BOND_, AD_LACP_ACTIVE, &nla_u8), NAME_WITH(IFLA_BOND_, MISSED_MAX, &nla_u8),
	NAME_WITH(IFLA_BOND_, NS_IP6_TARGET, NUMBERED(&nla_in6_addr)),
	NAME_WITH(IFLA_BOND_, COUPLED_CONTROL, &nla_u8),
	NAME_WITH(IFLA_BOND_, BROADCAST_NEIGH, &nla_u8),
	NAME_WITH(IFLA_BOND_, LACP_STRICT, &nla_u8));
static const struct names bond_port =
	NAMES(NAME_WITH(IFLA_BOND_SLAVE_, STATE, &nla_u8),
	      NAME_WITH(IFLA_BOND_SLAVE_, MII_STATUS, &nla_u8),
	      NAME_WITH(IFLA_BOND_SLAVE_, LINK_FAILURE_COUNT, &nla_u32),
	      NAME_WITH(IFLA_BOND_SLAVE_, PERM_HWADDR, &nla_hardware_address),
	      NAME_WITH(IFLA_BOND_SLAVE_, QUEUE_ID, &nla_u16),
	      NAME_WITH(IFLA_BOND_SLAVE_, AD_AGGREGATOR_ID, &nla_u16),
	      NAME_WITH(IFLA_BOND_SLAVE_, AD_ACTOR_OPER_PORT_STATE, &nla_x8),
	      NAME_WITH(IFLA_BOND_SLAVE_, AD_PARTNER_OPER_PORT_STATE, &nla_x16),
	      NAME_WITH(IFLA_BOND_SLAVE_, PRIO, &nla_s32),
	      NAME_WITH(IFLA_BOND_SLAVE_, ACTOR_PORT_PRIO, &nla_u16),
	      NAME_WITH(IFLA_BOND_SLAVE_, AD_CHURN_ACTOR_STATE, &nla_u8),
	      NAME_WITH(IFLA_BOND_SLAVE_, AD_CHURN_PARTNER_STATE, &nla_u8));

static const struct type can_bittiming =
	KERNEL_STRUCT("can_bittiming", { "bitrate", &nla_u32 }, { "sample_point", &nla_u32 },
		      { "tq", &nla_u32 }, { "prop_seg", &nla_u32 }, { "phase_seg1", &nla_u32 },
		      { "phase_seg2", &nla_u32 }, { "sjw", &nla_u32 }, { "brp", &nla_u32 });
static const struct type can_ctrlmode =
	KERNEL_STRUCT("can_ctrlmode", { "mask", &nla_x32 }, { "flags", &nla_x32 });
static const struct type can_berr_counter =
	KERNEL_STRUCT("can_berr_counter", { "txerr", &nla_u16 }, { "rxerr", &nla_u16 });
static const struct type can_device_stats =
	KERNEL_STRUCT("can_device_stats", { "bus_error", &nla_u32 }, { "error_warning", &nla_u32 },
		      { "error_passive", &nla_u32 }, { "bus_off", &nla_u32 },
		      { "arbitration_lost", &nla_u32 }, { "restarts", &nla_u32 });
static const struct names can_states =
	NAMES(NAME(CAN_STATE_, ERROR_ACTIVE), NAME(CAN_STATE_, ERROR_WARNING),
	      NAME(CAN_STATE_, ERROR_PASSIVE), NAME(CAN_STATE_, BUS_OFF), NAME(CAN_STATE_, STOPPED),
	      NAME(CAN_STATE_, SLEEPING));
static const struct names can = NAMES(
	NAME_WITH(IFLA_CAN_, BITTIMING, &can_bittiming), NAME(IFLA_CAN_, BITTIMING_CONST),
	NAME_WITH(IFLA_CAN_, CLOCK, &nla_u32), NAME_WITH(IFLA_CAN_, STATE, ENUM(can_states)),
	NAME_WITH(IFLA_CAN_, CTRLMODE, &can_ctrlmode), NAME_WITH(IFLA_CAN_, RESTART_MS, &nla_u32),
	NAME_WITH(IFLA_CAN_, RESTART, &nla_u32),
	NAME_WITH(IFLA_CAN_, BERR_COUNTER, &can_berr_counter),
	NAME_WITH(IFLA_CAN_, DATA_BITTIMING, &can_bittiming), NAME(IFLA_CAN_, DATA_BITTIMING_CONST),
	NAME_WITH(IFLA_CAN_, TERMINATION, &nla_u16), NAME_WITH(IFLA_CAN_, BITRATE_MAX, &nla_u32));

static const struct names kinds_in_strace =
	NAMES(LISTED("bridge", bridge_attributes), LISTED("tun", tun));
static const struct names kinds = NAMES_THEN(
	&kinds_in_strace, LISTED("veth", veth), LISTED("vxcan", vxcan), LISTED("netkit", netkit),
	LISTED("vlan", vlan), LISTED("macvlan", macvlan), LISTED("macvtap", macvlan),
	LISTED("ipvlan", ipvlan), LISTED("ipvtap", ipvlan), LISTED("vxlan", vxlan),
	LISTED("geneve", geneve), LISTED("bareudp", bareudp), LISTED("gtp", gtp),
	LISTED("ipip", ip_tunnel), LISTED("sit", ip_tunnel), LISTED("ip6tnl", ip_tunnel),
	LISTED("gre", gre), LISTED("gretap", gre), LISTED("erspan", gre), LISTED("ip6gre", gre),
	LISTED("ip6gretap", gre), LISTED("ip6erspan", gre), LISTED("vti", vti), LISTED("vti6", vti),
	LISTED("xfrm", xfrm), LISTED("vrf", vrf), LISTED("macsec", macsec), LISTED("hsr", hsr),
	LISTED("ipoib", ipoib), LISTED("ppp", ppp), LISTED("dsa", dsa), LISTED("bond", bond),
	LISTED("can", can));
static const struct names port_kinds_in_strace = NAMES(LISTED("bridge", bridge_port_attributes));
static const struct names port_kinds =
	NAMES_THEN(&port_kinds_in_strace, LISTED("bond", bond_port), LISTED("vrf", vrf_port));
static const struct names counters_by_kind = NAMES(KIND("can", &can_device_stats));

const struct names link_info_attributes =
	NAMES(NAME(IFLA_INFO_, UNSPEC), NAME_WITH(IFLA_INFO_, KIND, &nla_c_string),
	      NAME_WITH(IFLA_INFO_, DATA,
			IN_STRACE(BY_SIBLING(K_IFLA_INFO_KIND, kinds),
				  BY_SIBLING(K_IFLA_INFO_KIND, kinds_in_strace))),
	      NAME_WITH(IFLA_INFO_, XSTATS, BY_SIBLING(K_IFLA_INFO_KIND, counters_by_kind)),
	      NAME_WITH(IFLA_INFO_, SLAVE_KIND, &nla_c_string),
	      NAME_WITH(IFLA_INFO_, SLAVE_DATA,
			IN_STRACE(BY_SIBLING(K_IFLA_INFO_SLAVE_KIND, port_kinds),
				  BY_SIBLING(K_IFLA_INFO_SLAVE_KIND, port_kinds_in_strace))));
