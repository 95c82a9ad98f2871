#include <linux/filter.h>
#include <netinet/tcp.h>
#include <netinet/udp.h>

#include "sockets.h"

static int tcp, udp, pair[2];

static void set(int fd, int level, int option, const void *value, int length, const char *text)
{
	CALL(setsockopt, fd, level, option, value, length);
	expect("setsockopt(fd: " SOCKET ", %s, optlen: %d) = %s", fd, text, length, result());
}

static void get(int fd, int level, int option, int length, const char *text)
{
	char value[512];

	memset(value, 'Z', sizeof(value));
	CALL(getsockopt, fd, level, option, value, &length);
	expect("getsockopt(fd: " SOCKET ", %s) = %s", fd, text, result());
}

static void of_any_socket(void)
{
	char text[160];

	set(tcp, SOL_SOCKET, SO_REUSEADDR, &(int){ 1 }, 4,
	    "level: SOCKET, optname: REUSEADDR, optval: 1");
	set(tcp, SOL_SOCKET, SO_REUSEADDR, "ab", 2,
	    "level: SOCKET, optname: REUSEADDR, optval: \"ab\"");
	set(tcp, SOL_SOCKET, SO_REUSEADDR, (void *)1, 4,
	    "level: SOCKET, optname: REUSEADDR, optval: 0x1");
	set(tcp, SOL_SOCKET, SO_LINGER, &(struct linger){ 1, 5 }, 8,
	    "level: SOCKET, optname: LINGER, optval: { l_onoff: 1, l_linger: 5 }");
	set(tcp, SOL_SOCKET, SO_RCVTIMEO_OLD, (long[]){ 3, 4 }, 2 * sizeof(long),
	    "level: SOCKET, optname: RCVTIMEO_OLD, optval: { tv_sec: 3, tv_usec: 4 }");
	set(tcp, SOL_SOCKET, SO_SNDTIMEO_NEW, (long long[]){ 3, 4 }, 16,
	    "level: SOCKET, optname: SNDTIMEO_NEW, optval: { tv_sec: 3, tv_usec: 4 }");
	set(tcp, SOL_SOCKET, SO_BINDTODEVICE, "lo", 3,
	    "level: SOCKET, optname: BINDTODEVICE, optval: \"lo\"");
	set(tcp, SOL_SOCKET, 999, "abc", 3, "level: SOCKET, optname: 999, optval: \"abc\"");
	set(tcp, 999, 1, &(int){ 7 }, 4, "level: 999, optname: 1, optval: 7");
	get(tcp, SOL_SOCKET, SO_TYPE, 64,
	    "level: SOCKET, optname: TYPE, optval: STREAM, optlen: 64 => 4");
	get(tcp, SOL_SOCKET, SO_TYPE, 0, "level: SOCKET, optname: TYPE, optval: \"\", optlen: 0");
	get(tcp, SOL_SOCKET, SO_ERROR, 4, "level: SOCKET, optname: ERROR, optval: 0, optlen: 4");
	get(tcp, SOL_SOCKET, 999, 4, "level: SOCKET, optname: 999, optval: 0x<*>, optlen: 4");
	snprintf(
		text, sizeof(text),
		"level: SOCKET, optname: PEERCRED, optval: { pid: %d, uid: %u, gid: %u }, optlen: 12",
		getpid(), geteuid(), getegid());
	get(pair[0], SOL_SOCKET, SO_PEERCRED, 12, text);
}

