/* Splits a buffer into netlink messages, and decodes what all protocols have in common. */
#include "netlink/netlink.h"

#include "io/payload.h"
#include "nesting.h"
#include "net/socket.h"
#include "netlink/attributes.h"
#include "netlink/protocols.h"

/* Constants from: linux/netlink.h */
#include "constants/netlink.h"

#define HEADER_SIZE 16
#define TYPE_OFFSET 4
#define FLAGS_OFFSET 6
#define ERROR_SIZE 4

u32 protocol_of_call(struct decoder *decoder)
{
	const struct fd_socket *socket = socket_of_call(decoder);

	/* strace asks sock_diag for the protocol, and that knows only sockets that are bound. */
	if (!socket || (!socket->netlink_port && decoder_syntax(decoder) == SYNTAX_STRACE))
		return UINT32_MAX;
	return socket->protocol;
}

/* The lowest types mean the same in every protocol. */
static const struct type *types_around(struct decoder *decoder, u64 type)
{
	return netlink_message_types(decoder_abi(decoder), type < K_NLMSG_MIN_TYPE ?
								   UINT32_MAX :
								   protocol_of_call(decoder));
}

const struct name *message_type_name(struct decoder *decoder, u64 type)
{
	return decoder_find_name(decoder, types_around(decoder, type)->names, type, UINT16_MAX);
}

static void show_type(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	const struct type *types = types_around(decoder, number);

	types->show(decoder, types, number);
}

static const struct type nlmsghdr = KERNEL_STRUCT_AS(
	"nlmsghdr", "*, nlmsg_pid:d", { "nlmsg_len", UINT },
	{ "nlmsg_type", INTEGER(2, show_type) }, { "nlmsg_flags", INTEGER(2, show_message_flags) },
	{ "nlmsg_seq", UINT }, { "nlmsg_pid", UINT });
static const struct type nlmsgerr =
	KERNEL_STRUCT("nlmsgerr", { "error", SOCKET_ERROR }, { "msg", &nlmsghdr });
static const struct type end_of_dump = STRUCT_OF({ "error", ERROR_CONSTANT });
static const struct type *const extended_ack = ATTRIBUTES(netlink_ack_attributes);
static const struct type *const failed_dump =
	BODY(&end_of_dump, ATTRIBUTES(netlink_ack_attributes));

struct netlink_message {
	size_t length;
	u16 type, flags;
	/* The body holds no more than the length says, and perhaps less. */
	struct place header, body;
};

static struct netlink_message read_message(struct decoder *decoder, const struct place *place)
{
	struct netlink_message message = {
		.length = view_number(place->bytes, 0, sizeof(u32)),
		.type = view_number(place->bytes, TYPE_OFFSET, sizeof(u16)),
		.flags = view_number(place->bytes, FLAGS_OFFSET, sizeof(u16)),
		.header = place_slice(place, 0, HEADER_SIZE),
	};
	size_t size = message.length > HEADER_SIZE ? message.length - HEADER_SIZE : 0;

	message.body = netlink_slice(place, HEADER_SIZE, size);
	/* strace shows what there is of a message that did not fit, and leaves the rest to its
	 * length. */
	message.body.cut |=
		message.body.bytes.size < size && decoder_syntax(decoder) != SYNTAX_STRACE;
	return message;
}

static size_t size_with_header(const struct netlink_message *message)
{
	return NETLINK_ALIGNED(HEADER_SIZE + message->body.bytes.size);
}

/* NULL if it is mere bytes. */
static const struct type *type_of_body(struct decoder *decoder,
				       const struct netlink_message *message)
{
	const struct name *name = message_type_name(decoder, message->type);

	return name && name->type ? name->type : types_around(decoder, message->type)->other;
}

static void emit_body(struct decoder *decoder, const struct netlink_message *message,
		      const struct type *type)
{
	decode_after_header(decoder, &nlmsghdr, &message->header, OR_BYTES(type), &message->body);
}

static bool repeats_request(const struct netlink_message *message)
{
	return message->type == K_NLMSG_ERROR &&
	       message->body.bytes.size >= ERROR_SIZE + HEADER_SIZE;
}

/* An error repeats its request, or only the header of that, and may then explain itself. */
static struct netlink_message request_of(struct decoder *decoder,
					 const struct netlink_message *error, struct place *ack)
{
	struct place repeated = netlink_slice(&error->body, ERROR_SIZE, SIZE_MAX);
	struct netlink_message request = read_message(decoder, &repeated);

	if (error->flags & K_NLM_F_CAPPED)
		request.body = (struct place){ 0 };
	*ack = netlink_slice(&repeated, size_with_header(&request), SIZE_MAX);
	return request;
}

static void emit_in_parts(struct decoder *decoder, const struct netlink_message *message);

static void emit_error_in_parts(struct decoder *decoder, const struct netlink_message *error)
{
	struct place ack;
	struct netlink_message request = request_of(decoder, error, &ack);

	emit_open_as(decoder, VALUE_ARRAY, &netlink_parts);
	emit_open(decoder, VALUE_STRUCT);
	decode_members(decoder, &end_of_dump, &error->body);
	emit_label(decoder, "msg");
	if (!emit_is_dropped(decoder))
		emit_in_parts(decoder, &request);
	emit_close(decoder);
	if (ack.bytes.size)
		decode_type(decoder, extended_ack, &ack);
	emit_close(decoder);
}

