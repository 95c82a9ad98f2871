#include "net/sockopt.h"

#include "io/payload.h"
#include "net/filter.h"
#include "net/socket_values.h"
#include "planner.h"
#include "row.h"

/* Constants from: asm/socket.h linux/in.h linux/tcp.h libc:sys/socket.h */
#include "constants/sockopt.h"

#define OPTION_SIZE_MAX 4096

/* Bluetooth numbers its protocols' levels as IP does its own. */
static const struct names bluetooth_levels =
	NAMES(NAME_AS("HCI", 0), NAME_AS("L2CAP", 6), NAME_AS("SCO", 17), NAME_AS("RFCOMM", 18));

static bool is_bluetooth_level(struct decoder *decoder)
{
	const struct fd_socket *socket = socket_of_call(decoder);
	u64 level;

	return socket && decoder_syntax(decoder) != SYNTAX_STRACE &&
	       socket->family == K_AF_BLUETOOTH && decoder_lookup(decoder, "level", &level) &&
	       names_find(&bluetooth_levels, decoder_abi(decoder), level, UINT32_MAX);
}

static void decode_by_family(struct decoder *decoder, const struct type *type,
			     const struct place *place)
{
	decode_type(decoder, is_bluetooth_level(decoder) ? type->context : type->target, place);
}

#define BY_FAMILY(word, usual, on_bluetooth) \
	TYPE(.kind = TYPE_CUSTOM, .noun = (word), .decode = decode_by_family, .target = usual, \
	     .context = on_bluetooth)

static const struct names levels_in_strace = { .more = &socket_levels, .unknown = "SOL_??" };

#define LEVEL \
	BY_FAMILY("number", IN_STRACE(NUMBER_OR(4, socket_levels), ENUM(levels_in_strace)), \
		  NUMBER_OR(4, bluetooth_levels))
#define OPTION_NAME(levels) BY_FAMILY("varies", SWITCH("level", levels, IN_STRACE(INT, UINT)), INT)

static const struct type *type_of_option(struct decoder *decoder, u64 *level)
{
	enum abi abi = decoder_abi(decoder);
	const struct name *name;
	u64 option;

	if (is_bluetooth_level(decoder) || !decoder_lookup(decoder, "level", level) ||
	    !decoder_lookup(decoder, "optname", &option))
		return &opaque_option;
	name = names_find(&socket_levels, abi, *level, UINT32_MAX);
	name = name && name->type ?
		       names_find(type_on(name->type, abi)->names, abi, option, UINT32_MAX) :
		       NULL;
	return name ? name->type : &opaque_option;
}

static void decode_opaque(struct decoder *decoder, UNUSED const struct type *type,
			  const struct place *place)
{
	bool is_number = place->bytes.size == sizeof(s32) && !place->cut;

	decode_type(decoder, is_number ? DEEPER(OPTION_BYTES, INT) : OPTION_BYTES, place);
}

const struct type opaque_option = { .kind = TYPE_CUSTOM, .decode = decode_opaque };
const struct type int_option = { .kind = TYPE_BY_SYNTAX,
				 .target = INT,
				 .context = &(const struct option_spelling){ FITS_IF_WHOLE,
									     FITS_IN_PART, 0 } };

static void decode_as_strace_does(struct decoder *decoder, const struct type *type,
				  struct place value)
{
	const struct option_spelling *spelling =
		type && type->kind == TYPE_BY_SYNTAX ? type->context : NULL;
	enum option_fit fit = !spelling	      ? FITS_NEVER :
			      value.is_output ? spelling->returned :
						spelling->given;
	size_t size = value.bytes.size, whole;
	u64 length;

	value.cut = value.is_partial;
	if (value.is_output && !size) {
		emit_number(decoder, VALUE_UNREADABLE, value.address);
		return;
	}
	if (fit == FITS_NEVER) {
		decode_opaque(decoder, NULL, &value);
		return;
	}
	type = type->other ?: type->target;
	whole = spelling->size ?: type_layout(type, decoder_abi(decoder)).size;
	if (value.is_partial || (decoder_lookup(decoder, "optlen", &length) && (s32)length < 0) ||
	    (fit == FITS_IF_WHOLE && size < whole) || (fit == FITS_EXACTLY && size != whole))
		emit_number(decoder, VALUE_UNREADABLE, value.address);
	else if ((fit == FITS_EXACTLY_OR_BYTES && size != whole) ||
		 !decode_socket_value(decoder, type, &value))
		emit_escapes(decoder, value.bytes, false);
}

