/* Sending and receiving. */
#include "clocks/times.h"
#include "io/io.h"
#include "io/payload.h"
#include "net/cmsg.h"
#include "net/mmsg.h"
#include "net/sockaddr.h"
#include "netlink/netlink.h"
#include "row.h"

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

/* clang-format off */
#define TAKES_NO_DATA (K_MSG_PEEK | K_MSG_ERRQUEUE)
#define SENDS(to, ...) \
	EFFECT(CONNECTS, .fd = "fd", .address = to, WHEN(HAS_ANY("flags", K_MSG_FASTOPEN))), \
	EFFECT(WRITES, .fd = "fd", .address = to, __VA_ARGS__)
#define RECEIVES(from, ...) \
	EFFECT(CHECKS, .fd = "fd", WHEN(HAS_ANY("flags", TAKES_NO_DATA))), \
	EFFECT(READS, .fd = "fd", .address = from, WHEN(HAS_NONE("flags", TAKES_NO_DATA)), __VA_ARGS__)
#define RECEIVES_FDS(in) MAKES_FDS(in, WHEN(HAS_ANY("flags", K_MSG_CMSG_CLOEXEC)))
#define ALONE .other = "ret"
#define IN_BATCH .batch = "mmsg", .other = "msg_len"
/* clang-format on */

SYSCALL(send, LONG, CLASS_NET | DOES(WRITES_TO("fd")), SEND_ARGUMENTS);
SYSCALL(sendto, LONG, CLASS_NET | DOES(SENDS("addr", ALONE)), SEND_ARGUMENTS,
	{ "addr", IN(SOCKADDR("addr_len")) }, { "addr_len", INT });
SYSCALL(recv, LONG, CLASS_NET | DOES(RECEIVES(NULL, ALONE)), RECV_ARGUMENTS);
SYSCALL(recvfrom, LONG, CLASS_NET | DOES(RECEIVES("addr", ALONE)), RECV_ARGUMENTS,
	{ "addr", OUT(SOCKADDR("addr_len")) }, { "addr_len", INOUT(CHANGED_IF("addr", INT)) });

#define IOVEC_OF(base) KERNEL_STRUCT("iovec", { "iov_base", base }, { "iov_len", SIZE })

static const struct type netlink_sent = IOVEC_OF(IN(NETLINK_MESSAGES(0, .of = "iov_len")));
static const struct type netlink_received =
	IOVEC_OF(OUT(NETLINK_MESSAGES(TRAIT_SHARE, .of = "iov_len")));
static const struct type left_empty = IOVEC_OF(ADDRESS);

#define HEADER_SENT(iovec) \
	KERNEL_STRUCT("user_msghdr", { "msg_name", IN(SOCKADDR("msg_namelen")) }, \
		      { "msg_namelen", INT }, { "msg_iov", IN(ARRAY(iovec, .of = "msg_iovlen")) }, \
		      { "msg_iovlen", SIZE }, { "msg_control", IN(&control_messages) }, \
		      { "msg_controllen", SIZE }, { "msg_flags", FLAGS(message_flags) })
#define HEADER_RECEIVED(iovec, total) \
	KERNEL_STRUCT("user_msghdr", { "msg_name", OUT(SOCKADDR("msg_namelen")) }, \
		      { "msg_namelen", CHANGED_IF("msg_name", INT) }, \
		      { "msg_iov", SCATTERED(total, OUT(ARRAY(iovec, .of = "msg_iovlen"))) }, \
		      { "msg_iovlen", SIZE }, { "msg_control", OUT(&control_messages) }, \
		      { "msg_controllen", CHANGED(SIZE) }, \
		      { "msg_flags", AFTER(FLAGS(message_flags)) })

static const struct type header_sent = HEADER_SENT(&iovec_read_by_kernel);
static const struct type netlink_header_sent = HEADER_SENT(&netlink_sent);
static const struct type batch_sent[] = { MMSGHDR(&header_sent), MMSGHDR(&netlink_header_sent) };

SYSCALL(sendmsg, LONG, CLASS_NET | DOES(SENDS("msg_name", ALONE)), { "fd", FD },
	{ "msg", SENT(IN(&header_sent), IN(&netlink_header_sent)) }, MESSAGE_FLAGS);
SYSCALL(sendmmsg, INT, CLASS_NET | DOES(SENDS("msg_name", IN_BATCH)), { "fd", FD },
	{ "mmsg", SENT(MMSG(TRAIT_IN, &batch_sent[0]), MMSG(TRAIT_IN, &batch_sent[1])) },
	{ "vlen", UINT }, MESSAGE_FLAGS);

/* In the order of enum payload_form. */
#define HEADERS_RECEIVED(total) \
	{ \
		HEADER_RECEIVED(&iovec_filled_by_kernel, total), \
			HEADER_RECEIVED(&netlink_received, total), \
			HEADER_RECEIVED(&left_empty, total) \
	}

static const struct type alone[] = HEADERS_RECEIVED("ret");
static const struct type in_batch[] = HEADERS_RECEIVED("msg_len");
static const struct type batch_received[] = { MMSGHDR(&in_batch[0]), MMSGHDR(&in_batch[1]),
					      MMSGHDR(&in_batch[2]) };

#define BATCH(form) MMSG(TRAIT_OUT, &batch_received[form])
#define RECVMMSG_ARGUMENTS \
	{ "fd", FD }, { "mmsg", RECEIVED(BATCH(0), BATCH(1), BATCH(2)) }, { "vlen", UINT }, \
		MESSAGE_FLAGS

SYSCALL(recvmsg, LONG, CLASS_NET | DOES(RECEIVES("msg_name", ALONE), RECEIVES_FDS("msg")),
	{ "fd", FD }, { "msg", RECEIVED(INOUT(&alone[0]), INOUT(&alone[1]), INOUT(&alone[2])) },
	MESSAGE_FLAGS);
SYSCALL(recvmmsg, INT, CLASS_NET | DOES(RECEIVES("msg_name", IN_BATCH), RECEIVES_FDS("mmsg")),
	RECVMMSG_ARGUMENTS, { "timeout", INOUT(CHANGED_IF("ret", &timespec_type)) });
SYSCALL(recvmmsg_time64, INT,
	CLASS_NET | DOES(RECEIVES("msg_name", IN_BATCH), RECEIVES_FDS("mmsg")), RECVMMSG_ARGUMENTS,
	{ "timeout", INOUT(CHANGED_IF("ret", &timespec64_type)) });
