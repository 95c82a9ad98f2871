#include "net/sockaddr_forms.h"

#include "common/reserved.h"
#include "common/steps.h"
#include "net/ethernet.h"
#include "net/interface.h"
#include "net/network_address.h"

/* Constants from: linux/if_packet.h libc:sys/socket.h */
#include "constants/sockaddr.h"

#define IN6_ADDRESS_OFFSET 8
#define IN6_SCOPE_OFFSET 24
#define LINK_ADDRESS_MAX 116

/* strace shows them whole. */
void decode_rest(struct decoder *decoder, UNUSED const struct type *type, const struct place *place)
{
	if (decoder_syntax(decoder) == SYNTAX_STRACE)
		emit_string(decoder, place->bytes, MARK_FIXED_SIZE);
	else
		emit_buffer(decoder, place->bytes, place->bytes.size);
}

static void write_octets(struct strace_writer *writer, const struct value *bytes)
{
	strace_text(writer, "[");
	for (size_t i = 0; i < bytes->text.size; i++)
		strace_printf(writer, "%s%#02x", i ? ", " : "", bytes->text.data[i]);
	strace_text(writer, bytes->marks & MARK_CUT ? ", ...]" : "]");
}

static void write_escapes(struct strace_writer *writer, const struct value *bytes)
{
	strace_quoted(writer, bytes->text, QUOTE_IN_HEX);
}

const struct idiom as_octets = { .write = write_octets }, as_escapes = { .write = write_escapes };

const struct type other_address =
	ADDRESS_AS(0, "sa_data=$data", { "data", REST(SOCKADDR_STORAGE_SIZE - FAMILY_SIZE) });

static void decode_unix_path(struct decoder *decoder, UNUSED const struct type *type,
			     const struct place *place)
{
	struct view path = place->bytes;
	size_t length = strnlen((const char *)path.data, path.size);
	/* The kernel ends the paths that it returns, though it does not ask that of programs. */
	bool cut = place->is_output && length == path.size && length < UNIX_NAME_MAX &&
		   decoder_syntax(decoder) != SYNTAX_STRACE;

	if (length)
		emit_string(decoder, view_slice(path, 0, length),
			    MARK_PATH | (cut ? MARK_CUT : 0) |
				    (place->is_output ? 0 : MARK_LOOKED_UP));
	else
		emit_string(decoder, path, MARK_ABSTRACT);
}

static const struct type unix_address =
	ADDRESS_AS(0, "sun_path=$path", { "path", CUSTOM(decode_unix_path, .max = UNIX_NAME_MAX) });

const struct type inet_address =
	ADDRESS_AS(16, "sin_port=$port, sin_addr=$addr", { "port", NETWORK_PORT },
		   { "addr", &in_addr_type }, RESERVED_ARRAY("zero", 1, 8));

/* clang-format off */
#define UNLESS_ZERO(name, type) \
	{ name, IN_STRACE(IF_ANY(name, UINT32_MAX, type, HIDDEN(type)), type) }
#define FLOW_INFO INTEGER(4, show_hex, .traits = TRAIT_BIG_ENDIAN, .idiom = &network_order)
#define INET6_ADDRESS(scope) \
	ADDRESS_AS(0, "sin6_port=$port, sin6_flowinfo=$flowinfo, $addr, sin6_scope_id=$scope_id", \
		   { "port", NETWORK_PORT }, UNLESS_ZERO("flowinfo", FLOW_INFO), \
		   { "addr", IN6_MEMBER("sin6_addr") }, UNLESS_ZERO("scope_id", scope))
/* clang-format on */

static const struct type link_local_address = INET6_ADDRESS(INTERFACE_INDEX),
			 wider_address = INET6_ADDRESS(UINT);

