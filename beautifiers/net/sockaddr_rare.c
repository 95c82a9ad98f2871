/* The addresses of the families that few programs use. */
#include "common/reserved.h"
#include "ioctl/idioms.h"
#include "net/interface.h"
#include "net/network_address.h"
#include "net/sockaddr_forms.h"
#include "net/socket.h"
#include "net/tipc.h"

/*
 * Constants from: linux/if_xdp.h linux/mctp.h linux/qrtr.h linux/tipc.h linux/vm_sockets.h
 * libc:sys/socket.h
 */
#include "constants/sockaddr_rare.h"

/* An unsigned number, of which a few values have names. strace has the others in hexadecimal. */
#define NUMBERED(bytes, table) NAME_OR_HEX(INTEGER(bytes, show_enum_or_decimal, .names = &(table)))

static const struct names vsock_ports = NAMES(NAME(VMADDR_PORT_, ANY));
static const struct names vsock_contexts =
	NAMES(NAME(VMADDR_CID_, ANY), NAME(VMADDR_CID_, HYPERVISOR), NAME(VMADDR_CID_, LOCAL),
	      NAME(VMADDR_CID_, HOST));
static const struct names vsock_flags = NAMES(NAME(VMADDR_FLAG_, TO_HOST));

const struct type vsock_address = ADDRESS_AS(
	16,
	"svm_reserved1=$reserved1, svm_cid=$cid, svm_port=$port, svm_flags=$flags, svm_zero=$zero",
	RESERVED("reserved1", 2), { "port", NUMBERED(4, vsock_ports) },
	{ "cid", NUMBERED(4, vsock_contexts) }, { "flags", FLAGS_OF_WIDTH(1, vsock_flags) },
	RESERVED_AS("zero", IN_STRACE(ARRAY(HEX(1), .max = 3), WITH_IDIOM(&as_escapes, REST(3))),
		    3));

static const struct names algorithm_flags = NAMES(UNLISTED(CRYPTO_ALG_, KERN_DRIVER_ONLY, 0x1000));

#define ALGORITHM_FLAGS IN_STRACE(HEX(4), WITH_IDIOM(&name_in_comment, FLAGS(algorithm_flags)))

const struct type alg_address =
	ADDRESS_AS(25, "salg_type=$type, salg_feat=$feat, salg_mask=$mask, salg_name=$name",
		   { "type", TERMINATED(14) }, { "feat", ALGORITHM_FLAGS },
		   { "mask", ALGORITHM_FLAGS }, { "name", CHARS(.max = 104) });

static const struct names xdp_flags =
	NAMES(NAME(XDP_, SHARED_UMEM), NAME(XDP_, COPY), NAME(XDP_, ZEROCOPY),
	      NAME(XDP_, USE_NEED_WAKEUP), NAME(XDP_, USE_SG));

const struct type xdp_address = ADDRESS_AS(
	16,
	"sxdp_flags=$flags, sxdp_ifindex=$ifindex, sxdp_queue_id=$queue_id, sxdp_shared_umem_fd=$shared_umem_fd",
	{ "flags", FLAGS_OF_WIDTH(2, xdp_flags) }, { "ifindex", INTERFACE_INDEX },
	{ "queue_id", UINT },
	{ "shared_umem_fd", IF_ANY("flags", K_XDP_SHARED_UMEM, FD,
				   IN_STRACE(HIDDEN(INT), UNLESS_CLEAR(HEX(4), 4))) });

const struct type can_address =
	STRUCT_OF(FAMILY, { "ifindex", SIGNED_INTERFACE_INDEX }, { "addr", REST(16) });

static const struct names qrtr_nodes = NAMES(NAME(QRTR_NODE_, BCAST));
static const struct names qrtr_ports = NAMES(NAME(QRTR_PORT_, CTRL));

const struct type qrtr_address = ADDRESS_AS(12, "sq_node=$node, sq_port=$port",
					    { "node", IN_STRACE(UINT, NUMBERED(4, qrtr_nodes)) },
					    { "port", IN_STRACE(UINT, NUMBERED(4, qrtr_ports)) });

static const struct names mctp_networks = NAMES(NAME(MCTP_NET_, ANY));
static const struct names mctp_endpoints = NAMES(NAME(MCTP_ADDR_, NULL), NAME(MCTP_ADDR_, ANY));

