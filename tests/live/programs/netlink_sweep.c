/*
 * For the comparison with strace: every message and attribute of the protocols other than route, at
 * several sizes. The kernel refuses MSG_OOB before it looks at a message, so none has an effect.
 */
#include <linux/genetlink.h>
#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <stdint.h>
#include <sys/socket.h>

#include "expect.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define ALL_FLAGS 0xf00

static int fd = -1;
static union {
	struct nlmsghdr header;
	uint8_t bytes[2048];
} message;

/* Returns false if this kernel lacks the protocol. strace only finds a socket that is bound. */
static int use_protocol(int protocol)
{
	struct sockaddr_nl address = { .nl_family = AF_NETLINK };

	if (fd >= 0)
		close(fd);
	fd = socket(AF_NETLINK, SOCK_RAW, protocol);
	return fd >= 0 && !bind(fd, (struct sockaddr *)&address, sizeof(address));
}

/* Adds bytes that all differ from their neighbours. */
static uint8_t *add(size_t size)
{
	uint8_t *start = message.bytes + NLMSG_ALIGN(message.header.nlmsg_len);

	for (size_t i = 0; i < size; i++)
		start[i] = 0x81 + i % 97;
	message.header.nlmsg_len = start + size - message.bytes;
	return start;
}

static uint8_t *begin(int type, int flags, size_t size, int first_byte)
{
	uint8_t *body;

	message.header = (struct nlmsghdr){ NLMSG_HDRLEN, type, flags, 0, 0 };
	body = add(size);
	body[0] = first_byte;
	return body;
}

static uint8_t *add_attribute(int type, size_t size)
{
	*(struct nlattr *)add(NLA_HDRLEN) = (struct nlattr){ NLA_HDRLEN + size, type };
	return add(size);
}

static void send_bytes(size_t size)
{
	REQUIRE(sendto(fd, &message, size, MSG_OOB, NULL, 0) < 0);
}

static void send_message(void)
{
	send_bytes(message.header.nlmsg_len);
}

static void each_attribute(int type, int flags, size_t header_size, int first_byte, int count)
{
	static const size_t sizes[] = { 1, 4, 8, 40, 44, 260 };

	for (int attribute = 0; attribute <= count; attribute++)
		for (size_t i = 0; i < COUNT(sizes); i++) {
			begin(type, flags, header_size, first_byte);
			add_attribute(attribute, sizes[i]);
			send_message();
		}
}

static void each_type(int first, int last, size_t size)
{
	for (int type = first; type <= last; type++) {
		begin(type, ALL_FLAGS, size, AF_INET);
		send_message();
	}
}

/* What follows the first byte is a small number, which is likely to have a name. */
static void small_values(int type, int flags, size_t size, int first_byte)
{
	for (int value = 0; value < 14; value++) {
		memset(begin(type, flags, size, first_byte) + 1, value, size - 1);
		send_message();
	}
	memset(begin(type, flags, size, first_byte) + 1, 0xff, size - 1);
	send_message();
}

static void bytecode(void)
{
	for (int code = 0; code <= 14; code++)
		for (size_t size = 4; size <= 36; size += size < 16 ? 4 : 10) {
			uint8_t *operation;

			begin(SOCK_DIAG_BY_FAMILY, NLM_F_REQUEST, 56, AF_INET);
			operation = add_attribute(INET_DIAG_REQ_BYTECODE, size);
			operation[0] = code;
			operation[4] = code == INET_DIAG_BC_S_COND ? AF_INET : AF_INET6;
			send_message();
		}
}

/* A list of attributes in another, and then also in an element of an array. */
static void nested(int type, size_t header_size, int first_byte, int outer, int count)
{
	for (int depth = 1; depth <= 2; depth++)
		for (int inner = 0; inner <= count; inner++) {
			struct nlattr *lists;

			begin(type, 0, header_size, first_byte);
			lists = (struct nlattr *)add_attribute(outer, NLA_HDRLEN * depth + 8);
			lists[0] = (struct nlattr){ 2 * NLA_HDRLEN + 8, 1 };
			lists[depth - 1] = (struct nlattr){ NLA_HDRLEN + 8, inner };
			send_message();
		}
}