/* The scope is an interface for fe80::/10, and for multicast within a link. */
static void decode_inet6_address(struct decoder *decoder, UNUSED const struct type *type,
				 const struct place *place)
{
	u16 prefix = __builtin_bswap16(view_number(place->bytes, IN6_ADDRESS_OFFSET, sizeof(u16)));
	bool is_link_local = (prefix & 0xffc0) == 0xfe80 || (prefix & 0xff0f) == 0xff02;

	decode_type(decoder, is_link_local ? &link_local_address : &wider_address, place);
}

const struct type inet6_address = ADDRESS_BY(IN6_SCOPE_OFFSET, decode_inet6_address);

static void write_groups(struct strace_writer *writer, const struct value *groups)
{
	strace_printf(writer, "%#08x", (u32)groups->number);
}

static const struct type netlink_address =
	ADDRESS_AS(12, "nl_pad=$pad, nl_pid=$pid:d, nl_groups=$groups", RESERVED("pad", 2),
		   { "pid", UINT }, { "groups", WRITTEN_BY(write_groups, HEX(4)) });

static void decode_link_octets(struct decoder *decoder, UNUSED const struct type *type,
			       const struct place *place)
{
	u64 length;

	if (decoder_lookup(decoder, "halen", &length) && length)
		emit_string(decoder, view_slice(place->bytes, 0, length),
			    length > place->bytes.size ? MARK_CUT : 0);
}

static const struct names packet_types =
	NAMES(NAME(PACKET_, HOST), NAME(PACKET_, BROADCAST), NAME(PACKET_, MULTICAST),
	      NAME(PACKET_, OTHERHOST), NAME(PACKET_, OUTGOING), NAME(PACKET_, LOOPBACK),
	      NAME(PACKET_, USER), NAME(PACKET_, KERNEL));

const struct type packet_address = ADDRESS_AS(
	20,
	"sll_protocol=$protocol, sll_ifindex=$ifindex, sll_hatype=$hatype, sll_pkttype=$pkttype, sll_halen=$halen, sll_addr=$addr",
	{ "protocol", WITH_IDIOM(&network_order, ETHERNET_PROTOCOL) },
	{ "ifindex", SIGNED_INTERFACE_INDEX }, { "hatype", ENUM_OF_WIDTH(2, hardware_types) },
	{ "pkttype", ENUM_OF_WIDTH(1, packet_types) }, { "halen", UNSIGNED(1) },
	{ "addr", IN_STRACE(HARDWARE_ADDRESS_OF(LINK_ADDRESS_MAX, "halen"),
			    WITH_IDIOM(&as_octets, CUSTOM(decode_link_octets))) });

/* The first release showed such an address as bytes. */
#define LATER(address) DEEPER(&other_address, address)

const struct names address_families = NAMES(
	NAME(AF_, UNSPEC), NAME_WITH(AF_, UNIX, &unix_address), NAME_WITH(AF_, INET, &inet_address),
	NAME(AF_, AX25), NAME_WITH(AF_, IPX, LATER(&ipx_address)), NAME(AF_, APPLETALK),
	NAME(AF_, NETROM), NAME(AF_, BRIDGE), NAME(AF_, ATMPVC),
	NAME_WITH(AF_, X25, LATER(&x25_address)), NAME_WITH(AF_, INET6, &inet6_address),
	NAME(AF_, ROSE), NAME(AF_, DECnet), NAME(AF_, NETBEUI), NAME(AF_, SECURITY), NAME(AF_, KEY),
	NAME_WITH(AF_, NETLINK, &netlink_address), NAME_WITH(AF_, PACKET, &packet_address),
	NAME(AF_, ASH), NAME(AF_, ECONET), NAME(AF_, ATMSVC), NAME(AF_, RDS), NAME(AF_, SNA),
	NAME(AF_, IRDA), NAME(AF_, PPPOX), NAME(AF_, WANPIPE), NAME(AF_, LLC), NAME(AF_, IB),
	NAME(AF_, MPLS), NAME_WITH(AF_, CAN, IN_STRACE(&can_address, &other_address)),
	NAME_WITH(AF_, TIPC, LATER(&tipc_address)),
	NAME_WITH(AF_, BLUETOOTH, LATER(&bluetooth_address)), NAME(AF_, IUCV),
	NAME_WITH(AF_, RXRPC, LATER(&rxrpc_address)), NAME(AF_, ISDN), NAME(AF_, PHONET),
	NAME_WITH(AF_, IEEE802154, LATER(&ieee802154_address)), NAME(AF_, CAIF),
	NAME_WITH(AF_, ALG, &alg_address), NAME_WITH(AF_, NFC, LATER(&nfc_address)),
	NAME_WITH(AF_, VSOCK, &vsock_address), NAME(AF_, KCM),
	NAME_WITH(AF_, QIPCRTR, &qrtr_address), NAME(AF_, SMC), NAME_WITH(AF_, XDP, &xdp_address),
	NAME_WITH(AF_, MCTP, &mctp_address));

