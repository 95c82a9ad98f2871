/* Sending and receiving. */
#include "cmsg.h"
#include "io.h"
#include "mmsg.h"
#include "netlink.h"
#include "payload.h"
#include "row.h"
#include "sockaddr.h"
#include "times.h"

/* Constants from: libc:sys/socket.h */
#include "constants/messages.h"

static const struct names message_flags =
	NAMES(NAME(MSG_, OOB), NAME(MSG_, PEEK), NAME(MSG_, DONTROUTE), NAME(MSG_, CTRUNC),
	      NAME_AS("PROBE", K_MSG_PROXY), NAME(MSG_, TRUNC), NAME(MSG_, DONTWAIT),
	      NAME(MSG_, EOR), NAME(MSG_, WAITALL), NAME(MSG_, FIN), NAME(MSG_, SYN),
	      NAME(MSG_, CONFIRM), NAME(MSG_, RST), NAME(MSG_, ERRQUEUE), NAME(MSG_, NOSIGNAL),
	      NAME(MSG_, MORE), NAME(MSG_, WAITFORONE), NAME(MSG_, BATCH), NAME(MSG_, SOCK_DEVMEM),
	      NAME(MSG_, ZEROCOPY), NAME(MSG_, FASTOPEN), NAME(MSG_, CMSG_CLOEXEC));

#define MESSAGE_FLAGS \
	{ \
		"flags", FLAGS(message_flags) \
	}

#define SEND_ARGUMENTS \
	{ "fd", FD }, \
		{ "buff", SENT(IN(BYTES(.of = "len")), IN(NETLINK_MESSAGES(0, .of = "len"))) }, \
		{ "len", SIZE }, MESSAGE_FLAGS
#define RECV_ARGUMENTS \
	{ "fd", FD }, \
		{ "ubuf", \
		  RECEIVED(BYTES_RETURNED("size"), \
			   OUT(NETLINK_MESSAGES(0, .of = "ret", .also = "size")), ADDRESS) }, \
		{ "size", SIZE }, MESSAGE_FLAGS

SYSCALL(send, LONG, CLASS_NET, SEND_ARGUMENTS);
SYSCALL(sendto, LONG, CLASS_NET, SEND_ARGUMENTS, { "addr", IN(SOCKADDR("addr_len")) },
	{ "addr_len", INT });
SYSCALL(recv, LONG, CLASS_NET, RECV_ARGUMENTS);
SYSCALL(recvfrom, LONG, CLASS_NET, RECV_ARGUMENTS, { "addr", OUT(SOCKADDR("addr_len")) },
	{ "addr_len", UPDATED(INT) });

#define IOVEC_OF(base) KERNEL_STRUCT("iovec", { "iov_base", base }, { "iov_len", SIZE })

static const struct type netlink_sent = IOVEC_OF(IN(NETLINK_MESSAGES(0, .of = "iov_len")));
static const struct type netlink_received =
	IOVEC_OF(OUT(NETLINK_MESSAGES(TRAIT_SHARE, .of = "iov_len")));
static const struct type left_empty = IOVEC_OF(ADDRESS);

#define MSGHDR(...) TYPE(.kind = TYPE_STRUCT, .tag = "user_msghdr", .fields = FIELDS(__VA_ARGS__))
#define HEADER_SENT(iovec) \
	MSGHDR({ "msg_name", IN(SOCKADDR("msg_namelen")) }, { "msg_namelen", INT }, \
	       { "msg_iov", IN(ARRAY(iovec, .of = "msg_iovlen")) }, { "msg_iovlen", SIZE }, \
	       { "msg_control", IN(&control_messages) }, { "msg_controllen", SIZE }, \
	       { "msg_flags", FLAGS(message_flags) })
#define HEADER_RECEIVED(iovec, total) \
	MSGHDR({ "msg_name", OUT(SOCKADDR("msg_namelen")) }, { "msg_namelen", CHANGED(INT) }, \
	       { "msg_iov", SCATTERED(total, OUT(ARRAY(iovec, .of = "msg_iovlen"))) }, \
	       { "msg_iovlen", SIZE }, { "msg_control", OUT(&control_messages) }, \
	       { "msg_controllen", CHANGED(SIZE) }, { "msg_flags", AFTER(FLAGS(message_flags)) })

#define ONE_SENT(iovec) IN(HEADER_SENT(iovec))
#define MANY_SENT(iovec) MMSG(TRAIT_IN, HEADER_SENT(iovec))
#define ONE_RECEIVED(iovec) INOUT(HEADER_RECEIVED(iovec, "ret"))
#define MANY_RECEIVED(iovec) MMSG(TRAIT_OUT, HEADER_RECEIVED(iovec, "msg_len"))
#define SENT_AS(form) SENT(form(&iovec_read_by_kernel), form(&netlink_sent))
#define RECEIVED_AS(form) \
	RECEIVED(form(&iovec_filled_by_kernel), form(&netlink_received), form(&left_empty))

#define RECVMMSG_ARGUMENTS \
	{ "fd", FD }, { "mmsg", RECEIVED_AS(MANY_RECEIVED) }, { "vlen", UINT }, MESSAGE_FLAGS

SYSCALL(sendmsg, LONG, CLASS_NET, { "fd", FD }, { "msg", SENT_AS(ONE_SENT) }, MESSAGE_FLAGS);
SYSCALL(recvmsg, LONG, CLASS_NET, { "fd", FD }, { "msg", RECEIVED_AS(ONE_RECEIVED) },
	MESSAGE_FLAGS);
SYSCALL(sendmmsg, INT, CLASS_NET, { "fd", FD }, { "mmsg", SENT_AS(MANY_SENT) }, { "vlen", UINT },
	MESSAGE_FLAGS);
SYSCALL(recvmmsg, INT, CLASS_NET, RECVMMSG_ARGUMENTS, { "timeout", UPDATED(&timespec_type) });
SYSCALL(recvmmsg_time64, INT, CLASS_NET, RECVMMSG_ARGUMENTS,
	{ "timeout", UPDATED(&timespec64_type) });
