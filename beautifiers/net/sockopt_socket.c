/* The options that every socket has. */
#include "clocks/times.h"
#include "common/ids.h"
#include "net/filter.h"
#include "net/sockaddr.h"
#include "net/socket.h"
#include "net/socket_values.h"
#include "net/sockopt.h"

/* Constants from: asm/socket.h */
#include "constants/sockopt_socket.h"

/* 32 bits wide, or 64 where the program gives that much room. */
static void decode_rate(struct decoder *decoder, UNUSED const struct type *type,
			const struct place *place)
{
	if (!decode_socket_value(decoder, place->bytes.size < sizeof(u64) ? UINT : U64, place))
		emit_buffer(decoder, place->bytes, place->bytes.size);
}

static const struct type linger = KERNEL_STRUCT("linger", { "l_onoff", INT }, { "l_linger", INT });
static const struct type so_timestamping = KERNEL_STRUCT(
	"so_timestamping", { "flags", FLAGS(timestamping_flags) }, { "bind_phc", INT });
static const struct type sock_txtime =
	KERNEL_STRUCT("sock_txtime", { "clockid", CLOCK_ID }, { "flags", HEX(4) });

const struct names socket_options = NAMES(
	NAME_WITH(SO_, DEBUG, INT), NAME_WITH(SO_, REUSEADDR, INT),
	NAME_WITH(SO_, TYPE, ENUM(socket_types)), NAME_WITH(SO_, ERROR, SOCKET_ERROR),
	NAME_WITH(SO_, DONTROUTE, INT), NAME_WITH(SO_, BROADCAST, INT), NAME_WITH(SO_, SNDBUF, INT),
	NAME_WITH(SO_, RCVBUF, INT), NAME_WITH(SO_, SNDBUFFORCE, INT),
	NAME_WITH(SO_, RCVBUFFORCE, INT), NAME_WITH(SO_, KEEPALIVE, INT),
	NAME_WITH(SO_, OOBINLINE, INT), NAME_WITH(SO_, NO_CHECK, INT),
	NAME_WITH(SO_, PRIORITY, INT), NAME_WITH(SO_, LINGER, &linger),
	NAME_WITH(SO_, BSDCOMPAT, INT), NAME_WITH(SO_, REUSEPORT, INT),
	NAME_WITH(SO_, PASSCRED, INT), NAME_WITH(SO_, PEERCRED, &ucred_type),
	NAME_WITH(SO_, RCVLOWAT, INT), NAME_WITH(SO_, SNDLOWAT, INT),
	NAME_WITH(SO_, RCVTIMEO_OLD, &timeval_type), NAME_WITH(SO_, SNDTIMEO_OLD, &timeval_type),
	NAME_WITH(SO_, SECURITY_AUTHENTICATION, INT),
	NAME_WITH(SO_, SECURITY_ENCRYPTION_TRANSPORT, INT),
	NAME_WITH(SO_, SECURITY_ENCRYPTION_NETWORK, INT), NAME_WITH(SO_, BINDTODEVICE, CHARS()),
	NAME_WITH(SO_, ATTACH_FILTER, &socket_filter_program), NAME_WITH(SO_, DETACH_FILTER, INT),
	NAME_WITH(SO_, PEERNAME, &sockaddr_type), NAME_WITH(SO_, ACCEPTCONN, INT),
	NAME_WITH(SO_, PEERSEC, CHARS()), NAME_WITH(SO_, PASSSEC, INT), NAME_WITH(SO_, MARK, UINT),
	NAME_WITH(SO_, PROTOCOL, INT), NAME_WITH(SO_, DOMAIN, ENUM(address_families)),
	NAME_WITH(SO_, RXQ_OVFL, INT), NAME_WITH(SO_, WIFI_STATUS, INT),
	NAME_WITH(SO_, PEEK_OFF, INT), NAME_WITH(SO_, NOFCS, INT), NAME_WITH(SO_, LOCK_FILTER, INT),
	NAME_WITH(SO_, SELECT_ERR_QUEUE, INT), NAME_WITH(SO_, BUSY_POLL, INT),
	NAME_WITH(SO_, MAX_PACING_RATE, CUSTOM(decode_rate, .max = 8)),
	NAME_WITH(SO_, BPF_EXTENSIONS, INT), NAME_WITH(SO_, INCOMING_CPU, INT),
	NAME_WITH(SO_, ATTACH_BPF, FD),
	NAME_WITH(SO_, ATTACH_REUSEPORT_CBPF, &socket_filter_program),
	NAME_WITH(SO_, ATTACH_REUSEPORT_EBPF, FD), NAME_WITH(SO_, CNX_ADVICE, INT),
	NAME_WITH(SO_, MEMINFO, ARRAY(UINT)), NAME_WITH(SO_, INCOMING_NAPI_ID, UINT),
	NAME_WITH(SO_, COOKIE, U64), NAME_WITH(SO_, PEERGROUPS, ARRAY(UID)),
	NAME_WITH(SO_, ZEROCOPY, INT), NAME_WITH(SO_, TXTIME, &sock_txtime),
	NAME_WITH(SO_, BINDTOIFINDEX, INT), NAME_WITH(SO_, TIMESTAMP_OLD, INT),
	NAME_WITH(SO_, TIMESTAMPNS_OLD, INT), NAME_WITH(SO_, TIMESTAMPING_OLD, &so_timestamping),
	NAME_WITH(SO_, TIMESTAMP_NEW, INT), NAME_WITH(SO_, TIMESTAMPNS_NEW, INT),
	NAME_WITH(SO_, TIMESTAMPING_NEW, &so_timestamping),
	NAME_WITH(SO_, RCVTIMEO_NEW, &timeval64_type),
	NAME_WITH(SO_, SNDTIMEO_NEW, &timeval64_type), NAME_WITH(SO_, DETACH_REUSEPORT_BPF, INT),
	NAME_WITH(SO_, PREFER_BUSY_POLL, INT), NAME_WITH(SO_, BUSY_POLL_BUDGET, INT),
	NAME_WITH(SO_, NETNS_COOKIE, U64), NAME_WITH(SO_, BUF_LOCK, INT),
	NAME_WITH(SO_, RESERVE_MEM, INT), NAME_WITH(SO_, TXREHASH, INT),
	NAME_WITH(SO_, RCVMARK, INT), NAME_WITH(SO_, PASSPIDFD, INT), NAME_WITH(SO_, PEERPIDFD, FD),
	NAME(SO_, DEVMEM_LINEAR), NAME(SO_, DEVMEM_DMABUF),
	NAME_WITH(SO_, DEVMEM_DONTNEED,
		  ARRAY(STRUCT({ "token_start", UINT }, { "token_count", UINT }))),
	NAME_WITH(SO_, RCVPRIORITY, INT), NAME_WITH(SO_, PASSRIGHTS, INT), NAME_WITH(SO_, INQ, INT),
	NAME_WITH(SO_, RIGHTS_NOTRUNC, INT));