static void filters(void)
{
	struct sock_filter accept_all = BPF_STMT(BPF_RET | BPF_K, 0xffff);
	struct sock_fprog program = { 1, &accept_all };

	set(udp, SOL_SOCKET, SO_ATTACH_FILTER, &program, sizeof(program),
	    "level: SOCKET, optname: ATTACH_FILTER, optval: { len: 1, filter: [{ code: RET<*>, jt: 0, jf: 0, k: 0xffff }] }");
	get(udp, SOL_SOCKET, SO_GET_FILTER, 8,
	    "level: SOCKET, optname: GET_FILTER, optval: [{ code: RET<*>, jt: 0, jf: 0, k: 0xffff }], optlen: 8 => 1");
	get(udp, SOL_SOCKET, SO_GET_FILTER, 0,
	    "level: SOCKET, optname: GET_FILTER, optval: [...], optlen: 0 => 1");
	CALL(setsockopt, udp, SOL_SOCKET, SO_ATTACH_BPF, &tcp, 4);
	expect("setsockopt(<*>optname: ATTACH_BPF, optval: %d<TCP:[<*>]>, optlen: 4) = %s", tcp,
	       result());
}

/* A UNIX socket refuses these levels, so no group is really joined. */
static void of_protocols(void)
{
	struct ip_mreq group = { { htonl(0xe0000102) }, { htonl(INADDR_LOOPBACK) } };
	struct group_req request = { 1, { .ss_family = AF_INET6 } };

	set(udp, IPPROTO_IP, IP_MULTICAST_TTL, "\3", 1,
	    "level: IP, optname: MULTICAST_TTL, optval: 3");
	set(udp, IPPROTO_IP, IP_MTU_DISCOVER, &(int){ IP_PMTUDISC_DO }, 4,
	    "level: IP, optname: MTU_DISCOVER, optval: DO");
	set(pair[0], IPPROTO_IP, IP_ADD_MEMBERSHIP, &group, 8,
	    "level: IP, optname: ADD_MEMBERSHIP, optval: { imr_multiaddr: 224.0.1.2, imr_address: 127.0.0.1 }");
	set(pair[0], IPPROTO_IP, IP_MULTICAST_IF, &group.imr_interface, 4,
	    "level: IP, optname: MULTICAST_IF, optval: 127.0.0.1");
	set(pair[0], IPPROTO_IPV6, MCAST_JOIN_GROUP, &request, sizeof(request),
	    "level: IPV6, optname: MCAST_JOIN_GROUP, optval: { gr_interface: 1<lo>, gr_group: { .family: INET6, port: 0, addr: :: } }");
	set(pair[0], IPPROTO_IPV6, IPV6_V6ONLY, &(int){ 1 }, 4,
	    "level: IPV6, optname: V6ONLY, optval: 1");
	set(pair[0], SOL_PACKET, 10, &(int){ 2 }, 4, "level: PACKET, optname: VERSION, optval: V3");
	set(pair[0], SOL_NETLINK, 11, &(int){ 1 }, 4,
	    "level: NETLINK, optname: EXT_ACK, optval: 1");
	set(udp, IPPROTO_UDP, UDP_SEGMENT, &(int){ 1200 }, 4,
	    "level: UDP, optname: SEGMENT, optval: 1200");
	set(tcp, IPPROTO_TCP, TCP_CONGESTION, "reno", 4,
	    "level: TCP, optname: CONGESTION, optval: \"reno\"");
	get(tcp, IPPROTO_TCP, TCP_CONGESTION, 64,
	    "level: TCP, optname: CONGESTION, optval: \"reno\", optlen: 64 => 16");
	get(tcp, IPPROTO_TCP, TCP_INFO, 2,
	    "level: TCP, optname: INFO, optval: { tcpi_state: CLOSE, tcpi_ca_state: Open }, optlen: 2");
	get(tcp, IPPROTO_TCP, TCP_INFO, 104,
	    "level: TCP, optname: INFO, optval: { <*>tcpi_snd_cwnd: 10, <*>tcpi_total_retrans: 0 }, optlen: 104");
}

int main(void)
{
	tcp = socket(AF_INET, SOCK_STREAM, 0);
	udp = socket(AF_INET, SOCK_DGRAM, 0);
	REQUIRE(!socketpair(AF_UNIX, SOCK_STREAM, 0, pair));
	of_any_socket();
	filters();
	of_protocols();
	return 0;
}