static void sock_diag(void)
{
	static const struct {
		int family, request_size, request_attributes, answer_size, answer_attributes;
	} families[] = { { AF_UNIX, 24, 0, 16, 8 },    { AF_INET, 56, 4, 72, 23 },
			 { AF_INET6, 56, 0, 72, 0 },   { AF_PACKET, 20, 0, 16, 8 },
			 { AF_NETLINK, 20, 0, 28, 5 }, { AF_SMC, 52, 0, 64, 6 },
			 { AF_VSOCK, 24, 0, 32, 0 },   { 200, 8, 0, 8, 0 } };

	for (size_t i = 0; i < COUNT(families); i++) {
		int family = families[i].family;

		for (int flags = 0; flags <= NLM_F_REQUEST; flags++) {
			size_t size = flags ? families[i].request_size : families[i].answer_size;

			begin(SOCK_DIAG_BY_FAMILY, flags, 1, family);
			send_message();
			begin(SOCK_DIAG_BY_FAMILY, flags, size - 1, family);
			send_message();
			small_values(SOCK_DIAG_BY_FAMILY, flags, size, family);
			each_attribute(SOCK_DIAG_BY_FAMILY, flags, size, family,
				       flags ? families[i].request_attributes :
					       families[i].answer_attributes);
		}
	}
	for (int type = 16; type <= 22; type++)
		for (int flags = 0; flags <= NLM_F_REQUEST; flags++) {
			begin(type, flags | ALL_FLAGS, 72, AF_INET);
			send_message();
		}
	bytecode();
	nested(SOCK_DIAG_BY_FAMILY, 72, AF_INET, INET_DIAG_ULP_INFO, 4);
	nested(SOCK_DIAG_BY_FAMILY, 72, AF_INET, INET_DIAG_SK_BPF_STORAGES, 4);
}

static void generic(void)
{
	each_type(GENL_ID_CTRL, GENL_ID_CTRL, 2);
	each_type(1000, 1000, 2);
	each_type(1000, 1000, 12);
	for (int command = 0; command <= 11; command++) {
		memset(begin(GENL_ID_CTRL, ALL_FLAGS, GENL_HDRLEN, command) + 1, 0, 3);
		send_message();
	}
	each_attribute(GENL_ID_CTRL, 0, GENL_HDRLEN, CTRL_CMD_NEWFAMILY, 11);
	for (int outer = CTRL_ATTR_OPS; outer <= 9; outer++)
		nested(GENL_ID_CTRL, GENL_HDRLEN, CTRL_CMD_NEWFAMILY, outer, 3);
}

static void netfilter(void)
{
	each_type(15, 18, 4);
	each_type(15, 18, 12);
	each_type(0xa00, 0xa00, 3);
	for (int subsystem = 1; subsystem <= 13; subsystem++)
		each_type(subsystem << 8,
			  subsystem << 8 | (subsystem == 10 ? 34 :
					    subsystem == 6  ? 16 :
							      8),
			  4);
	for (int type = 16; type <= 0xa00; type += 0xa00 - 16) {
		each_attribute(type, 0, 4, AF_INET, 1);
		for (int swapped = 0; swapped < 2; swapped++) {
			*(uint16_t *)(begin(type, 0, 4, AF_UNSPEC) + 2) = swapped ? 0xa00 : 10;
			send_message();
		}
	}
	each_attribute(0x100, 0, 4, AF_INET, 0);
	each_attribute(0xd00, 0, 4, AF_INET, 0);
}

static void uevents(void)
{
	static const char from_kernel[] =
		"add@/devices/x\0ACTION=add\0DEVPATH=/devices/x\0SEQNUM=7";

	memcpy(&message, from_kernel, sizeof(from_kernel));
	send_bytes(sizeof(from_kernel));
	for (size_t size = 39; size <= 41; size++) {
		begin(0, 0, 80, 0);
		memcpy(&message, "libudev", 8);
		send_bytes(size);
	}
	memcpy(message.bytes + 40, from_kernel + 15, sizeof(from_kernel) - 15);
	send_bytes(40 + sizeof(from_kernel) - 15);
}

int main(void)
{
	if (use_protocol(NETLINK_SOCK_DIAG))
		sock_diag();
	if (use_protocol(NETLINK_GENERIC))
		generic();
	if (use_protocol(NETLINK_NETFILTER))
		netfilter();
	if (use_protocol(NETLINK_KOBJECT_UEVENT))
		uevents();
	if (use_protocol(NETLINK_AUDIT)) {
		each_type(999, 1020, 44);
		for (int base = 1100; base <= 2900; base += 100)
			each_type(base - 1, base + (base == 1300 ? 45 : base == 1400 ? 30 : 15), 4);
	}
	if (use_protocol(NETLINK_SELINUX))
		for (size_t size = 3; size <= 5; size++)
			each_type(16, 18, size);
	if (use_protocol(NETLINK_XFRM))
		each_type(16, 43, 4);
	if (use_protocol(NETLINK_CRYPTO)) {
		each_type(16, 22, 100);
		each_type(16, 22, 208);
		each_attribute(16, 0, 208, 'a', 23);
	}
	return 0;
}
