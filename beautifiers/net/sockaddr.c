#include "net/sockaddr.h"

#include "common/reserved.h"
#include "common/steps.h"
#include "net/ethernet.h"
#include "net/network_address.h"

/*
 * Constants from: linux/if_packet.h linux/if_xdp.h linux/vm_sockets.h libc:sys/socket.h
 */
#include "constants/sockaddr.h"

#define SOCKADDR_STORAGE_SIZE 128
#define FAMILY_SIZE 2

#define FAMILY \
	{ \
		".family", ENUM_OF_WIDTH(FAMILY_SIZE, address_families) \
	}
#define PORT \
	{ \
		"port", BIG_ENDIAN_UNSIGNED(2) \
	}
#define UNLESS_ZERO(name, type) \
	{ \
		name, IF_ANY(name, UINT32_MAX, type, HIDDEN(type)) \
	}

static void decode_unix_path(struct decoder *decoder, UNUSED const struct type *type,
			     const struct place *place)
{
	struct view path = place->bytes;
	size_t length = strnlen((const char *)path.data, path.size);
	/* The kernel ends the paths that it returns, though it does not ask that of programs. */
	bool cut = place->is_output && length == path.size && length < UNIX_NAME_MAX;

	if (length)
		emit_string(decoder, view_slice(path, 0, length),
			    MARK_PATH | (cut ? MARK_CUT : 0) |
				    (place->is_output ? 0 : MARK_LOOKED_UP));
	else
		emit_string(decoder, path, MARK_ABSTRACT);
}

static const struct type unix_address =
	STRUCT_OF(FAMILY, { "path", CUSTOM(decode_unix_path, .max = UNIX_NAME_MAX) });

static const struct type inet_address =
	STRUCT_OF(FAMILY, PORT, { "addr", &in_addr_type }, RESERVED_ARRAY("zero", 1, 8));

static const struct type inet6_address = STRUCT_OF(
	FAMILY, PORT, UNLESS_ZERO("flowinfo", INTEGER(4, show_hex, .traits = TRAIT_BIG_ENDIAN)),
	{ "addr", &in6_addr_type }, UNLESS_ZERO("scope_id", UINT));

static const struct type netlink_address =
	STRUCT_OF(FAMILY, RESERVED("pad", 2), { "pid", UINT }, { "groups", HEX(4) });

static void decode_link_address(struct decoder *decoder, UNUSED const struct type *type,
				const struct place *place)
{
	u64 length = 0;

	decoder_lookup(decoder, "halen", &length);
	if (length > place->bytes.size)
		emit_buffer(decoder, place->bytes, length);
	else
		emit_hardware_address(decoder, view_slice(place->bytes, 0, length));
}

static const struct names packet_types =
	NAMES(NAME(PACKET_, HOST), NAME(PACKET_, BROADCAST), NAME(PACKET_, MULTICAST),
	      NAME(PACKET_, OTHERHOST), NAME(PACKET_, OUTGOING), NAME(PACKET_, LOOPBACK),
	      NAME(PACKET_, USER), NAME(PACKET_, KERNEL));

static const struct type packet_address =
	STRUCT_OF(FAMILY, { "protocol", ETHERNET_PROTOCOL }, { "ifindex", INT },
		  { "hatype", ENUM_OF_WIDTH(2, hardware_types) },
		  { "pkttype", ENUM_OF_WIDTH(1, packet_types) }, { "halen", UNSIGNED(1) },
		  { "addr", CUSTOM(decode_link_address, .max = HARDWARE_ADDRESS_MAX) });

static const struct names vsock_ports = NAMES(NAME(VMADDR_PORT_, ANY));
static const struct names vsock_contexts =
	NAMES(NAME(VMADDR_CID_, ANY), NAME(VMADDR_CID_, HYPERVISOR), NAME(VMADDR_CID_, LOCAL),
	      NAME(VMADDR_CID_, HOST));
static const struct names vsock_flags = NAMES(NAME(VMADDR_FLAG_, TO_HOST));

static const struct type vsock_address =
	STRUCT_OF(FAMILY, RESERVED("reserved1", 2),
		  { "port", INTEGER(4, show_enum_or_decimal, .names = &vsock_ports) },
		  { "cid", INTEGER(4, show_enum_or_decimal, .names = &vsock_contexts) },
		  { "flags", FLAGS_OF_WIDTH(1, vsock_flags) }, RESERVED_ARRAY("zero", 1, 3));

static const struct type alg_address =
	STRUCT_OF(FAMILY, { "type", CHARS(.max = 14) }, { "feat", HEX(4) }, { "mask", HEX(4) },
		  { "name", CHARS(.max = 104) });

static const struct names xdp_flags =
	NAMES(NAME(XDP_, SHARED_UMEM), NAME(XDP_, COPY), NAME(XDP_, ZEROCOPY),
	      NAME(XDP_, USE_NEED_WAKEUP), NAME(XDP_, USE_SG));

