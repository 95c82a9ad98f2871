/*
 * The protocols of netlink that the tests' kernels lack, and records that no kernel would give.
 * strace's lines are those that strace 7.2 writes.
 */
#include <linux/cryptouser.h>
#include <linux/netlink.h>
#include <linux/selinux_netlink.h>
#include <sys/socket.h>

#include "presented.h"

#define DATA_ADDRESS 0x1000

static void give_message(u16 protocol, u16 type, const void *body, size_t size, const char *family)
{
	struct record_call *send = call("sendto", 1000, 0, 3);
	const struct {
		struct fd_info info;
		struct fd_socket socket;
	} fd = { { .kind = FD_SOCKET },
		 { "NETLINK", AF_NETLINK, SOCK_RAW, protocol, .netlink_port = 1 } };
	struct {
		struct nlmsghdr header;
		u8 body[512];
	} message = { .header = { NLMSG_HDRLEN + size, type, 0, 0, 0 } };
	struct generic_family named = { .id = type };

	memcpy(message.body, body, size);
	memcpy(named.name, family, strnlen(family, sizeof(named.name)));
	send->args[1] = DATA_ADDRESS;
	send->args[2] = message.header.nlmsg_len;
	add_chunk(&built, (struct chunk){ 3, sizeof(fd), CHUNK_FD, PHASE_ENTRY, 0 }, &fd);
	add_chunk(&built,
		  (struct chunk){ DATA_ADDRESS, send->args[2], CHUNK_MEMORY, PHASE_ENTRY, 0 },
		  &message);
	add_chunk(&built, (struct chunk){ 0, sizeof(named), CHUNK_GENERIC_FAMILIES, PHASE_EXIT, 0 },
		  &named);
	GIVE(*send);
}

static void give_algorithm(void)
{
	const struct {
		struct crypto_user_alg algorithm;
		struct nlattr attribute;
		struct crypto_report_hash hash;
	} body = { { "md5", "md5-generic", "kernel", 14, 0, 1, 0x40e },
		   { NLA_HDRLEN + sizeof(body.hash), CRYPTOCFGA_REPORT_HASH },
		   { "shash", 64, 16 } };

	give_message(NETLINK_CRYPTO, CRYPTO_MSG_GETALG, &body, sizeof(body), "");
}

static void an_algorithm(UNUSED void **state)
{
	BEGIN("--color", "never");
	give_algorithm();
	assert_non_null(strstr(
		finish(),
		"data: { cru_name: \"md5\", cru_driver_name: \"md5-generic\", cru_module_name: \"kernel\", cru_type: 0xe, cru_mask: 0, cru_refcnt: 1, cru_flags: 0x40e, attributes: { REPORT_HASH: { type: \"shash\", blocksize: 64, digestsize: 16 } } }"));
}

static void crypto_and_selinux_in_the_text_of_strace(UNUSED void **state)
{
	const char *text;

	BEGIN("--format", "strace");
	give_algorithm();
	give_message(NETLINK_CRYPTO, CRYPTO_MSG_DELALG, "md5", 4, "");
	give_message(NETLINK_SELINUX, SELNL_MSG_SETENFORCE, &(s32){ -1 }, 4, "");
	text = finish();
	assert_non_null(strstr(
		text,
		"nlmsg_pid=0}, {cru_name=\"md5\", cru_driver_name=\"md5-generic\", cru_module_name=\"kernel\", cru_type=0xe, cru_mask=0, cru_refcnt=1, cru_flags=0x40e}, [{nla_len=76, nla_type=CRYPTOCFGA_REPORT_HASH}, {type=\"shash\", blocksize=64, digestsize=16}]]"));
	assert_non_null(strstr(text, "nlmsg_pid=0}, \"md5\\0\"]"));
	assert_non_null(strstr(text, "nlmsg_pid=0}, {val=-1}]"));
}

static void a_family_whose_name_is_no_word_shows_as_a_number(UNUSED void **state)
{
	const char *text;

	BEGIN("--json");
	give_message(NETLINK_GENERIC, 0x20, "", 0, "802.15.4 MAC");
	give_message(NETLINK_GENERIC, 0x21, "", 0, "a\"b");
	give_message(NETLINK_GENERIC, 0x22, "", 0, "without_its_last_byte");
	text = finish();
	assert_non_null(strstr(text, "\"nlmsg_type\":\"802.15.4 MAC\""));
	assert_non_null(strstr(text, "\"nlmsg_type\":\"0x21\""));
	assert_non_null(strstr(text, "\"nlmsg_type\":\"0x22\""));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(an_algorithm),
		cmocka_unit_test(crypto_and_selinux_in_the_text_of_strace),
		cmocka_unit_test(a_family_whose_name_is_no_word_shows_as_a_number),
	};

	catalog_init();
	return cmocka_run_group_tests(tests, NULL, NULL);
}