static void decode_option(struct decoder *decoder, UNUSED const struct type *type,
			  const struct place *place)
{
	u64 level = 0;
	const struct type *value = type_of_option(decoder, &level);
	const struct type *shape = value ? type_on(value, decoder_abi(decoder)) : NULL;
	/* IPv4 takes a byte for an int. */
	bool is_byte = shape && level == K_IPPROTO_IP && shape->kind == TYPE_INTEGER &&
		       place->bytes.size == 1 && !place->is_partial;

	if (decoder_syntax(decoder) == SYNTAX_STRACE)
		decode_as_strace_does(decoder, value, *place);
	else if (is_byte)
		shape->show(decoder, shape, place->bytes.data[0]);
	else if (!decode_socket_value(decoder, value, place))
		decode_type(decoder, OPTION_BYTES, place);
}

/* Only at these levels do values hold fds, pointers or interfaces. */
static const struct names levels_with_references =
	NAMES(CASE(K_SOL_SOCKET, SWITCH("optname", socket_options, INT)),
	      CASE(K_IPPROTO_IP, SWITCH("optname", ip_options, INT)),
	      CASE(K_IPPROTO_IPV6, SWITCH("optname", ipv6_options, INT)),
	      CASE(K_IPPROTO_TCP, IF_EQUAL("optname", K_TCP_AO_ADD_KEY, &tcp_ao_add, INT)),
	      CASE(K_SOL_PACKET, SWITCH("optname", packet_options, INT)));

static void plan_option(struct planner *planner, UNUSED const struct type *type,
			struct location location)
{
	plan_type(planner, SWITCH("level", levels_with_references, INT), location);
}

static const struct type option_value = { .kind = TYPE_CUSTOM,
					  .noun = "varies",
					  .length = { .of = "optlen", .max = OPTION_SIZE_MAX },
					  .decode = decode_option,
					  .plan = plan_option };

static void write_attached_filter(struct strace_writer *writer, const struct value *filter)
{
	if (value_first(filter))
		instructions_if_verbose.write(writer, filter);
	else
		strace_template(writer, filter, "$:p");
}

/* ATTACH_FILTER has another name when it is read, and its length then counts instructions. */
static const struct names readable_options = NAMES_THEN(&socket_options, NAME(SO_, GET_FILTER));
static const struct names readable_levels =
	NAMES_THEN(&socket_levels, CASE(K_SOL_SOCKET, OPTIONS(readable_options)),
		   CASE(K_IPPROTO_IP, OPTIONS(readable_ip_options)),
		   CASE(K_IPPROTO_IPV6, OPTIONS(readable_ipv6_options)));
static const struct names filter_option =
	NAMES(CASE(K_SO_GET_FILTER, WRITTEN_BY(write_attached_filter,
					       OUT(ARRAY(&socket_instruction, .of = "optlen")))));
static const struct names filter_level =
	NAMES(CASE(K_SOL_SOCKET, SWITCH("optname", filter_option, OUT(&option_value))));

SYSCALL_AS("sockfd:$fd, level, optname, optval, optlen", setsockopt, INT, CLASS_NET, { "fd", FD },
	   { "level", LEVEL }, { "optname", OPTION_NAME(socket_levels) },
	   { "optval", IN(&option_value) }, { "optlen", INT });
/* With ERANGE, some options set the length that they need. */
SYSCALL_AS("sockfd:$fd, level, optname, optval, optlen", getsockopt, INT,
	   CLASS_NET | DOES(EFFECT(CHECKS, .fd = "fd", .other = "optval",
				   WHEN(IS("level", K_SOL_SOCKET), IS("optname", K_SO_ERROR)))),
	   { "fd", FD }, { "level", LEVEL }, { "optname", OPTION_NAME(readable_levels) },
	   { "optval", SWITCH("level", filter_level, OUT(&option_value)) },
	   { "optlen", POINTER(WORD, TRAIT_IN | TRAIT_OUT | TRAIT_OUT_IF_FAILED, CHANGED(INT)) });
