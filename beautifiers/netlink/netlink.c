/* Splits a buffer into netlink messages, and decodes their headers. */
#include "netlink/netlink.h"

#include "io/payload.h"
#include "net/socket.h"

/* Constants from: linux/netlink.h linux/rtnetlink.h */
#include "constants/netlink.h"

#define HEADER_SIZE 16
#define TYPE_OFFSET 4
#define ERROR_SIZE 4
#define ALIGNED(size) (((size) + 3) / 4 * 4)

static const struct names common_flags =
	NAMES(NAME(NLM_F_, REQUEST), NAME(NLM_F_, MULTI), NAME(NLM_F_, ACK), NAME(NLM_F_, ECHO),
	      NAME(NLM_F_, DUMP_INTR), NAME(NLM_F_, DUMP_FILTERED));
static const struct names get_flags =
	NAMES(NAME(NLM_F_, DUMP), NAME(NLM_F_, ROOT), NAME(NLM_F_, MATCH), NAME(NLM_F_, ATOMIC));
static const struct names new_flags = NAMES(NAME(NLM_F_, REPLACE), NAME(NLM_F_, EXCL),
					    NAME(NLM_F_, CREATE), NAME(NLM_F_, APPEND));
static const struct names delete_flags = NAMES(NAME(NLM_F_, NONREC), NAME(NLM_F_, BULK));
/* ROOT deletes all the actions of a kind. */
static const struct names delete_action_flags = NAMES(NAME(NLM_F_, ROOT), NAME(NLM_F_, BULK));
static const struct names generic_flags = NAMES(NAME(NLM_F_, DUMP));
static const struct names answer_flags = NAMES(NAME(NLM_F_, CAPPED), NAME(NLM_F_, ACK_TLVS));

static u32 protocol_of_call(struct decoder *decoder)
{
	const struct fd_socket *socket = socket_of_call(decoder);

	return socket ? socket->protocol : UINT32_MAX;
}

static const struct type *types_of_call(struct decoder *decoder)
{
	return netlink_message_types(decoder_abi(decoder), protocol_of_call(decoder));
}

static void show_type(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	const struct type *types = types_of_call(decoder);

	types->show(decoder, types, number);
}

/* What the upper flags mean depends on what the message asks for, which its name tells. */
static const struct names *flags_of_type(struct decoder *decoder, u64 type)
{
	const struct name *name =
		names_find(types_of_call(decoder)->names, decoder_abi(decoder), type, UINT16_MAX);
	u32 protocol = protocol_of_call(decoder);

	if (type == K_NLMSG_ERROR || type == K_NLMSG_DONE)
		return &answer_flags;
	if (protocol == K_NETLINK_ROUTE && type == K_RTM_DELACTION)
		return &delete_action_flags;
	/* Every family dumps by these two bits. Their other meanings depend on its command. */
	if (protocol == K_NETLINK_GENERIC && type >= K_NLMSG_MIN_TYPE)
		return &generic_flags;
	/* Audit's names have the same words in them, but its messages take no such flags. */
	if (!name || protocol == K_NETLINK_AUDIT)
		return NULL;
	if (strstr(name->text, "GET") || strstr(name->text, "DIAG"))
		return &get_flags;
	if (strstr(name->text, "NEW"))
		return &new_flags;
	return strstr(name->text, "DEL") ? &delete_flags : NULL;
}

static void show_message_flags(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	u64 message_type = 0;

	decoder_lookup(decoder, "nlmsg_type", &message_type);
	emit_open(decoder, VALUE_FLAGS);
	number = emit_flag_names(decoder, &common_flags, number);
	number = emit_flag_names(decoder, flags_of_type(decoder, message_type), number);
	if (number)
		emit_number(decoder, VALUE_HEX, number);
	emit_close(decoder);
}

static const struct type nlmsghdr =
	KERNEL_STRUCT("nlmsghdr", { "nlmsg_len", UINT }, { "nlmsg_type", INTEGER(2, show_type) },
		      { "nlmsg_flags", INTEGER(2, show_message_flags) }, { "nlmsg_seq", UINT },
		      { "nlmsg_pid", UINT });
static const struct type nlmsgerr =
	KERNEL_STRUCT("nlmsgerr", { "error", SOCKET_ERROR }, { "msg", &nlmsghdr });
static const struct type end_of_dump = STRUCT_OF({ "error", SOCKET_ERROR });

/* `message` may hold less than the `length` that its header claims. */
static void decode_message(struct decoder *decoder, const struct place *message, size_t length)
{
	u64 type = view_number(message->bytes, TYPE_OFFSET, sizeof(u16));
	struct place body = place_slice(message, HEADER_SIZE, SIZE_MAX);
	size_t shown = HEADER_SIZE;

	emit_open(decoder, VALUE_STRUCT);
	decode_members(decoder, &nlmsghdr, message);
	if (type == K_NLMSG_ERROR && body.bytes.size >= ERROR_SIZE + HEADER_SIZE) {
		decode_members(decoder, &nlmsgerr, &body);
		shown += ERROR_SIZE + HEADER_SIZE;
	} else if (type == K_NLMSG_DONE && message->is_output &&
		   length == HEADER_SIZE + ERROR_SIZE && body.bytes.size == ERROR_SIZE) {
		decode_members(decoder, &end_of_dump, &body);
		shown += ERROR_SIZE;
	}
	if (length > shown) {
		emit_label(decoder, "data");
		emit_buffer(decoder, view_slice(message->bytes, shown, SIZE_MAX), length - shown);
	}
	emit_close(decoder);
}

/* The length of the message that the bytes start with, or 0. */
static size_t message_length(struct view bytes)
{
	size_t length = (size_t)view_number(bytes, 0, sizeof(u32));

	return bytes.size >= HEADER_SIZE && length >= HEADER_SIZE ? length : 0;
}

/* One of several iovecs may start in mid-message, so there only a whole message counts. */
static bool starts_with_message(struct decoder *decoder, const struct place *place)
{
	size_t length = message_length(place->bytes);
	u64 iovecs;

	return length && (length <= place->bytes.size ||
			  !decoder_lookup(decoder, "msg_iovlen", &iovecs) || iovecs == 1);
}

/* `place` holds the start of `total` bytes. */
static void decode_messages(struct decoder *decoder, const struct place *place, u64 total)
{
	struct place rest = *place;
	u64 reached = 0;
	size_t length;

	emit_open(decoder, VALUE_ARRAY);
	while ((length = message_length(rest.bytes))) {
		struct place message = place_slice(&rest, 0, length);

		decode_message(decoder, &message, length);
		rest = place_slice(&rest, ALIGNED(message.bytes.size), SIZE_MAX);
		reached += ALIGNED((u64)length);
	}
	if (rest.bytes.size)
		emit_buffer(decoder, rest.bytes, rest.bytes.size);
	if (reached + rest.bytes.size < total)
		emit_mark(decoder, MARK_CUT);
	emit_close(decoder);
}

void decode_netlink(struct decoder *decoder, UNUSED const struct type *type,
		    const struct place *place)
{
	if (place->cut || starts_with_message(decoder, place))
		decode_messages(decoder, place, place->cut ? UINT64_MAX : place->bytes.size);
	else
		emit_buffer(decoder, place->bytes, place->bytes.size);
}

bool recognize_netlink(struct decoder *decoder, const struct place *place, u64 length)
{
	size_t first = message_length(place->bytes);

	/* The cheap test comes first, since all data that is read or written passes here. */
	if (!first || first > length || !carries_netlink_messages(socket_of_call(decoder)))
		return false;
	decode_messages(decoder, place, length);
	return true;
}
