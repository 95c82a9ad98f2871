/* Netlink's protocols, and the types of their messages. */
#include "netlink/netlink.h"
#include "netlink/protocols.h"

/* Constants from: linux/netlink.h linux/xfrm.h linux/selinux_netlink.h */
#include "constants/message_types.h"

const struct names netlink_control_types =
	NAMES(NAME(NLMSG_, NOOP), NAME(NLMSG_, ERROR), NAME(NLMSG_, DONE), NAME(NLMSG_, OVERRUN));

static const struct names xfrm_types = NAMES_THEN(
	&netlink_control_types, NAME(XFRM_MSG_, NEWSA), NAME(XFRM_MSG_, DELSA),
	NAME(XFRM_MSG_, GETSA), NAME(XFRM_MSG_, NEWPOLICY), NAME(XFRM_MSG_, DELPOLICY),
	NAME(XFRM_MSG_, GETPOLICY), NAME(XFRM_MSG_, ALLOCSPI), NAME(XFRM_MSG_, ACQUIRE),
	NAME(XFRM_MSG_, EXPIRE), NAME(XFRM_MSG_, UPDPOLICY), NAME(XFRM_MSG_, UPDSA),
	NAME(XFRM_MSG_, POLEXPIRE), NAME(XFRM_MSG_, FLUSHSA), NAME(XFRM_MSG_, FLUSHPOLICY),
	NAME(XFRM_MSG_, NEWAE), NAME(XFRM_MSG_, GETAE), NAME(XFRM_MSG_, REPORT),
	NAME(XFRM_MSG_, MIGRATE), NAME(XFRM_MSG_, NEWSADINFO), NAME(XFRM_MSG_, GETSADINFO),
	NAME(XFRM_MSG_, NEWSPDINFO), NAME(XFRM_MSG_, GETSPDINFO), NAME(XFRM_MSG_, MAPPING),
	NAME(XFRM_MSG_, SETDEFAULT), NAME(XFRM_MSG_, GETDEFAULT), NAME(XFRM_MSG_, MIGRATE_STATE));
static const struct names selinux_types = NAMES_THEN(
	&netlink_control_types, NAME_WITH(SELNL_MSG_, SETENFORCE, STRUCT({ "val", INT })),
	NAME_WITH(SELNL_MSG_, POLICYLOAD, STRUCT({ "seqno", UINT })));

#define TYPES(table) ENUM_OF_WIDTH(2, table)

const struct names netlink_protocols =
	NAMES(NAME_WITH(NETLINK_, ROUTE, &route_messages), NAME(NETLINK_, UNUSED),
	      NAME(NETLINK_, USERSOCK), NAME(NETLINK_, FIREWALL),
	      NAME_WITH(NETLINK_, SOCK_DIAG, &sock_diag_messages), NAME(NETLINK_, NFLOG),
	      NAME_WITH(NETLINK_, XFRM, TYPES(xfrm_types)),
	      NAME_WITH(NETLINK_, SELINUX, TYPES(selinux_types)), NAME(NETLINK_, ISCSI),
	      NAME_WITH(NETLINK_, AUDIT, &audit_messages), NAME(NETLINK_, FIB_LOOKUP),
	      NAME(NETLINK_, CONNECTOR), NAME_WITH(NETLINK_, NETFILTER, &netfilter_messages),
	      NAME(NETLINK_, IP6_FW), NAME(NETLINK_, DNRTMSG),
	      NAME_WITH(NETLINK_, KOBJECT_UEVENT, &uevent_datagram),
	      NAME_WITH(NETLINK_, GENERIC, &generic_messages), NAME(NETLINK_, SCSITRANSPORT),
	      NAME(NETLINK_, ECRYPTFS), NAME(NETLINK_, RDMA),
	      NAME_WITH(NETLINK_, CRYPTO, &crypto_messages), NAME(NETLINK_, SMC));

static const struct type *const common_types = TYPES(netlink_control_types);

const struct type *netlink_message_types(enum abi abi, u32 protocol)
{
	const struct name *name = names_find(&netlink_protocols, abi, protocol, UINT32_MAX);

	return name && name->type ? name->type : common_types;
}
