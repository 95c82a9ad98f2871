/* The virtual functions of an SR-IOV device, and their ports. */
#include "common/reserved.h"
#include "net/network_address.h"
#include "rtnetlink/rtnetlink.h"

/* Constants from: linux/if_link.h */
#include "constants/virtual_functions.h"

#define DEVICE_ADDRESS HARDWARE_ADDRESS_OF(32, NULL)

static const struct names link_states =
	NAMES(NAME(IFLA_VF_LINK_STATE_, AUTO), NAME(IFLA_VF_LINK_STATE_, ENABLE),
	      NAME(IFLA_VF_LINK_STATE_, DISABLE));
static const struct type ifla_vf_mac =
	KERNEL_STRUCT("ifla_vf_mac", { "vf", &nla_u32 }, { "mac", DEVICE_ADDRESS });
static const struct type ifla_vf_broadcast =
	KERNEL_STRUCT("ifla_vf_broadcast", { "broadcast", DEVICE_ADDRESS });
static const struct type ifla_vf_vlan = KERNEL_STRUCT("ifla_vf_vlan", { "vf", &nla_u32 },
						      { "vlan", &nla_u32 }, { "qos", &nla_u32 });
static const struct type ifla_vf_vlan_info =
	KERNEL_STRUCT("ifla_vf_vlan_info", { "vf", &nla_u32 }, { "vlan", &nla_u32 },
		      { "qos", &nla_u32 }, { "vlan_proto", &nla_ethernet_protocol });
static const struct type ifla_vf_tx_rate =
	KERNEL_STRUCT("ifla_vf_tx_rate", { "vf", &nla_u32 }, { "rate", &nla_u32 });
static const struct type ifla_vf_rate =
	KERNEL_STRUCT("ifla_vf_rate", { "vf", &nla_u32 }, { "min_tx_rate", &nla_u32 },
		      { "max_tx_rate", &nla_u32 });
static const struct type ifla_vf_link_state = KERNEL_STRUCT(
	"ifla_vf_link_state", { "vf", &nla_u32 }, { "link_state", ENUM(link_states) });
static const struct type setting =
	KERNEL_STRUCT("ifla_vf_trust", { "vf", &nla_u32 }, { "setting", &nla_u32 });

static const struct type packed_guid = PACKED_STRUCT_OF({ "vf", &nla_u32 }, { "guid", &nla_x64 });
static const struct type padded_guid =
	PACKED_STRUCT_OF({ "vf", &nla_u32 }, PADDING(4), { "guid", &nla_x64 });

/* Its size tells whether it has the gap that every ABI but i386 leaves. */
static void decode_guid(struct decoder *decoder, UNUSED const struct type *type,
			const struct place *place)
{
	if (place->bytes.size == 12)
		decode_type(decoder, &packed_guid, place);
	else
		decode_type(decoder, place->bytes.size == 16 ? &padded_guid : &nla_bytes, place);
}

static const struct type guid = { .kind = TYPE_CUSTOM, .decode = decode_guid };

static const struct names counters =
	NAMES(NAME_WITH(IFLA_VF_STATS_, RX_PACKETS, &nla_u64),
	      NAME_WITH(IFLA_VF_STATS_, TX_PACKETS, &nla_u64),
	      NAME_WITH(IFLA_VF_STATS_, RX_BYTES, &nla_u64),
	      NAME_WITH(IFLA_VF_STATS_, TX_BYTES, &nla_u64),
	      NAME_WITH(IFLA_VF_STATS_, BROADCAST, &nla_u64),
	      NAME_WITH(IFLA_VF_STATS_, MULTICAST, &nla_u64), NAME(IFLA_VF_STATS_, PAD),
	      NAME_WITH(IFLA_VF_STATS_, RX_DROPPED, &nla_u64),
	      NAME_WITH(IFLA_VF_STATS_, TX_DROPPED, &nla_u64));
static const struct names vlan_list = { NAME_ENTRIES(
						NAME(IFLA_VF_VLAN_, INFO_UNSPEC),
						NAME_WITH(IFLA_VF_VLAN_, INFO, &ifla_vf_vlan_info)),
					.unknown = "IFLA_VF_VLAN_INFO_???" };
static const struct names function_attributes = NAMES(
	NAME(IFLA_VF_, UNSPEC), NAME_WITH(IFLA_VF_, MAC, &ifla_vf_mac),
	NAME_WITH(IFLA_VF_, VLAN, &ifla_vf_vlan), NAME_WITH(IFLA_VF_, TX_RATE, &ifla_vf_tx_rate),
	NAME_WITH(IFLA_VF_, SPOOFCHK, &setting),
	NAME_WITH(IFLA_VF_, LINK_STATE, &ifla_vf_link_state),
	NAME_WITH(IFLA_VF_, RATE, &ifla_vf_rate), NAME_WITH(IFLA_VF_, RSS_QUERY_EN, &setting),
	NAME_WITH(IFLA_VF_, STATS, ATTRIBUTES(counters)), NAME_WITH(IFLA_VF_, TRUST, &setting),
	NAME_WITH(IFLA_VF_, IB_NODE_GUID, &guid), NAME_WITH(IFLA_VF_, IB_PORT_GUID, &guid),
	NAME_WITH(IFLA_VF_, VLAN_LIST, ATTRIBUTES(vlan_list)),
	NAME_WITH(IFLA_VF_, BROADCAST, &ifla_vf_broadcast));
const struct names virtual_function_list = {
	NAME_ENTRIES(NAME(IFLA_VF_, INFO_UNSPEC),
		     NAME_WITH(IFLA_VF_, INFO, ATTRIBUTES(function_attributes))),
	.unknown = "IFLA_VF_INFO_???"
};

#define THREE_BYTES WRITTEN_AS("$:h", BYTES(.max = 3))

static const struct type ifla_port_vsi =
	KERNEL_STRUCT("ifla_port_vsi", { "vsi_mgr_id", &nla_u8 }, { "vsi_type_id", THREE_BYTES },
		      { "vsi_type_version", &nla_u8 }, RESERVED_AS("pad", THREE_BYTES, 3));
const struct names virtual_port_attributes =
	NAMES(NAME(IFLA_PORT_, UNSPEC), NAME_WITH(IFLA_PORT_, VF, &nla_u32),
	      NAME_WITH(IFLA_PORT_, PROFILE, &nla_string),
	      NAME_WITH(IFLA_PORT_, VSI_TYPE, &ifla_port_vsi), NAME(IFLA_PORT_, INSTANCE_UUID),
	      NAME(IFLA_PORT_, HOST_UUID), NAME_WITH(IFLA_PORT_, REQUEST, &nla_u8),
	      NAME_WITH(IFLA_PORT_, RESPONSE, &nla_u16));
const struct names virtual_port_list = {
	NAME_ENTRIES(NAME(IFLA_VF_, PORT_UNSPEC),
		     NAME_WITH(IFLA_VF_, PORT, ATTRIBUTES(virtual_port_attributes))),
	.unknown = "IFLA_VF_PORT_???"
};
