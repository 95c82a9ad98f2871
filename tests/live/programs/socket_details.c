/* The names of interfaces, and the addresses and options of the rarer protocols. */
#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>

#include "sockets.h"

#define BAD_FD "-1 EBADF (Bad file descriptor)"
#define BYTES(...) ((unsigned char[300]){ __VA_ARGS__ })

static void give(const void *address, int length, const char *text)
{
	CALL(connect, -1, address, length);
	expect("connect(fd: -1, uservaddr: { .family: %s }, addrlen: %d) = " BAD_FD, text, length);
}

static void set(int level, int option, const void *value, int length, const char *text)
{
	CALL(setsockopt, -1, level, option, value, length);
	expect("setsockopt(fd: -1, %s, optlen: %d) = " BAD_FD, text, length);
}

static void give_rare_addresses(void)
{
	give(BYTES(AF_TIPC, 0, 1, 2, 7, [8] = 8, [12] = 9), 16,
	     "TIPC, addrtype: SERVICE_RANGE, scope: CLUSTER_SCOPE, addr: { type: 7, lower: 8, upper: 9 }");
	give(BYTES(AF_TIPC, 0, 'a'), 3, "TIPC, data: \"a\"");
	give(BYTES(AF_BLUETOOTH, 0, 1, 2, 3, 4, 5, 6, 7), 10,
	     "BLUETOOTH, bdaddr: 06:05:04:03:02:01, channel: 7");
	give(BYTES(AF_RXRPC, 0, 1, 0, SOCK_DGRAM, 0, 16, 0, AF_INET, 0, 0, 80, 127, 0, 0, 1), 36,
	     "RXRPC, service: CM_SERVICE, transport_type: DGRAM, transport_len: 16, transport: { .family: INET, port: 80, addr: 127.0.0.1 }");
	give(BYTES(AF_IEEE802154, [4] = 2, [8] = 1, 0, 5), 20,
	     "IEEE802154, addr: { addr_type: SHORT, pan_id: 0x1, short_addr: 0x5 }");
}

static void set_rare_options(void)
{
	set(SOL_RAW, 1, &(int){ ~1 }, 4,
	    "level: RAW, optname: ICMP_FILTER, optval: { all_but: [ECHOREPLY] }");
	set(SOL_RAW, 1, &(int){ 1 << 8 }, 4, "level: RAW, optname: ICMP_FILTER, optval: [ECHO]");
	set(SOL_TIPC, 127, &(int){ 2 }, 4,
	    "level: TIPC, optname: IMPORTANCE, optval: HIGH_IMPORTANCE");
	set(IPPROTO_SCTP, 3, &(int){ 1 }, 4, "level: SCTP, optname: NODELAY, optval: 1");
	set(IPPROTO_TCP, 38,
	    BYTES(AF_INET, [128] = 'm', [196] = 2, [202] = 8, 1, 2, 12, 1, 3, 'k', 'e', 'y', 's'),
	    288,
	    "level: TCP, optname: AO_ADD_KEY, optval: { addr: { .family: INET, port: 0, addr: 0.0.0.0 }, alg_name: \"m\", ifindex: 0, set_current: 0, set_rnext: 1, prefix: 8, sndid: 1, rcvid: 2, maclen: 12, keyflags: IFINDEX, keylen: 3, key: \"key\" }");
	set(IPPROTO_TCP, 14, BYTES(AF_INET, [128] = 1, 8, 2, [136] = 'k', 'e', 'y'), 216,
	    "level: TCP, optname: MD5SIG, optval: { tcpm_addr: { .family: INET, port: 0, addr: 0.0.0.0 }, tcpm_flags: PREFIX, tcpm_prefixlen: 8, tcpm_keylen: 2, tcpm_ifindex: 0, tcpm_key: \"ke\" }");
}

/* Returns a socket in a new network namespace, whose loopback has this name. */
static int enter_network(const char *name)
{
	struct ifreq request = { .ifr_name = "lo" };
	int fd;

	REQUIRE(!unshare(CLONE_NEWNET));
	fd = socket(AF_INET, SOCK_DGRAM, 0);
	snprintf(request.ifr_newname, sizeof(request.ifr_newname), "%s", name);
	REQUIRE(!ioctl(fd, SIOCSIFNAME, &request));
	return fd;
}

static void choose_interface(int fd, int index, const char *text)
{
	CALL(setsockopt, fd, SOL_SOCKET, SO_BINDTOIFINDEX, &index, sizeof(index));
	expect("setsockopt(fd: <*>, level: SOCKET, optname: BINDTOIFINDEX, optval: %s, optlen: 4) = %s",
	       text, result());
}

static void name_interfaces(void)
{
	int first = enter_network("first"), hostile = enter_network("\033[1m\""),
	    last = enter_network("last");
	int index, length = sizeof(index);

	choose_interface(first, 1, "1<first>");
	choose_interface(hostile, 1, "1");
	choose_interface(last, 1, "1<last>");
	choose_interface(-1, 1, "1<last>");
	/* It has the same hash as 1. */
	choose_interface(last, 257, "257");
	CALL(getsockopt, first, SOL_SOCKET, SO_BINDTOIFINDEX, &index, &length);
	expect("getsockopt(fd: <*>, optval: 1<first>, optlen: 4) = 0");
	give(BYTES(AF_INET6, [8] = 0xfe, 0x80, [24] = 1), 28,
	     "INET6, port: 0, addr: fe80::, scope_id: 1<last>");
}

int main(void)
{
	give_rare_addresses();
	set_rare_options();
	name_interfaces();
}
