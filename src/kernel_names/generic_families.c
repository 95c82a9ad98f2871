#include "kernel_names/generic_families.h"

#include <linux/genetlink.h>
#include <linux/rtnetlink.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"

static struct generic_family family_in(const struct nlmsghdr *message)
{
	const struct rtattr *attribute =
		(const void *)((const u8 *)NLMSG_DATA(message) + GENL_HDRLEN);
	int left = (int)NLMSG_PAYLOAD(message, GENL_HDRLEN);
	struct generic_family family = { 0 };

	for (; RTA_OK(attribute, left); attribute = RTA_NEXT(attribute, left)) {
		const void *payload = RTA_DATA(attribute);

		if (attribute->rta_type == CTRL_ATTR_FAMILY_ID)
			family.id = *(const u16 *)payload;
		else if (attribute->rta_type == CTRL_ATTR_HDRSIZE)
			family.header_size = *(const u32 *)payload;
		else if (attribute->rta_type == CTRL_ATTR_FAMILY_NAME)
			memcpy(family.name, payload, strnlen(payload, sizeof(family.name) - 1));
	}
	return family;
}

/* The kernel has the next part of a dump ready as soon as one has been taken. */
static size_t receive_families(int fd, struct generic_family *list)
{
	_Alignas(struct nlmsghdr) u8 answer[RECORDS_SIZE_MAX];
	size_t count = 0;
	ssize_t left;

	while ((left = recv(fd, answer, sizeof(answer), MSG_DONTWAIT)) > 0)
		for (const struct nlmsghdr *message = (const void *)answer;
		     NLMSG_OK(message, (size_t)left); message = NLMSG_NEXT(message, left))
			if (message->nlmsg_type == GENL_ID_CTRL && count < GENERIC_FAMILIES_MAX)
				list[count++] = family_in(message);
	return count;
}

/* If that fails, the families show as numbers. */
static void ask_kernel(struct generic_families *families)
{
	static const struct {
		struct nlmsghdr header;
		struct genlmsghdr command;
	} request = { { sizeof(request), GENL_ID_CTRL, NLM_F_REQUEST | NLM_F_DUMP, 0, 0 },
		      { .cmd = CTRL_CMD_GETFAMILY, .version = 1 } };
	int fd = socket(AF_NETLINK, SOCK_RAW | SOCK_CLOEXEC, NETLINK_GENERIC);

	families->asked = clock_ns(CLOCK_MONOTONIC);
	families->chunk = (struct chunk){ .kind = CHUNK_GENERIC_FAMILIES, .phase = PHASE_EXIT };
	if (fd < 0)
		return;
	if (send(fd, &request, sizeof(request), 0) > 0)
		families->chunk.size =
			receive_families(fd, families->list) * sizeof(*families->list);
	close(fd);
}

static bool is_generic_socket(const struct chunk *chunk)
{
	const struct fd_info *info = (const void *)(chunk + 1);
	const struct fd_socket *socket = (const void *)(info + 1);

	return chunk->kind == CHUNK_FD && info->kind == FD_SOCKET && socket->family == AF_NETLINK &&
	       socket->protocol == NETLINK_GENERIC;
}

const struct record *generic_families_enrich(struct generic_families *families,
					     const struct record *record)
{
	const struct record_call *call = (const void *)record;
	bool is_generic = false, has_memory = false;

	if (record->type != RECORD_CALL && record->type != RECORD_UNFINISHED)
		return record;
	for (const struct chunk *chunk = NULL; (chunk = next_chunk(call, chunk));) {
		is_generic |= is_generic_socket(chunk);
		has_memory |= chunk->kind == CHUNK_MEMORY;
	}
	if (!is_generic || !has_memory)
		return record;
	/* A request may load a family's module. One answer serves all the calls that came before.
	 */
	if (record->time >= families->asked)
		ask_kernel(families);
	assembly_clear(&families->assembly);
	assembly_add_chunks_of(&families->assembly, call);
	assembly_add_chunk(&families->assembly, &families->chunk);
	return &assembly_finish(&families->assembly, call)->head;
}