void decode_sockaddr(struct decoder *decoder, UNUSED const struct type *type,
		     const struct place *place)
{
	const struct name *family = names_find(&address_families, decoder_abi(decoder),
					       view_number(place->bytes, 0, FAMILY_SIZE), ~0ULL);
	const struct type *form = family && family->type ? family->type : &other_address;
	bool is_for_strace = decoder_syntax(decoder) == SYNTAX_STRACE;
	struct place address = *place;

	/* Its members are written for addresses of any length. */
	address.is_partial = false;
	address.cut &= !is_for_strace;
	if ((is_for_strace || form->kind == TYPE_DEEPER) &&
	    place->bytes.size < type_on(form, decoder_abi(decoder))->length.least)
		form = &other_address;
	if (place->bytes.size == 1)
		emit_buffer(decoder, place->bytes, 1);
	else
		decode_type(decoder, form, &address);
}

/* strace follows it only if there is an address for it to be the length of. */
void decode_sockaddr_length(struct decoder *decoder, const struct type *type,
			    const struct place *place)
{
	decode_type(decoder, decoder_is_nonzero(decoder, type->context) ? type->target : ADDRESS,
		    place);
}

static void plan_socket_path(struct planner *planner, UNUSED const struct type *type,
			     struct location location)
{
	location.offset += FAMILY_SIZE;
	plan_working_directory(planner, location, NO_REGISTER);
}

static void plan_sockaddr(struct planner *planner, UNUSED const struct type *type,
			  struct location location)
{
	u8 family = plan_load(planner, location, FAMILY_SIZE);
	u32 refers_to_nothing = plan_if_equal(planner, family, K_AF_INET);

	plan_type_if(planner, family, K_AF_UNIX,
		     TYPE(.kind = TYPE_CUSTOM, .plan = plan_socket_path), location);
	plan_type_if(planner, family, K_AF_INET6, &link_local_address, location);
	plan_type_if(planner, family, K_AF_PACKET, &packet_address, location);
	plan_type_if(planner, family, K_AF_CAN, &can_address, location);
	plan_land(planner, refers_to_nothing);
}

const struct type sockaddr_type = { .kind = TYPE_CUSTOM,
				    .width = WORD,
				    .noun = "sockaddr",
				    .length = { .max = SOCKADDR_STORAGE_SIZE,
						.least = FAMILY_SIZE },
				    .decode = decode_sockaddr,
				    .plan = plan_sockaddr };

static void plan_bound_sockaddr(struct planner *planner, const struct type *type,
				struct location location)
{
	plan_type_if(planner, plan_load(planner, location, FAMILY_SIZE), K_AF_XDP, &xdp_address,
		     location);
	plan_sockaddr(planner, type, location);
}

const struct type bound_sockaddr_type = { .kind = TYPE_CUSTOM,
					  .noun = "sockaddr",
					  .length = { .max = SOCKADDR_STORAGE_SIZE,
						      .least = FAMILY_SIZE },
					  .decode = decode_sockaddr,
					  .plan = plan_bound_sockaddr };
