#include "io/payload.h"

#include "common/steps.h"

/* Constants from: linux/in.h libc:sys/socket.h */
#include "constants/payload.h"

const struct fd_socket *socket_of_call(struct decoder *decoder)
{
	u64 fd;

	return decoder_lookup(decoder, "fd", &fd) ? decoder_socket(decoder, (int)fd) : NULL;
}

bool carries_netlink_messages(const struct fd_socket *socket)
{
	return socket && socket->family == K_AF_NETLINK;
}

/* To TCP, MSG_TRUNC means that the data is to be dropped rather than copied. */
static bool discards(struct decoder *decoder, const struct fd_socket *socket)
{
	u64 flags;

	return (socket->family == K_AF_INET || socket->family == K_AF_INET6) &&
	       socket->type == K_SOCK_STREAM && socket->protocol != K_IPPROTO_SCTP &&
	       decoder_lookup(decoder, "flags", &flags) &&
	       (flags & (K_MSG_TRUNC | K_MSG_ERRQUEUE)) == K_MSG_TRUNC;
}

void decode_payload(struct decoder *decoder, const struct type *type, const struct place *place)
{
	const struct fd_socket *socket = socket_of_call(decoder);
	enum payload_form form = PAYLOAD_BYTES;

	if (carries_netlink_messages(socket))
		form = PAYLOAD_NETLINK;
	else if (socket && type->traits & TRAIT_OUT && discards(decoder, socket))
		form = PAYLOAD_DISCARDED;
	decode_type(decoder, type->fields[form].type, place);
}

/* The test comes last, so that a pass with nothing to capture does not look the socket up. */
void plan_payload(struct planner *planner, const struct type *type, struct location location)
{
	u32 to_test, bytes, bytes_done, netlink, netlink_done;
	u8 family;

	if (planner_at_entry(planner) != !!(type->traits & TRAIT_IN)) {
		plan_type(planner, type->fields[PAYLOAD_BYTES].type, location);
		return;
	}
	to_test = plan_jump(planner, 0);
	bytes = plan_next_step(planner);
	plan_type(planner, type->fields[PAYLOAD_BYTES].type, location);
	if (plan_next_step(planner) == bytes)
		return;
	bytes_done = plan_jump(planner, 0);
	netlink = plan_next_step(planner);
	plan_type(planner, type->fields[PAYLOAD_NETLINK].type, location);
	netlink_done = plan_jump(planner, 0);

	plan_land(planner, to_test);
	family =
		plan_result(planner, (struct step){ .op = OP_FD, .a = plan_lookup(planner, "fd") });
	plan_step(planner,
		  (struct step){
			  .op = OP_JUMP_IF_EQUAL, .a = family, .x = netlink, .y = K_AF_NETLINK });
	plan_jump(planner, bytes);
	plan_land(planner, bytes_done);
	plan_land(planner, netlink_done);
}