const struct type mctp_address = ADDRESS_AS(
	12,
	"__smctp_pad0=$pad0, smctp_network=$network, smctp_addr={s_addr=$addr}, smctp_type=$type, smctp_tag=$tag, __smctp_pad1=$pad1",
	RESERVED("pad0", 2), { "network", IN_STRACE(UINT, NUMBERED(4, mctp_networks)) },
	{ "addr", IN_STRACE(UNSIGNED(1), NUMBERED(1, mctp_endpoints)) }, { "type", HEX(1) },
	{ "tag", HEX(1) }, RESERVED("pad1", 1));

static const struct names tipc_kinds = NAMES(
	NAME_WITH(TIPC_, SERVICE_RANGE,
		  WRITTEN_AS("{nameseq=$}",
			     STRUCT({ "type", UINT }, { "lower", UINT }, { "upper", UINT }))),
	NAME_WITH(TIPC_, SERVICE_ADDR,
		  WRITTEN_AS("{name={name={type=$type, instance=$instance}, domain=$domain}}",
			     STRUCT({ "type", UINT }, { "instance", UINT }, { "domain", HEX(4) }))),
	NAME_WITH(TIPC_, SOCKET_ADDR,
		  WRITTEN_AS("{id=$}", STRUCT({ "ref", UINT }, { "node", HEX(4) }))));

/* It is a signed char. */
static void write_scope(struct strace_writer *writer, const struct value *scope)
{
	struct value magnitude = *scope;

	if (scope->number > INT8_MAX) {
		strace_text(writer, "-");
		magnitude.number = -(int8_t)scope->number;
	}
	strace_plain(writer, &magnitude);
}

const struct type tipc_address =
	ADDRESS_AS(16, "*", { "addrtype", ENUM_OF_WIDTH(1, tipc_kinds) },
		   { "scope", WRITTEN_BY(write_scope, ENUM_OF_WIDTH(1, tipc_scopes)) },
		   { "addr", SWITCH("addrtype", tipc_kinds, REST(12)) });

static const struct names rxrpc_services = {
	NAME_ENTRIES(NAME_AS("CM_SERVICE", 1), NAME_AS("YFS_FS_SERVICE", 2500),
		     NAME_AS("YFS_CM_SERVICE", 2501), NAME_AS("YFS_VL_SERVICE", 2503)),
	.unknown = "???_SERVICE"
};

static void write_transport(struct strace_writer *writer, const struct value *address)
{
	const struct value *family = value_first(address);

	if (!value_member(address, "addr"))
		strace_members(writer, address, "family, $data");
	else if (family->number == K_AF_INET)
		strace_template(writer, address,
				"sin={sin_family=$family, sin_port=$port, sin_addr=$addr}");
	else
		strace_members(
			writer, address,
			"sin6={sin6_family=$family, sin6_port=$port, sin6_flowinfo=$flowinfo, $addr, sin6_scope_id=$scope_id}");
}

static void decode_transport(struct decoder *decoder, UNUSED const struct type *type,
			     const struct place *place)
{
	u64 family = view_number(place->bytes, 0, FAMILY_SIZE), length = 0;
	struct place address;

	decoder_lookup(decoder, "transport_len", &length);
	address = place_slice(place, 0, length < FAMILY_SIZE ? FAMILY_SIZE : length);
	if (family == K_AF_INET || family == K_AF_INET6)
		decode_sockaddr(decoder, NULL, &address);
	else
		decode_type(decoder, &other_address, &address);
}

const struct type rxrpc_address = ADDRESS_AS(
	36, "srx_service=$service, transport_type, transport_len, transport={$transport}",
	{ "service", WITH_IDIOM(&name_in_comment, ENUM_OF_WIDTH(2, rxrpc_services)) },
	{ "transport_type", ENUM_OF_WIDTH(2, socket_types) }, { "transport_len", UNSIGNED(2) },
	{ "transport", WRITTEN_BY(write_transport, CUSTOM(decode_transport, .max = 28)) });

static void write_octet(struct strace_writer *writer, const struct value *number)
{
	strace_printf(writer, "%#02x", (u8)number->number);
}

#define OCTET WRITTEN_BY(write_octet, HEX(1))

const struct type ipx_address = ADDRESS_AS(
	16,
	"sipx_port=$port, sipx_network=htonl($network), sipx_node=$node, sipx_type=$type, sipx_zero=$zero",
	{ "port", NETWORK_PORT }, { "network", INTEGER(4, show_hex, .traits = TRAIT_BIG_ENDIAN) },
	{ "node", IN_STRACE(HARDWARE_ADDRESS_OF(6, NULL), WITH_IDIOM(&as_octets, REST(6))) },
	{ "type", OCTET }, RESERVED_AS("zero", OCTET, 1));

const struct type x25_address =
	ADDRESS_AS(18, "sx25_addr={x25_addr=$addr}", { "addr", TERMINATED(16) });
