/* Making sockets and connecting them. */
#include "net/socket.h"

#include "errno_names.h"
#include "net/protocols.h"
#include "net/sockaddr.h"
#include "row.h"

/* Constants from: linux/in.h linux/in6.h linux/net.h libc:sys/socket.h */
#include "constants/socket.h"

void write_error_constant(struct strace_writer *writer, const struct value *error)
{
	if (error->kind == VALUE_WORD)
		strace_constant(writer, error, "$:d", strace_plain);
	else
		strace_plain(writer, error);
}

void show_socket_error(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	bool is_negative = (s64)number < 0;
	const char *name = errno_words((int)(is_negative ? -number : number)).name;

	if (!name)
		emit_number(decoder, VALUE_SIGNED, number);
	else if (is_negative)
		emit_formatted_word(decoder, "-%s", name);
	else
		emit_word(decoder, name);
}

static void write_name_in_comment(struct strace_writer *writer, const struct value *value)
{
	bool has_name = value[value_is_group(value)].kind == VALUE_WORD;

	if (has_name && strace_constants(writer) == CONSTANTS_NAMED)
		strace_template(writer, value, "$:x /* $:n */");
	else
		strace_plain(writer, value);
}

const struct idiom name_in_comment = { .write = write_name_in_comment };

static const struct names socket_flags = {
	NAME_ENTRIES(NAME(SOCK_, NONBLOCK), NAME(SOCK_, CLOEXEC)), .order = "CLOEXEC NONBLOCK"
};

const struct names socket_types = NAMES_THEN(
	&socket_flags, NAME_IN(SOCKET_TYPE_MASK, SOCK_, STREAM),
	NAME_IN(SOCKET_TYPE_MASK, SOCK_, DGRAM), NAME_IN(SOCKET_TYPE_MASK, SOCK_, RAW),
	NAME_IN(SOCKET_TYPE_MASK, SOCK_, RDM), NAME_IN(SOCKET_TYPE_MASK, SOCK_, SEQPACKET),
	NAME_IN(SOCKET_TYPE_MASK, SOCK_, DCCP), NAME_IN(SOCKET_TYPE_MASK, SOCK_, PACKET));

const struct names ip_protocols = NAMES(
	NAME(IPPROTO_, IP), NAME(IPPROTO_, ICMP), NAME(IPPROTO_, IGMP), NAME(IPPROTO_, IPIP),
	NAME(IPPROTO_, TCP), NAME(IPPROTO_, EGP), NAME(IPPROTO_, PUP), NAME(IPPROTO_, UDP),
	NAME(IPPROTO_, IDP), NAME(IPPROTO_, TP), NAME(IPPROTO_, DCCP), NAME(IPPROTO_, IPV6),
	NAME(IPPROTO_, RSVP), NAME(IPPROTO_, GRE), NAME(IPPROTO_, ESP), NAME(IPPROTO_, AH),
	NAME(IPPROTO_, MTP), NAME(IPPROTO_, BEETPH), NAME(IPPROTO_, ENCAP), NAME(IPPROTO_, PIM),
	NAME(IPPROTO_, COMP), NAME(IPPROTO_, L2TP), NAME(IPPROTO_, SCTP), NAME(IPPROTO_, UDPLITE),
	NAME(IPPROTO_, MPLS), NAME(IPPROTO_, ETHERNET), NAME(IPPROTO_, AGGFRAG),
	NAME(IPPROTO_, RAW), NAME(IPPROTO_, SMC), NAME(IPPROTO_, MPTCP), NAME(IPPROTO_, ROUTING),
	NAME(IPPROTO_, FRAGMENT), NAME(IPPROTO_, ICMPV6), NAME(IPPROTO_, NONE),
	NAME(IPPROTO_, DSTOPTS), NAME(IPPROTO_, MH));

static void show_type_then_flags(struct decoder *decoder, UNUSED const struct type *type, u64 bits)
{
	const struct name *name =
		names_find(&socket_types, decoder_abi(decoder), bits & SOCKET_TYPE_MASK, ~0ULL);

	emit_open(decoder, VALUE_FLAGS);
	if (name) {
		emit_constant(decoder, name);
		bits &= ~SOCKET_TYPE_MASK;
	}
	if (bits || !name)
		emit_flags(decoder, &socket_flags, bits);
	emit_close(decoder);
}

static const struct names directions = NAMES(NAME(SHUT_, RD), NAME(SHUT_, WR), NAME(SHUT_, RDWR));

/* clang-format off */
#define KIND_OF_SOCKET \
	{ "family", ENUM(address_families) }, \
	{ "type", IN_STRACE(FLAGS(socket_types), IN_PARTS(4, show_type_then_flags)) }
#define PROTOCOL SWITCH("family", protocols_by_family, IN_STRACE(INT, ULONG))
#define RETURNED_ADDRESS(name, length) \
	{ name, OUT(SOCKADDR(length)) }, { length, SOCKADDR_LENGTH(name) }
/* clang-format on */
#define ACCEPT_LIST "sockfd:$fd, addr:$upeer_sockaddr, addrlen:$upeer_addrlen, flags"
#define NAME_LIST "sockfd:$fd, addr:$usockaddr, addrlen:$usockaddr_len"
#define ACCEPTS EFFECT(ACCEPTS, .fd = "ret", .address = "upeer_sockaddr")

SYSCALL_AS("domain:$family, type, protocol", socket, FD,
	   CLASS_NET | DOES(CLOEXEC_IF("type", K_SOCK_CLOEXEC)), KIND_OF_SOCKET,
	   { "protocol", PROTOCOL });
