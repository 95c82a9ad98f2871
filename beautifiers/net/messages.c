/* Sending and receiving. */
#include "clocks/times.h"
#include "io/io.h"
#include "io/payload.h"
#include "io/waits.h"
#include "net/cmsg.h"
#include "net/mmsg.h"
#include "net/sockaddr.h"
#include "net/socket.h"
#include "netlink/netlink.h"
#include "row.h"

/* Constants from: libc:sys/socket.h */
#include "constants/messages.h"

static const struct names message_flags = {
	NAME_ENTRIES(
		NAME(MSG_, OOB), NAME(MSG_, PEEK), NAME(MSG_, DONTROUTE), NAME(MSG_, CTRUNC),
		NAME_SPELLED("MSG_PROBE", "PROBE", K_MSG_PROXY), NAME(MSG_, TRUNC),
		NAME(MSG_, DONTWAIT), NAME(MSG_, EOR), NAME(MSG_, WAITALL), NAME(MSG_, FIN),
		NAME(MSG_, SYN), NAME(MSG_, CONFIRM), NAME(MSG_, RST), NAME(MSG_, ERRQUEUE),
		NAME(MSG_, NOSIGNAL), NAME(MSG_, MORE), NAME(MSG_, WAITFORONE), NAME(MSG_, BATCH),
		NAME(MSG_, SOCK_DEVMEM), NAME(MSG_, ZEROCOPY), NAME(MSG_, FASTOPEN),
		NAME(MSG_, CMSG_CLOEXEC), UNLISTED(MSG_, SENDPAGE_NOTLAST, 0x20000),
		UNLISTED(MSG_, NO_SHARED_FRAGS, 0x80000), UNLISTED(MSG_, CMSG_COMPAT, 0x80000000)),
	.order = ASCENDING
};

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

#define SEND_LIST "sockfd:$fd, buf:$buff, len, flags, dest_addr:$addr, addrlen:$addr_len"
#define RECV_LIST "sockfd:$fd, buf:$ubuf, len:$size, flags, src_addr:$addr, addrlen:$addr_len"

SYSCALL_AS(SEND_LIST, send, LONG, CLASS_NET | DOES(WRITES_TO("fd")), SEND_ARGUMENTS);
SYSCALL_AS(SEND_LIST, sendto, LONG, CLASS_NET | DOES(SENDS("addr", ALONE)), SEND_ARGUMENTS,
	   { "addr", GIVEN_SOCKADDR(&sockaddr_type, "addr_len") }, { "addr_len", INT });
SYSCALL_AS(RECV_LIST, recv, LONG, CLASS_NET | DOES(RECEIVES(NULL, ALONE)), RECV_ARGUMENTS);
SYSCALL_AS(RECV_LIST, recvfrom, LONG, CLASS_NET | DOES(RECEIVES("addr", ALONE)), RECV_ARGUMENTS,
	   { "addr", OUT(SOCKADDR("addr_len")) }, { "addr_len", SOCKADDR_LENGTH("addr") });

#define IOVEC_OF(base) KERNEL_STRUCT("iovec", { "iov_base", base }, { "iov_len", SIZE })

static const struct type netlink_sent = IOVEC_OF(IN(NETLINK_MESSAGES(0, .of = "iov_len")));
static const struct type netlink_received =
	IOVEC_OF(OUT(NETLINK_MESSAGES(TRAIT_SHARE, .of = "iov_len")));
static const struct type left_empty = IOVEC_OF(ADDRESS);

/* A header that the kernel did not fill has no "msg_flags". */
static void write_header(struct strace_writer *writer, const struct value *header)
{
	const struct value *size = value_member(header, "msg_controllen");

	size = value_left(size) ?: size;
	if (!size || !value_member(header, "msg_flags")) {
		strace_template(writer, header, "{msg_namelen=$msg_namelen}");
		return;
	}
	strace_template(
		writer, header,
		"{msg_name=$msg_name, msg_namelen=$msg_namelen, msg_iov=$msg_iov, msg_iovlen=$msg_iovlen, ");
	if (size->number)
		strace_template(writer, header, "msg_control=$msg_control, ");
	strace_template(writer, size, "msg_controllen=$, ");
	strace_template(writer, header, "msg_flags=$msg_flags}");
}

