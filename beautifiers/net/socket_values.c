#include "net/socket_values.h"

#include "common/ids.h"
#include "net/interface.h"
#include "net/network_address.h"
#include "net/sockaddr_forms.h"

/* Constants from: linux/net_tstamp.h */
#include "constants/socket_values.h"

const struct type sockaddr_in_type = {
	.kind = TYPE_CUSTOM, .width = 4, .length.max = 16, .decode = decode_sockaddr
};
const struct type sockaddr_in6_type = {
	.kind = TYPE_CUSTOM, .width = 4, .length.max = 28, .decode = decode_sockaddr
};

const struct type ucred_type =
	KERNEL_STRUCT("ucred", { "pid", PID }, { "uid", UID }, { "gid", UID });
const struct type in_pktinfo_type =
	KERNEL_STRUCT("in_pktinfo", { "ipi_ifindex", SIGNED_INTERFACE_INDEX },
		      { "ipi_spec_dst", &in_addr_type }, { "ipi_addr", &in_addr_type });
const struct type in6_pktinfo_type = KERNEL_STRUCT("in6_pktinfo", { "ipi6_addr", &in6_addr_type },
						   { "ipi6_ifindex", SIGNED_INTERFACE_INDEX });
const struct type ip6_mtuinfo_type =
	KERNEL_STRUCT("ip6_mtuinfo", { "ip6m_addr", &sockaddr_in6_type }, { "ip6m_mtu", UINT });
const struct type timeval64_type =
	KERNEL_STRUCT("__kernel_sock_timeval", { "tv_sec", S64 }, { "tv_usec", S64 });

const struct names timestamping_flags =
	NAMES(NAME(SOF_TIMESTAMPING_, TX_HARDWARE), NAME(SOF_TIMESTAMPING_, TX_SOFTWARE),
	      NAME(SOF_TIMESTAMPING_, RX_HARDWARE), NAME(SOF_TIMESTAMPING_, RX_SOFTWARE),
	      NAME(SOF_TIMESTAMPING_, SOFTWARE), NAME(SOF_TIMESTAMPING_, SYS_HARDWARE),
	      NAME(SOF_TIMESTAMPING_, RAW_HARDWARE), NAME(SOF_TIMESTAMPING_, OPT_ID),
	      NAME(SOF_TIMESTAMPING_, TX_SCHED), NAME(SOF_TIMESTAMPING_, TX_ACK),
	      NAME(SOF_TIMESTAMPING_, OPT_CMSG), NAME(SOF_TIMESTAMPING_, OPT_TSONLY),
	      NAME(SOF_TIMESTAMPING_, OPT_STATS), NAME(SOF_TIMESTAMPING_, OPT_PKTINFO),
	      NAME(SOF_TIMESTAMPING_, OPT_TX_SWHW), NAME(SOF_TIMESTAMPING_, BIND_PHC),
	      NAME(SOF_TIMESTAMPING_, OPT_ID_TCP), NAME(SOF_TIMESTAMPING_, OPT_RX_FILTER),
	      NAME(SOF_TIMESTAMPING_, TX_COMPLETION));

void emit_escapes(struct decoder *decoder, struct view bytes, bool is_whole)
{
	static const struct idiom up_to_limit = { .text = "$:h" };
	size_t position = emit_position(decoder);

	emit_string(decoder, bytes, 0);
	emit_idiom(decoder, position, is_whole ? &as_escapes : &up_to_limit);
}

static void decode_elements(struct decoder *decoder, const struct type *element,
			    const struct place *place)
{
	size_t stride = type_layout(element, decoder_abi(decoder)).size, offset;

	emit_open(decoder, VALUE_ARRAY);
	for (offset = 0; offset + stride <= place->bytes.size; offset += stride) {
		struct place one = place_slice(place, offset, stride);

		decode_type(decoder, element, &one);
	}
	if (decoder_syntax(decoder) != SYNTAX_STRACE && (place->cut || offset < place->bytes.size))
		emit_mark(decoder, MARK_CUT);
	emit_close(decoder);
}

bool decode_socket_value(struct decoder *decoder, const struct type *type,
			 const struct place *place)
{
	enum abi abi = decoder_abi(decoder);
	const struct type *shape = type ? type_on(type, abi) : NULL;

	if (!shape)
		return false;
	if (place->bytes.size <
		    type_layout(shape->kind == TYPE_STRUCT ? shape->fields[0].type : shape, abi)
			    .size &&
	    shape->kind != TYPE_CUSTOM)
		return false;
	if (shape->kind == TYPE_ARRAY && !shape->length.max)
		decode_elements(decoder, shape->target, place);
	else
		decode_type(decoder, type, place);
	return true;
}
