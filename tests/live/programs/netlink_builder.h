/* Builds one netlink message at a time. */
#ifndef AUGTRACE_TESTS_NETLINK_BUILDER_H
#define AUGTRACE_TESTS_NETLINK_BUILDER_H

#include <linux/netlink.h>
#include <stdint.h>

#include "expect.h"

static union {
	struct nlmsghdr header;
	char bytes[16384];
} built;

static inline void append(const void *bytes, size_t size)
{
	REQUIRE(built.header.nlmsg_len + NLA_ALIGN(size) <= sizeof(built));
	memset(built.bytes + built.header.nlmsg_len, 0, NLA_ALIGN(size));
	memcpy(built.bytes + built.header.nlmsg_len, bytes, size);
	built.header.nlmsg_len += NLA_ALIGN(size);
}

static inline void begin_message(int type, int flags, const void *body, size_t size)
{
	built.header = (struct nlmsghdr){ NLMSG_HDRLEN, type, flags, 0, 0 };
	append(body, size);
}

/* The result is for end_nest(), if more attributes are to go inside this one. */
static inline size_t add_attribute(int type, const void *payload, size_t size)
{
	size_t start = built.header.nlmsg_len;

	append(&(struct nlattr){ NLA_HDRLEN + size, type }, NLA_HDRLEN);
	append(payload, size);
	return start;
}

static inline size_t begin_nest(int type)
{
	return add_attribute(type, "", 0);
}

static inline void end_nest(size_t start)
{
	uint16_t length = built.header.nlmsg_len - start;

	memcpy(built.bytes + start, &length, sizeof(length));
}

static inline void add_string(int type, const char *text)
{
	add_attribute(type, text, strlen(text) + 1);
}

static inline void add_u32(int type, uint32_t number)
{
	add_attribute(type, &number, sizeof(number));
}

static inline void send_built(int fd)
{
	CALL(sendto, fd, &built, built.header.nlmsg_len, 0, NULL, 0);
}

#endif
