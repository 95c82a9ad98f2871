/* Makes sockets and gives addresses of every family, for the comparison with strace's text. */
#include "sockets.h"

#include <linux/nfc.h>

#define FAMILIES 48
/* The kernel refuses this flag before it looks for the family's module. */
#define REFUSED 0x100
#define ADDRESS_SIZE 128

#define GIVE(length, ...) CALL(connect, -1, ((unsigned char[ADDRESS_SIZE]){ __VA_ARGS__ }), length)

/* Linux has dropped these two, and augtrace has no names for their protocols. */
static int is_gone(int family)
{
	return family == AF_AX25 || family == AF_IRDA;
}

static void make_sockets(void)
{
	static const int with_protocols[] = { AF_NETLINK,   AF_PACKET, AF_CAN,	  AF_RXRPC,
					      AF_BLUETOOTH, AF_ISDN,   AF_PHONET, AF_CAIF,
					      AF_NFC,	    AF_KCM,    AF_SMC };

	for (int family = 0; family < FAMILIES; family++) {
		if (is_gone(family))
			continue;
		CALL(socket, family, REFUSED | SOCK_DGRAM, 1);
		CALL(socket, family, REFUSED | SOCK_PACKET, 999);
	}
	for (int type = 0; type < 16; type++)
		CALL(socket, -1, type | (type % 2 ? SOCK_CLOEXEC | SOCK_NONBLOCK : 0), -1);
	CALL(socket, -1, -1, 0);
	for (int protocol = 0; protocol < 264; protocol++)
		CALL(socket, AF_INET, REFUSED, protocol);
	for (size_t i = 0; i < sizeof(with_protocols) / sizeof(*with_protocols); i++)
		for (int protocol = 0; protocol < 40; protocol++)
			CALL(socket, with_protocols[i], REFUSED, protocol);
	CALL(socket, AF_PACKET, REFUSED, htons(3));
	CALL(socketpair, AF_INET, REFUSED, 6, 0);
	for (int how = -1; how < 4; how++)
		CALL(shutdown, -1, how);
	CALL(accept4, -1, 0, 0, -1);
	CALL(accept4, -1, 1, 1, REFUSED);
	CALL(listen, -1, -1);
}

/* Text must end within its member, so those families have examples instead. */
static int has_text(int family)
{
	return family == AF_ALG || family == AF_NFC || family == AF_RXRPC;
}

static void give_every_family(void)
{
	static const int lengths[] = { -1, 0,  1,  2,  3,  4,  6,  8,	10,
				       12, 14, 15, 16, 20, 24, 28, 128, 200 };
	unsigned char address[2 * ADDRESS_SIZE];

	for (int family = 0; family < FAMILIES; family++) {
		if (family == AF_AX25 || has_text(family))
			continue;
		for (size_t i = 0; i < sizeof(address); i++)
			address[i] = 'A' + i;
		memcpy(address, &(sa_family_t){ family }, sizeof(sa_family_t));
		for (size_t i = 0; i < sizeof(lengths) / sizeof(*lengths); i++)
			CALL(connect, -1, address, lengths[i]);
		memset(address + 2, 0xff, ADDRESS_SIZE);
		CALL(bind, -1, address, ADDRESS_SIZE);
		memset(address + 2, 0, ADDRESS_SIZE);
		CALL(bind, -1, address, ADDRESS_SIZE);
	}
}

static void give_examples(void)
{
	GIVE(28, AF_INET6, 0, 0, 80, 0, 0, 0, 5, 0xfe, 0x80, [23] = 1, 1);
	GIVE(28, AF_INET6, [8] = 0xff, 0x12, [24] = 1);
	GIVE(28, AF_INET6, [8] = 0xff, 0x01, [24] = 1);
	GIVE(20, AF_PACKET, 0, 8, 0, 1, 0, 0, 0, 1, 0, 0, 6, 1, 0, 3, 4, 5, 6);
	GIVE(12, AF_NETLINK, [4] = 1, [8] = 1);
	GIVE(18, AF_X25, 0, '1');
	GIVE(88, AF_ALG, 0, 'h', [17] = 0x10, [20] = 1, [24] = 's');
	GIVE(16, AF_VSOCK, [4] = 5, [8] = 2, [12] = 1);
	GIVE(12, AF_QIPCRTR, [4] = 1, [8] = 0xfe, 0xff, 0xff, 0xff);
	GIVE(16, AF_NFC, [4] = 99, 99, [8] = 2, [12] = 1);
	CALL(bind, -1, ((unsigned char[16]){ AF_XDP, [4] = 1, [12] = 1 }), 16);
	GIVE(36, AF_RXRPC, 0, 1, 0, SOCK_DGRAM, 0, 16, 0, AF_INET, 0, 0, 80, 127, 0, 0, 1);
	GIVE(36, AF_RXRPC, 0, 52, 0, SOCK_DGRAM, 0, 28, 0, AF_INET6, 0, 0, 80);
	GIVE(36, AF_RXRPC, 0, 0xc5, 9, SOCK_DGRAM, 0, 8, 0, AF_BRIDGE, 0, 0, 80);
	for (int i = 0; i < 8; i++) {
		GIVE(16, AF_TIPC, 0, i, i, 1, [8] = 2, [12] = 3);
		GIVE(6, AF_BLUETOOTH, 0, 0xff, 0xff, i);
		GIVE(14, AF_BLUETOOTH, 0, i, 0, 1, 2, 3, 4, 5, 6, i, 0, i);
		GIVE(14, AF_BLUETOOTH, 0, 0x7f + i, 0, [10] = 0x3f + i);
		GIVE(20, AF_IEEE802154, [4] = i, [8] = 1, 0, 0xfe, 0xff, 3);
		GIVE(sizeof(struct sockaddr_nfc_llcp), AF_NFC, [4] = 99, 99, [12] = i, [16] = i, 9);
	}
}

int main(void)
{
	make_sockets();
	give_every_family();
	give_examples();
}
