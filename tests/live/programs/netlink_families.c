/*
 * Netlink's protocols other than route. Only questions reach the kernel: the rest is sent with
 * MSG_OOB, which it refuses unread.
 */
#include <arpa/inet.h>
#include <linux/audit.h>
#include <linux/ethtool_netlink.h>
#include <linux/genetlink.h>
#include <linux/inet_diag.h>
#include <linux/netfilter.h>
#include <linux/netfilter/nf_tables.h>
#include <linux/netfilter/nfnetlink.h>
#include <linux/netfilter/nfnetlink_conntrack.h>
#include <linux/sock_diag.h>
#include <linux/unix_diag.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include "netlink_builder.h"

static _Alignas(struct nlmsghdr) char answer[32768];

static void offer_built(int fd)
{
	CALL(sendto, fd, &built, built.header.nlmsg_len, MSG_OOB, NULL, 0);
}

/* Returns false if the answer is an error, as from a kernel that lacks what was asked for. */
static int receive(int fd)
{
	CALL(read, fd, answer, sizeof(answer));
	return ((struct nlmsghdr *)answer)->nlmsg_type != NLMSG_ERROR;
}

static void unix_socket(int fd)
{
	struct unix_diag_req request = { .sdiag_family = AF_UNIX,
					 .udiag_states = 1 << 7,
					 .udiag_show = UDIAG_SHOW_RQLEN,
					 .udiag_cookie = { ~0U, ~0U } };
	struct stat status;

	REQUIRE(!fstat(socket(AF_UNIX, SOCK_STREAM, 0), &status));
	request.udiag_ino = status.st_ino;
	begin_message(SOCK_DIAG_BY_FAMILY, NLM_F_REQUEST, &request, sizeof(request));
	send_built(fd);
	expect("sendto(<*>data: { sdiag_family: UNIX, sdiag_protocol: 0, udiag_states: CLOSE, udiag_ino: %u, udiag_show: RQLEN, udiag_cookie: [4294967295, 4294967295] } }], <*>",
	       request.udiag_ino);
	if (receive(fd))
		expect("read(<*>data: { udiag_family: UNIX, udiag_type: STREAM, udiag_state: CLOSE, udiag_ino: %u, <*>, attributes: { RQLEN: { udiag_rqueue: 0, udiag_wqueue: 0 }, SHUTDOWN: 0 } } }], <*>",
		       request.udiag_ino);
}

static void inet_sockets(int fd)
{
	struct inet_diag_req_v2 request = { .sdiag_family = AF_INET6,
					    .sdiag_protocol = IPPROTO_TCP,
					    .id = { .idiag_dport = htons(80),
						    .idiag_dst[3] = htonl(1) } };
	const struct inet_diag_bc_op program[] = { { INET_DIAG_BC_S_GE, 8, 16 },
						   { 0, 0, 1024 },
						   { INET_DIAG_BC_AUTO, 4, 8 } };
	struct inet_diag_msg found = { .idiag_family = AF_INET,
				       .idiag_state = 10,
				       .id.idiag_src[0] = htonl(INADDR_LOOPBACK) };
	uint8_t info[104] = { 10 };

	begin_message(SOCK_DIAG_BY_FAMILY, NLM_F_REQUEST, &request, sizeof(request));
	add_attribute(INET_DIAG_REQ_BYTECODE, program, sizeof(program));
	offer_built(fd);
	expect("sendto(<*>sdiag_protocol: TCP, <*>idiag_dport: 80, idiag_src: ::, idiag_dst: ::1, <*>attributes: { BYTECODE: [{ code: S_GE, yes: 8, no: 16, data: { port: 1024 } }, { code: AUTO, yes: 4, no: 8 }] } } }], <*>");
	begin_message(SOCK_DIAG_BY_FAMILY, 0, &found, sizeof(found));
	add_attribute(INET_DIAG_INFO, info, sizeof(info));
	info[0] = 0;
	add_attribute(INET_DIAG_INFO, info, sizeof(info));
	offer_built(fd);
	expect("sendto(<*>idiag_state: LISTEN, idiag_timer: OFF, <*>idiag_src: 127.0.0.1, <*>INFO: { tcpi_state: LISTEN, <*>, tcpi_total_retrans: 0 }, INFO: \"\\0\\0<*>");
}

/* The family's number is the kernel's choice. */
static void generic(int fd)
{
	const struct nlattr *attribute = (void *)(answer + NLMSG_HDRLEN + GENL_HDRLEN);

	begin_message(GENL_ID_CTRL, NLM_F_REQUEST, &(struct genlmsghdr){ CTRL_CMD_GETFAMILY, 1, 0 },
		      GENL_HDRLEN);
	add_string(CTRL_ATTR_FAMILY_NAME, "ethtool");
	send_built(fd);
	expect("sendto(<*>nlmsg_type: CTRL, <*>data: { cmd: GETFAMILY, version: 1, attributes: { FAMILY_NAME: \"ethtool\" } } }], <*>");
	if (!receive(fd))
		return;
	expect("read(<*>cmd: NEWFAMILY, <*>OPS: [{ nla_type: 1, value: { ID: STRSET_GET, FLAGS: <*>NAME: \"monitor\"<*>");
	while (attribute->nla_type != CTRL_ATTR_FAMILY_ID)
		attribute = (const void *)((const char *)attribute + NLA_ALIGN(attribute->nla_len));
	begin_message(*(const uint16_t *)(attribute + 1), NLM_F_REQUEST,
		      &(struct genlmsghdr){ ETHTOOL_MSG_LINKINFO_GET, 1, 0 }, GENL_HDRLEN);
	add_string(9, "x");
	offer_built(fd);
	expect("sendto(<*>nlmsg_type: ethtool, <*>data: { cmd: LINKINFO_GET, version: 1, attributes: [{ nla_type: 9, value: \"x\\0\" }] } }], <*>");
	built.header.nlmsg_flags = 0;
	offer_built(fd);
	expect("sendto(<*>data: { cmd: LINKINFO_GET_REPLY, <*>");
}