SYSCALL_AS("domain:$family, type, protocol, sv:$usockvec", socketpair, INT,
	   CLASS_NET | DOES(MAKES_FDS("usockvec", WHEN(HAS_ANY("type", K_SOCK_CLOEXEC)))),
	   KIND_OF_SOCKET, { "protocol", IN_STRACE(PROTOCOL, ULONG) },
	   { "usockvec", OUT(ARRAY(FD, .max = 2)) });
SYSCALL_AS("sockfd:$fd, addr:$umyaddr, addrlen", bind, INT,
	   CLASS_NET | DOES(EFFECT(BINDS, .fd = "fd", .address = "umyaddr")), { "fd", FD },
	   { "umyaddr", GIVEN_SOCKADDR(&bound_sockaddr_type, "addrlen") }, { "addrlen", INT });
SYSCALL_AS("sockfd:$fd, addr:$uservaddr, addrlen", connect, INT,
	   CLASS_NET | DOES(EFFECT(CONNECTS, .fd = "fd", .address = "uservaddr")), { "fd", FD },
	   { "uservaddr", GIVEN_SOCKADDR(&sockaddr_type, "addrlen") }, { "addrlen", INT });
SYSCALL_AS("sockfd:$fd, backlog", listen, INT, CLASS_NET, { "fd", FD }, { "backlog", INT });
SYSCALL_AS(ACCEPT_LIST, accept, FD, CLASS_NET | DOES(ACCEPTS), { "fd", FD },
	   RETURNED_ADDRESS("upeer_sockaddr", "upeer_addrlen"));
SYSCALL_AS(ACCEPT_LIST, accept4, FD, CLASS_NET | DOES(ACCEPTS, CLOEXEC_IF("flags", K_SOCK_CLOEXEC)),
	   { "fd", FD }, RETURNED_ADDRESS("upeer_sockaddr", "upeer_addrlen"),
	   { "flags", FLAGS(socket_flags) });
SYSCALL_AS(NAME_LIST, getsockname, INT, CLASS_NET, { "fd", FD },
	   RETURNED_ADDRESS("usockaddr", "usockaddr_len"));
SYSCALL_AS(NAME_LIST, getpeername, INT, CLASS_NET, { "fd", FD },
	   RETURNED_ADDRESS("usockaddr", "usockaddr_len"));
SYSCALL_AS("sockfd:$fd, how", shutdown, INT, CLASS_NET, { "fd", FD }, { "how", ENUM(directions) });

static const struct names socket_calls =
	NAMES(NAME(SYS_, SOCKET), NAME(SYS_, BIND), NAME(SYS_, CONNECT), NAME(SYS_, LISTEN),
	      NAME(SYS_, ACCEPT), NAME(SYS_, GETSOCKNAME), NAME(SYS_, GETPEERNAME),
	      NAME(SYS_, SOCKETPAIR), NAME(SYS_, SEND), NAME(SYS_, RECV), NAME(SYS_, SENDTO),
	      NAME(SYS_, RECVFROM), NAME(SYS_, SHUTDOWN), NAME(SYS_, SETSOCKOPT),
	      NAME(SYS_, GETSOCKOPT), NAME(SYS_, SENDMSG), NAME(SYS_, RECVMSG), NAME(SYS_, ACCEPT4),
	      NAME(SYS_, RECVMMSG), NAME(SYS_, SENDMMSG));

#define SUBCALL(call, number) \
	{ \
		.name = #call, .selector = (number), .mask = UINT32_MAX, .sources = { \
			{ 1, 1 }, \
			{ 1, 2 }, \
			{ 1, 3 }, \
			{ 1, 4 }, \
			{ 1, 5 }, \
			{ 1, 6 } \
		} \
	}

static const struct subcall socket_subcalls[] = {
	SUBCALL(socket, K_SYS_SOCKET),
	SUBCALL(bind, K_SYS_BIND),
	SUBCALL(connect, K_SYS_CONNECT),
	SUBCALL(listen, K_SYS_LISTEN),
	SUBCALL(accept, K_SYS_ACCEPT),
	SUBCALL(getsockname, K_SYS_GETSOCKNAME),
	SUBCALL(getpeername, K_SYS_GETPEERNAME),
	SUBCALL(socketpair, K_SYS_SOCKETPAIR),
	SUBCALL(send, K_SYS_SEND),
	SUBCALL(recv, K_SYS_RECV),
	SUBCALL(sendto, K_SYS_SENDTO),
	SUBCALL(recvfrom, K_SYS_RECVFROM),
	SUBCALL(shutdown, K_SYS_SHUTDOWN),
	SUBCALL(setsockopt, K_SYS_SETSOCKOPT),
	SUBCALL(getsockopt, K_SYS_GETSOCKOPT),
	SUBCALL(sendmsg, K_SYS_SENDMSG),
	SUBCALL(recvmsg, K_SYS_RECVMSG),
	SUBCALL(accept4, K_SYS_ACCEPT4),
	SUBCALL(recvmmsg, K_SYS_RECVMMSG),
	SUBCALL(sendmmsg, K_SYS_SENDMMSG),
	{ 0 },
};

ROW(socketcall, .abis = ON_ALL, .result = LONG, .subcalls = socket_subcalls,
    .args = { { "call", IN_STRACE(ENUM(socket_calls), NUMBER_OR(4, socket_calls)) },
	      { "args", ADDRESS } });