static const struct type xdp_address =
	STRUCT_OF(FAMILY, { "flags", FLAGS_OF_WIDTH(2, xdp_flags) }, { "ifindex", UINT },
		  { "queue_id", UINT },
		  { "shared_umem_fd", IF_ANY("flags", K_XDP_SHARED_UMEM, FD, HIDDEN(INT)) });

/* Bytes that end where the address does. */
static void decode_rest(struct decoder *decoder, UNUSED const struct type *type,
			const struct place *place)
{
	emit_buffer(decoder, place->bytes, place->bytes.size);
}

static const struct type can_address =
	STRUCT_OF(FAMILY, { "ifindex", INT }, { "addr", CUSTOM(decode_rest, .max = 16) });

static const struct type qrtr_address = STRUCT_OF(FAMILY, { "node", UINT }, { "port", UINT });

static const struct type mctp_address =
	STRUCT_OF(FAMILY, RESERVED("pad0", 2), { "network", UINT }, { "addr", UNSIGNED(1) },
		  { "type", HEX(1) }, { "tag", HEX(1) }, RESERVED("pad1", 1));

static const struct type other_address = STRUCT_OF(
	FAMILY, { "data", CUSTOM(decode_rest, .max = SOCKADDR_STORAGE_SIZE - FAMILY_SIZE) });

const struct names address_families = NAMES(
	NAME(AF_, UNSPEC), NAME_WITH(AF_, UNIX, &unix_address), NAME_WITH(AF_, INET, &inet_address),
	NAME(AF_, AX25), NAME(AF_, IPX), NAME(AF_, APPLETALK), NAME(AF_, NETROM), NAME(AF_, BRIDGE),
	NAME(AF_, ATMPVC), NAME(AF_, X25), NAME_WITH(AF_, INET6, &inet6_address), NAME(AF_, ROSE),
	NAME(AF_, DECnet), NAME(AF_, NETBEUI), NAME(AF_, SECURITY), NAME(AF_, KEY),
	NAME_WITH(AF_, NETLINK, &netlink_address), NAME_WITH(AF_, PACKET, &packet_address),
	NAME(AF_, ASH), NAME(AF_, ECONET), NAME(AF_, ATMSVC), NAME(AF_, RDS), NAME(AF_, SNA),
	NAME(AF_, IRDA), NAME(AF_, PPPOX), NAME(AF_, WANPIPE), NAME(AF_, LLC), NAME(AF_, IB),
	NAME(AF_, MPLS), NAME_WITH(AF_, CAN, &can_address), NAME(AF_, TIPC), NAME(AF_, BLUETOOTH),
	NAME(AF_, IUCV), NAME(AF_, RXRPC), NAME(AF_, ISDN), NAME(AF_, PHONET),
	NAME(AF_, IEEE802154), NAME(AF_, CAIF), NAME_WITH(AF_, ALG, &alg_address), NAME(AF_, NFC),
	NAME_WITH(AF_, VSOCK, &vsock_address), NAME(AF_, KCM),
	NAME_WITH(AF_, QIPCRTR, &qrtr_address), NAME(AF_, SMC), NAME_WITH(AF_, XDP, &xdp_address),
	NAME_WITH(AF_, MCTP, &mctp_address));

void decode_sockaddr(struct decoder *decoder, UNUSED const struct type *type,
		     const struct place *place)
{
	const struct name *family = names_find(&address_families, decoder_abi(decoder),
					       view_number(place->bytes, 0, FAMILY_SIZE), ~0ULL);
	struct place address = *place;

	/* Its members are written for addresses of any length. */
	address.is_partial = false;
	if (place->bytes.size == 1)
		emit_buffer(decoder, place->bytes, 1);
	else
		decode_type(decoder, family && family->type ? family->type : &other_address,
			    &address);
}

static void plan_sockaddr(struct planner *planner, UNUSED const struct type *type,
			  struct location location)
{
	u32 is_unix = plan_if_equal(planner, plan_load(planner, location, FAMILY_SIZE), K_AF_UNIX);
	u32 other = plan_jump(planner, 0);

	plan_land(planner, is_unix);
	location.offset += FAMILY_SIZE;
	plan_working_directory(planner, location, NO_REGISTER);
	plan_land(planner, other);
}

const struct type sockaddr_type = { .kind = TYPE_CUSTOM,
				    .width = WORD,
				    .noun = "sockaddr",
				    .length.max = SOCKADDR_STORAGE_SIZE,
				    .decode = decode_sockaddr,
				    .plan = plan_sockaddr };

static void plan_bound_sockaddr(struct planner *planner, const struct type *type,
				struct location location)
{
	u32 xdp = plan_if_equal(planner, plan_load(planner, location, FAMILY_SIZE), K_AF_XDP);
	u32 other = plan_jump(planner, 0);

	plan_land(planner, xdp);
	plan_type(planner, &xdp_address, location);
	plan_land(planner, other);
	plan_sockaddr(planner, type, location);
}

const struct type bound_sockaddr_type = { .kind = TYPE_CUSTOM,
					  .noun = "sockaddr",
					  .length.max = SOCKADDR_STORAGE_SIZE,
					  .decode = decode_sockaddr,
					  .plan = plan_bound_sockaddr };