static void netfilter(int fd)
{
	size_t nests[5], depth = 0;

	begin_message(NFNL_SUBSYS_NFTABLES << 8 | NFT_MSG_NEWRULE, NLM_F_APPEND,
		      &(struct nfgenmsg){ NFPROTO_INET, 0, 0 }, sizeof(struct nfgenmsg));
	nests[depth++] = begin_nest(NFTA_RULE_EXPRESSIONS | NLA_F_NESTED);
	nests[depth++] = begin_nest(NFTA_LIST_ELEM);
	add_string(NFTA_EXPR_NAME, "immediate");
	nests[depth++] = begin_nest(NFTA_EXPR_DATA);
	nests[depth++] = begin_nest(NFTA_IMMEDIATE_DATA);
	nests[depth++] = begin_nest(NFTA_DATA_VERDICT);
	add_u32(NFTA_VERDICT_CODE, htonl(NFT_JUMP));
	while (depth)
		end_nest(nests[--depth]);
	offer_built(fd);
	expect("sendto(<*>nlmsg_type: NFTABLES|NEWRULE, nlmsg_flags: APPEND, <*>data: { nfgen_family: INET, version: 0, res_id: 0, attributes: { EXPRESSIONS: [{ nla_type: 1, value: { NAME: \"immediate\", DATA: { DATA: { VERDICT: { CODE: JUMP } } } } }] } } }], <*>");

	begin_message(NFNL_SUBSYS_CTNETLINK << 8 | IPCTNL_MSG_CT_DELETE, 0,
		      &(struct nfgenmsg){ NFPROTO_IPV4, 0, 0 }, sizeof(struct nfgenmsg));
	nests[depth++] = begin_nest(CTA_TUPLE_ORIG);
	nests[depth++] = begin_nest(CTA_TUPLE_IP);
	add_u32(CTA_IP_V4_DST, htonl(INADDR_LOOPBACK));
	while (depth)
		end_nest(nests[--depth]);
	add_u32(CTA_TIMEOUT, htonl(30));
	offer_built(fd);
	expect("sendto(<*>nlmsg_type: CTNETLINK|DELETE, <*>attributes: { TUPLE_ORIG: { IP: { V4_DST: 127.0.0.1 } }, TIMEOUT: 30 } } }], <*>");
}

static void audit(int fd)
{
	struct audit_rule_data rule = { .flags = AUDIT_FILTER_EXIT,
					.action = AUDIT_ALWAYS,
					.field_count = 3,
					.mask = { 1 << 2, 1 << 1 },
					.fields = { AUDIT_DIR, AUDIT_PERM, AUDIT_FILTERKEY },
					.values = { 4, AUDIT_PERM_WRITE, 3 },
					.fieldflags = { AUDIT_EQUAL, AUDIT_EQUAL, AUDIT_NOT_EQUAL },
					.buflen = 7 };

	begin_message(AUDIT_ADD_RULE, 0, &rule, sizeof(rule));
	append("/etckey", 7);
	offer_built(fd);
	expect("sendto(<*>data: { flags: EXIT, action: ALWAYS, field_count: 3, mask: [2, 33], fields: [{ field: DIR, op: EQUAL, value: \"/etc\" }, { field: PERM, op: EQUAL, value: WRITE }, { field: FILTERKEY, op: NOT_EQUAL, value: \"key\" }] } }], <*>");
	begin_message(AUDIT_SET, 0, (uint32_t[]){ AUDIT_STATUS_FAILURE, 0, AUDIT_FAIL_PRINTK }, 12);
	offer_built(fd);
	expect("sendto(<*>data: { mask: FAILURE, enabled: 0, failure: PRINTK } }], <*>");
	begin_message(AUDIT_USER, 0, "op=login", 9);
	offer_built(fd);
	expect("sendto(<*>data: \"op=login\" }], <*>");
}

static void uevents(int fd)
{
	static const char from_kernel[] = "add@/devices/x\0ACTION=add";
	char from_udev[44] = "libudev\0\xfe\xed\xca\xfe";

	CALL(sendto, fd, from_kernel, sizeof(from_kernel), MSG_OOB, NULL, 0);
	expect("sendto(<*>buff: [\"add@/devices/x\", \"ACTION=add\"], <*>");
	memcpy(from_udev + 40, "A=b", 4);
	CALL(sendto, fd, from_udev, sizeof(from_udev), MSG_OOB, NULL, 0);
	expect("sendto(<*>buff: { prefix: \"libudev\", magic: 0xfeedcafe, <*>, properties: [\"A=b\"] }, <*>");
}

static void with_protocol(int protocol, void (*use)(int fd))
{
	int fd = socket(AF_NETLINK, SOCK_RAW, protocol);

	if (fd < 0)
		return;
	use(fd);
	close(fd);
}

int main(void)
{
	with_protocol(NETLINK_SOCK_DIAG, unix_socket);
	with_protocol(NETLINK_SOCK_DIAG, inet_sockets);
	with_protocol(NETLINK_GENERIC, generic);
	with_protocol(NETLINK_NETFILTER, netfilter);
	with_protocol(NETLINK_AUDIT, audit);
	with_protocol(NETLINK_KOBJECT_UEVENT, uevents);
	return 0;
}
