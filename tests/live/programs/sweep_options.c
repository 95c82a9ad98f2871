/* Sets and reads every socket option, for the comparison with strace's text. */
#include <linux/filter.h>
#include <linux/icmp.h>
#include <linux/if_packet.h>
#include <linux/netlink.h>
#include <linux/seccomp.h>

#include "sockets.h"

#define VALUE_SIZE 320
#define LEVELS 290
#define SOL_CAN_RAW 101
#define SOL_IPX 256
#define SOL_AX25 257
#define TCP_AO_ADD_KEY 38
#define TIPC_GROUP_JOIN 135

#define COUNT(array) (sizeof(array) / sizeof(*(array)))
#define SET(level, option, length, ...) \
	CALL(setsockopt, -1, level, option, ((unsigned char[VALUE_SIZE]){ __VA_ARGS__ }), length)

static const struct {
	int level, options;
} levels[] = { { SOL_SOCKET, 90 },    { SOL_IP, 135 },	 { SOL_IPV6, 90 },	{ IPPROTO_TCP, 50 },
	       { IPPROTO_UDP, 106 },  { AF_VSOCK, 10 },	 { IPPROTO_ICMPV6, 2 }, { SOL_CAN_RAW, 10 },
	       { IPPROTO_SCTP, 136 }, { SOL_RAW, 3 },	 { SOL_PACKET, 26 },	{ SOL_LLC, 11 },
	       { SOL_NETLINK, 14 },   { SOL_TIPC, 140 }, { SOL_RXRPC, 9 },	{ SOL_PPPOL2TP, 7 },
	       { SOL_BLUETOOTH, 15 }, { SOL_PNPIPE, 6 }, { SOL_RDS, 30 },	{ SOL_ALG, 9 },
	       { SOL_NFC, 6 },	      { SOL_KCM, 3 },	 { SOL_TLS, 7 },	{ SOL_XDP, 11 } };

/* augtrace has no names for the options of these. */
static int is_left_out(int level)
{
	return level == SOL_IPX || level == SOL_AX25 || level == SOL_IRDA || level == SOL_DCCP ||
	       level == SOL_IUCV || level == SOL_CAIF;
}

static void name_every_option(void)
{
	for (int level = 0; level < LEVELS; level++)
		if (!is_left_out(level))
			SET(level, 999, 4, 1);
	for (size_t i = 0; i < COUNT(levels); i++) {
		for (int option = 0; option < levels[i].options; option++) {
			if (levels[i].level == IPPROTO_TCP && option == TCP_AO_ADD_KEY)
				continue;
			SET(levels[i].level, option, 4, 1);
			CALL(getsockopt, -1, levels[i].level, option, NULL, NULL);
			if (i < 3 || levels[i].level == SOL_PACKET) {
				SET(levels[i].level, option, 1, 1);
				SET(levels[i].level, option, 20, 1, [4] = 2);
			}
		}
	}
}

static void set_examples(void)
{
	SET(SOL_SOCKET, SO_REUSEADDR, -1, 0);
	SET(IPPROTO_TCP, 2, -1, 0);
	SET(IPPROTO_TCP, 2, 0, 0);
	CALL(setsockopt, -1, SOL_SOCKET, SO_REUSEADDR, 1, 4);
	SET(SOL_SOCKET, SO_TXREHASH, 4, 9);
	SET(SOL_IP, 51, 4, 0);
	SET(SOL_IP, 51, 4, 1, 0, 2);
	SET(SOL_IP, 51, 4, 3, 0, 2);
	SET(SOL_IP, MCAST_JOIN_GROUP, sizeof(struct group_req), 1, [sizeof(long)] = AF_INET);
	SET(SOL_IPV6, IPV6_ADD_MEMBERSHIP, 20, 0xff, 2, [16] = 1);
	SET(SOL_RAW, ICMP_FILTER, 4, 0xfe, 0xff, 0xff, 0xfe);
	SET(SOL_RAW, ICMP_FILTER, 4, 0xff, 0xff);
	SET(SOL_RAW, ICMP_FILTER, 4, 0);
	SET(SOL_PACKET, PACKET_ADD_MEMBERSHIP, 16, 1, [4] = 1, 0, 6, 0, 1, 2, 3, 4, 5, 6);
	SET(SOL_PACKET, PACKET_ADD_MEMBERSHIP, 16, 1, [4] = 9, 0, 9);
	SET(SOL_PACKET, PACKET_RX_RING, 16, 1);
	SET(SOL_TIPC, TIPC_GROUP_JOIN, 16, [8] = 2, [12] = 3);
	SET(IPPROTO_TCP, TCP_AO_ADD_KEY, 288, AF_INET, [128] = 'c',
	    'm', [192] = 1, [196] = 3, [202] = 3, 4, 5, 6, 7, 3, 'k', 'e', 'y');
}