/* For strace's text. */
static void emit_in_parts(struct decoder *decoder, const struct netlink_message *message)
{
	emit_open_as(decoder, VALUE_ARRAY, &netlink_parts);
	decode_type(decoder, &nlmsghdr, &message->header);
	if (repeats_request(message))
		emit_error_in_parts(decoder, message);
	else if (message->type == K_NLMSG_DONE && message->body.bytes.size == ERROR_SIZE)
		decode_type(decoder, &nla_s32, &message->body);
	else if (message->body.bytes.size)
		emit_body(decoder, message, type_of_body(decoder, message));
	else if (message->body.cut)
		emit_mark(decoder, MARK_CUT);
	emit_close(decoder);
}

static void emit_rest_of_error(struct decoder *decoder, const struct netlink_message *error)
{
	struct place ack;
	struct netlink_message request = request_of(decoder, error, &ack);

	emit_open(decoder, VALUE_STRUCT);
	if (request.body.bytes.size) {
		emit_label(decoder, "request");
		emit_body(decoder, &request, type_of_body(decoder, &request));
	}
	if (ack.bytes.size) {
		emit_label(decoder, "attributes");
		decode_type(decoder, extended_ack, &ack);
	} else if (ack.cut) {
		emit_mark(decoder, MARK_CUT);
	}
	emit_close(decoder);
}

/* What follows the first `shown` bytes of the body. JSON has its bytes, and its meaning beside
 * them. */
static void emit_data(struct decoder *decoder, const struct netlink_message *message, size_t shown)
{
	bool has_ack = message->type == K_NLMSG_DONE && message->flags & K_NLM_F_ACK_TLVS;
	const struct type *type = has_ack ? failed_dump : type_of_body(decoder, message);
	struct view data = view_slice(message->body.bytes, shown, SIZE_MAX);
	bool is_understood = data.size && (type || repeats_request(message));
	size_t bytes = emit_position(decoder), meaning;

	if (!is_understood || decoder_syntax(decoder) == SYNTAX_JSON) {
		emit_label(decoder, "data");
		emit_buffer(decoder, data, message->length - HEADER_SIZE - shown);
	}
	if (!is_understood)
		return;
	meaning = emit_position(decoder);
	emit_label(decoder, "data");
	if (repeats_request(message))
		emit_rest_of_error(decoder, message);
	else
		emit_body(decoder, message, type);
	emit_as_decoded_form(decoder, bytes, meaning);
}

static void emit_as_struct(struct decoder *decoder, const struct netlink_message *message)
{
	size_t shown = 0;

	emit_open(decoder, VALUE_STRUCT);
	decode_members(decoder, &nlmsghdr, &message->header);
	if (repeats_request(message)) {
		decode_members(decoder, &nlmsgerr, &message->body);
		shown = ERROR_SIZE + HEADER_SIZE;
	} else if (message->type == K_NLMSG_DONE && message->body.is_output &&
		   message->body.bytes.size == ERROR_SIZE && !message->body.cut) {
		decode_members(decoder, &end_of_dump, &message->body);
		shown = ERROR_SIZE;
	}
	if (message->length > HEADER_SIZE + shown)
		emit_data(decoder, message, shown);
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
	bool is_strace = decoder_syntax(decoder) == SYNTAX_STRACE;
	struct place rest = *place;
	u64 reached = 0;

	rest.cut = place->bytes.size < total;
	emit_open_as(decoder, VALUE_ARRAY, &netlink_list);
	while (is_strace ? rest.bytes.size >= HEADER_SIZE : message_length(rest.bytes)) {
		struct netlink_message message = read_message(decoder, &rest);

		(is_strace ? emit_in_parts : emit_as_struct)(decoder, &message);
		rest = netlink_slice(&rest,
				     message.length < HEADER_SIZE ? rest.bytes.size :
								    size_with_header(&message),
				     SIZE_MAX);
		reached += NETLINK_ALIGNED((u64)message.length);
	}
	if (rest.bytes.size)
		decode_type(decoder, &nla_bytes, &rest);
	if (rest.cut && reached + rest.bytes.size < total)
		emit_mark(decoder, MARK_CUT);
	emit_close(decoder);
}

/* Returns false if the protocol's datagrams are made of messages. */
static bool decode_headless(struct decoder *decoder, const struct place *place, u64 length)
{
	const struct type *type =
		netlink_message_types(decoder_abi(decoder), protocol_of_call(decoder));
	size_t bytes = emit_position(decoder), meaning;

	if (type->kind == TYPE_INTEGER)
		return false;
	if (decoder_syntax(decoder) == SYNTAX_JSON)
		emit_buffer(decoder, place->bytes, length);
	meaning = emit_position(decoder);
	decode_type(decoder, type, place);
	emit_as_decoded_form(decoder, bytes, meaning);
	return true;
}

void decode_netlink(struct decoder *decoder, UNUSED const struct type *type,
		    const struct place *place)
{
	if (decode_headless(decoder, place, place->bytes.size))
		return;
	if (place->cut || starts_with_message(decoder, place) ||
	    (place->bytes.size && decoder_syntax(decoder) == SYNTAX_STRACE))
		decode_messages(decoder, place, place->cut ? UINT64_MAX : place->bytes.size);
	else
		emit_buffer(decoder, place->bytes, place->bytes.size);
}

bool recognize_netlink(struct decoder *decoder, const struct place *place, u64 length)
{
	size_t first = message_length(place->bytes);

	if (decode_headless(decoder, place, length))
		return true;
	if (!first || first > length)
		return false;
	decode_messages(decoder, place, length);
	return true;
}
