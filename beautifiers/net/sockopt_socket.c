/* The options that every socket has. */
#include "clocks/times.h"
#include "common/ids.h"
#include "net/filter.h"
#include "net/interface.h"
#include "net/sockaddr.h"
#include "net/socket.h"
#include "net/socket_values.h"
#include "net/sockopt.h"

/* Constants from: asm/socket.h linux/socket.h */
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

static const struct names rehashing =
	NAMES(NAME(SOCK_TXREHASH_, DISABLED), NAME(SOCK_TXREHASH_, ENABLED),
	      NAME(SOCK_TXREHASH_, DEFAULT));

static void write_rehashing(struct strace_writer *writer, const struct value *value)
{
	strace_plain(writer, value);
	if (value->kind != VALUE_WORD && strace_constants(writer) != CONSTANTS_RAW)
		strace_text(writer, " /* SOCK_TXREHASH_??? */");
}

#define FILTER SPELLED(&socket_filter_program, NULL, .given = FITS_EXACTLY)

const struct names socket_options = NAMES(
	NAME_WITH(SO_, DEBUG, &int_option), NAME_WITH(SO_, REUSEADDR, &int_option),
	NAME_WITH(SO_, TYPE, ENUM(socket_types)),
	NAME_WITH(SO_, ERROR, SPELLED(SOCKET_ERROR, ERROR_CONSTANT, .returned = FITS_IN_PART)),
	NAME_WITH(SO_, DONTROUTE, &int_option), NAME_WITH(SO_, BROADCAST, &int_option),
	NAME_WITH(SO_, SNDBUF, &int_option), NAME_WITH(SO_, RCVBUF, &int_option),
	NAME_WITH(SO_, SNDBUFFORCE, &int_option), NAME_WITH(SO_, RCVBUFFORCE, &int_option),
	NAME_WITH(SO_, KEEPALIVE, &int_option), NAME_WITH(SO_, OOBINLINE, &int_option),
	NAME_WITH(SO_, NO_CHECK, &int_option), NAME_WITH(SO_, PRIORITY, &int_option),
	NAME_WITH(SO_, LINGER, SPELLED(&linger, NULL, FITS_IF_WHOLE, FITS_IN_PART, 0)),
	NAME_WITH(SO_, BSDCOMPAT, &int_option), NAME_WITH(SO_, REUSEPORT, &int_option),
	NAME_WITH(SO_, PASSCRED, &int_option),
	NAME_WITH(SO_, PEERCRED, SPELLED(&ucred_type, NULL, .returned = FITS_IN_PART)),
	NAME_WITH(SO_, RCVLOWAT, &int_option), NAME_WITH(SO_, SNDLOWAT, &int_option),
	NAME_WITH(SO_, RCVTIMEO_OLD, &timeval_type), NAME_WITH(SO_, SNDTIMEO_OLD, &timeval_type),
	NAME_WITH(SO_, SECURITY_AUTHENTICATION, INT),
	NAME_WITH(SO_, SECURITY_ENCRYPTION_TRANSPORT, INT),
	NAME_WITH(SO_, SECURITY_ENCRYPTION_NETWORK, INT), NAME_WITH(SO_, BINDTODEVICE, CHARS()),
	NAME_WITH(SO_, ATTACH_FILTER, FILTER), NAME_WITH(SO_, DETACH_FILTER, &int_option),
	NAME_WITH(SO_, PEERNAME, &sockaddr_type), NAME_WITH(SO_, ACCEPTCONN, &int_option),
	NAME_WITH(SO_, PEERSEC, CHARS()), NAME_WITH(SO_, PASSSEC, &int_option),
	NAME_WITH(SO_, MARK, SPELLED_INT(UINT)), NAME_WITH(SO_, PROTOCOL, INT),
	NAME_WITH(SO_, DOMAIN, ENUM(address_families)), NAME_WITH(SO_, RXQ_OVFL, &int_option),
	NAME_WITH(SO_, WIFI_STATUS, &int_option), NAME_WITH(SO_, PEEK_OFF, &int_option),
	NAME_WITH(SO_, NOFCS, &int_option), NAME_WITH(SO_, LOCK_FILTER, &int_option),
	NAME_WITH(SO_, SELECT_ERR_QUEUE, &int_option), NAME_WITH(SO_, BUSY_POLL, &int_option),
	NAME_WITH(SO_, MAX_PACING_RATE, CUSTOM(decode_rate, .max = 8)),
	NAME_WITH(SO_, BPF_EXTENSIONS, INT), NAME_WITH(SO_, INCOMING_CPU, &int_option),
	NAME_WITH(SO_, ATTACH_BPF, FD), NAME_WITH(SO_, ATTACH_REUSEPORT_CBPF, FILTER),
	NAME_WITH(SO_, ATTACH_REUSEPORT_EBPF, FD), NAME_WITH(SO_, CNX_ADVICE, &int_option),
	NAME_WITH(SO_, MEMINFO, ARRAY(UINT)), NAME_WITH(SO_, INCOMING_NAPI_ID, SPELLED_INT(UINT)),
	NAME_WITH(SO_, COOKIE, U64), NAME_WITH(SO_, PEERGROUPS, ARRAY(UID)),
	NAME_WITH(SO_, ZEROCOPY, &int_option), NAME_WITH(SO_, TXTIME, &sock_txtime),
	NAME_WITH(SO_, BINDTOIFINDEX, SIGNED_INTERFACE_INDEX),
	NAME_WITH(SO_, TIMESTAMP_OLD, &int_option), NAME_WITH(SO_, TIMESTAMPNS_OLD, &int_option),
	NAME_WITH(SO_, TIMESTAMPING_OLD, SPELLED_INT(&so_timestamping)),
	NAME_WITH(SO_, TIMESTAMP_NEW, &int_option), NAME_WITH(SO_, TIMESTAMPNS_NEW, &int_option),
	NAME_WITH(SO_, TIMESTAMPING_NEW, SPELLED_INT(&so_timestamping)),
	NAME_WITH(SO_, RCVTIMEO_NEW, &timeval64_type),
	NAME_WITH(SO_, SNDTIMEO_NEW, &timeval64_type),
	NAME_WITH(SO_, DETACH_REUSEPORT_BPF, &int_option),
	NAME_WITH(SO_, PREFER_BUSY_POLL, &int_option),
	NAME_WITH(SO_, BUSY_POLL_BUDGET, &int_option), NAME_WITH(SO_, NETNS_COOKIE, U64),
	NAME_WITH(SO_, BUF_LOCK, INT), NAME_WITH(SO_, RESERVE_MEM, &int_option),
	NAME_WITH(SO_, TXREHASH,
		  SPELLED(INT, WRITTEN_BY(write_rehashing, NUMBER_OR(4, rehashing)), FITS_IF_WHOLE,
			  FITS_IN_PART, 0)),
	NAME_WITH(SO_, RCVMARK, &int_option), NAME_WITH(SO_, PASSPIDFD, &int_option),
	NAME_WITH(SO_, PEERPIDFD, SPELLED(FD, NULL, .returned = FITS_IN_PART)),
	NAME(SO_, DEVMEM_LINEAR), NAME(SO_, DEVMEM_DMABUF),
	NAME_WITH(SO_, DEVMEM_DONTNEED,
		  ARRAY(STRUCT({ "token_start", UINT }, { "token_count", UINT }))),
	NAME_WITH(SO_, RCVPRIORITY, &int_option), NAME_WITH(SO_, PASSRIGHTS, &int_option),
	NAME_WITH(SO_, INQ, &int_option), NAME_WITH(SO_, RIGHTS_NOTRUNC, INT));