static void get(int fd, int level, int option, int length)
{
	unsigned char value[VALUE_SIZE] = "";

	CALL(getsockopt, fd, level, option, value, &length);
}

static void read_options(void)
{
	int tcp = socket(AF_INET, SOCK_STREAM, 0), netlink = socket(AF_NETLINK, SOCK_RAW, 0),
	    pair[2];

	REQUIRE(!socketpair(AF_UNIX, SOCK_STREAM, 0, pair));
	for (int option = 1; option < 90; option++) {
		get(pair[0], SOL_SOCKET, option, 4);
		get(pair[0], SOL_SOCKET, option, 64);
		get(tcp, SOL_IP, option < 60 ? option : 0, 4);
		get(tcp, IPPROTO_TCP, option < 35 ? option : 0, 64);
	}
	get(tcp, SOL_SOCKET, SO_SNDBUF, 2);
	get(tcp, SOL_SOCKET, SO_SNDBUF, 0);
	REQUIRE(!bind(netlink, (void *)&(struct sockaddr_nl){ .nl_family = AF_NETLINK },
		      sizeof(struct sockaddr_nl)));
	enable(netlink, SOL_NETLINK, NETLINK_ADD_MEMBERSHIP);
	get(netlink, SOL_NETLINK, NETLINK_LIST_MEMBERSHIPS, 64);
	get(netlink, SOL_NETLINK, NETLINK_LIST_MEMBERSHIPS, 4);
	get(netlink, SOL_NETLINK, NETLINK_CAP_ACK, 4);
}

static void attach_filters(void)
{
	struct sock_filter code[] = { BPF_STMT(BPF_LD | BPF_ABS, 4),
				      BPF_STMT(BPF_LD | BPF_H | BPF_ABS, SKF_AD_OFF),
				      BPF_STMT(BPF_LD | BPF_B | BPF_ABS, SKF_AD_OFF + 2),
				      BPF_STMT(BPF_LD | BPF_ABS, SKF_NET_OFF + 1),
				      BPF_STMT(BPF_LD | BPF_ABS, SKF_LL_OFF),
				      BPF_JUMP(BPF_JMP | BPF_JEQ, 5, 1, 0),
				      BPF_STMT(BPF_JMP, 1),
				      BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | 1),
				      BPF_STMT(BPF_RET | BPF_A, 0x12340000),
				      BPF_STMT(BPF_ST | 8, 0),
				      BPF_STMT(BPF_MISC | BPF_TXA, 0),
				      BPF_STMT(BPF_ALU | 0xe0, 0),
				      BPF_STMT(BPF_RET | 0x100, 0) };
	struct sock_fprog program = { COUNT(code), code }, accept_all = { 1, &code[7] };
	int fd = socket(AF_INET, SOCK_DGRAM, 0);

	CALL(setsockopt, -1, SOL_SOCKET, SO_ATTACH_FILTER, &program, sizeof(program));
	CALL(setsockopt, fd, SOL_SOCKET, SO_ATTACH_FILTER, &accept_all, sizeof(accept_all));
	get(fd, SOL_SOCKET, SO_GET_FILTER, 4);
	CALL(seccomp, SECCOMP_SET_MODE_FILTER, -1, &program);
	CALL(seccomp, SECCOMP_SET_MODE_FILTER, 0x1000, &((struct sock_fprog){ 0, code }));
	CALL(seccomp, SECCOMP_GET_ACTION_AVAIL, 1, &(int){ SECCOMP_RET_ERRNO | 1 });
	CALL(seccomp, SECCOMP_GET_NOTIF_SIZES, 0, code);
	CALL(seccomp, SECCOMP_SET_MODE_STRICT, 1, code);
	CALL(seccomp, 9, 1, code);
}

int main(void)
{
	name_every_option();
	set_examples();
	read_options();
	attach_filters();
}