#define HEADER(...) \
	{ \
		.kind = TYPE_STRUCT, .tag = "user_msghdr", .idiom = IDIOM(.write = write_header), \
		.fields = FIELDS(__VA_ARGS__) \
	}
#define HEADER_SENT(iovec) \
	HEADER({ "msg_name", GIVEN_SOCKADDR(&sockaddr_type, "msg_namelen") }, \
	       { "msg_namelen", INT }, { "msg_iov", IN(ARRAY(iovec, .of = "msg_iovlen")) }, \
	       { "msg_iovlen", SIZE }, { "msg_control", IN(&control_messages) }, \
	       { "msg_controllen", SIZE }, { "msg_flags", FLAGS(message_flags) })
#define HEADER_RECEIVED(iovec, total) \
	HEADER({ "msg_name", OUT(SOCKADDR("msg_namelen")) }, \
	       { "msg_namelen", CHANGED_IF("msg_name", INT) }, \
	       { "msg_iov", SCATTERED(total, OUT(ARRAY(iovec, .of = "msg_iovlen"))) }, \
	       { "msg_iovlen", SIZE }, { "msg_control", OUT(&control_messages) }, \
	       { "msg_controllen", CHANGED(SIZE) }, { "msg_flags", AFTER(FLAGS(message_flags)) })

static const struct type header_sent = HEADER_SENT(&iovec_read_by_kernel);
static const struct type netlink_header_sent = HEADER_SENT(&netlink_sent);
static const struct type batch_sent[] = { MMSGHDR(&header_sent), MMSGHDR(&netlink_header_sent) };

SYSCALL_AS("sockfd:$fd, msg, flags", sendmsg, LONG, CLASS_NET | DOES(SENDS("msg_name", ALONE)),
	   { "fd", FD }, { "msg", SENT(IN(&header_sent), IN(&netlink_header_sent)) },
	   MESSAGE_FLAGS);
SYSCALL_AS("sockfd:$fd, >msgvec:$mmsg, vlen, flags", sendmmsg, INT,
	   CLASS_NET | DOES(SENDS("msg_name", IN_BATCH)), { "fd", FD },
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

static void write_batch_size(struct strace_writer *writer, const struct value *result)
{
	if (write_ready_count(writer, result))
		end_remarks(writer, 0, value_member(strace_arguments(writer), "timeout"));
}

#define BATCH_SIZE WRITTEN_BY(write_batch_size, INT)
#define BATCH_TIMEOUT(time) WITH_IDIOM(&input_only, INOUT(CHANGED_IF("ret", time)))
#define RECVMMSG_LIST "sockfd:$fd, >msgvec:$mmsg, vlen, flags, timeout"

SYSCALL_AS("sockfd:$fd, >msg, flags", recvmsg, LONG,
	   CLASS_NET | DOES(RECEIVES("msg_name", ALONE), RECEIVES_FDS("msg")), { "fd", FD },
	   { "msg", RECEIVED(INOUT(&alone[0]), INOUT(&alone[1]), INOUT(&alone[2])) },
	   MESSAGE_FLAGS);
SYSCALL_AS(RECVMMSG_LIST, recvmmsg, BATCH_SIZE,
	   CLASS_NET | DOES(RECEIVES("msg_name", IN_BATCH), RECEIVES_FDS("mmsg")),
	   RECVMMSG_ARGUMENTS, { "timeout", BATCH_TIMEOUT(&timespec_type) });
SYSCALL_AS(RECVMMSG_LIST, recvmmsg_time64, BATCH_SIZE,
	   CLASS_NET | DOES(RECEIVES("msg_name", IN_BATCH), RECEIVES_FDS("mmsg")),
	   RECVMMSG_ARGUMENTS, { "timeout", BATCH_TIMEOUT(&timespec64_type) });
