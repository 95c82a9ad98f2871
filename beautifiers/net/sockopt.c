#include "net/sockopt.h"

#include "io/payload.h"
#include "net/filter.h"
#include "net/socket_values.h"
#include "planner.h"
#include "row.h"

/* Constants from: asm/socket.h linux/in.h libc:sys/socket.h */
#include "constants/sockopt.h"

#define OPTION_SIZE_MAX 4096

/* Bluetooth numbers its protocols' levels as IP does its own. */
static const struct names bluetooth_levels =
	NAMES(NAME_AS("HCI", 0), NAME_AS("L2CAP", 6), NAME_AS("SCO", 17), NAME_AS("RFCOMM", 18));

static bool is_bluetooth_level(struct decoder *decoder)
{
	const struct fd_socket *socket = socket_of_call(decoder);
	u64 level;

	return socket && socket->family == K_AF_BLUETOOTH &&
	       decoder_lookup(decoder, "level", &level) &&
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
#define LEVEL BY_FAMILY("number", NUMBER_OR(4, socket_levels), NUMBER_OR(4, bluetooth_levels))
#define OPTION_NAME(levels) BY_FAMILY("varies", SWITCH("level", levels, INT), INT)

static const struct type *type_of_option(struct decoder *decoder, u64 *level)
{
	enum abi abi = decoder_abi(decoder);
	const struct name *name;
	u64 option;

	if (is_bluetooth_level(decoder) || !decoder_lookup(decoder, "level", level) ||
	    !decoder_lookup(decoder, "optname", &option))
		return NULL;
	name = names_find(&socket_levels, abi, *level, UINT32_MAX);
	name = name && name->type ? names_find(name->type->names, abi, option, UINT32_MAX) : NULL;
	return name ? name->type : NULL;
}

static void decode_option(struct decoder *decoder, UNUSED const struct type *type,
			  const struct place *place)
{
	u64 level;
	const struct type *value = type_of_option(decoder, &level);

	/* IPv4 takes a byte for an int. */
	if (value && level == K_IPPROTO_IP && value->kind == TYPE_INTEGER &&
	    place->bytes.size == 1 && !place->is_partial)
		value->show(decoder, value, place->bytes.data[0]);
	else if (!decode_socket_value(decoder, value, place))
		decode_type(decoder, TRAILING(BYTES(.of = "optlen")), place);
}

/* Only at this level do values hold fds or pointers. */
static const struct names levels_with_references =
	NAMES(CASE(K_SOL_SOCKET, SWITCH("optname", socket_options, INT)));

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

/* ATTACH_FILTER has another name when it is read, and its length then counts instructions. */
static const struct names readable_options = NAMES_THEN(&socket_options, NAME(SO_, GET_FILTER));
static const struct names readable_levels =
	NAMES_THEN(&socket_levels, CASE(K_SOL_SOCKET, NUMBER_OR(4, readable_options)));
static const struct names filter_option =
	NAMES(CASE(K_SO_GET_FILTER, OUT(ARRAY(&socket_instruction, .of = "optlen"))));
static const struct names filter_level =
	NAMES(CASE(K_SOL_SOCKET, SWITCH("optname", filter_option, OUT(&option_value))));

SYSCALL(setsockopt, INT, CLASS_NET, { "fd", FD }, { "level", LEVEL },
	{ "optname", OPTION_NAME(socket_levels) }, { "optval", IN(&option_value) },
	{ "optlen", INT });
/* With ERANGE, some options set the length that they need. */
SYSCALL(getsockopt, INT,
	CLASS_NET | DOES(EFFECT(CHECKS, .fd = "fd", .other = "optval",
				WHEN(IS("level", K_SOL_SOCKET), IS("optname", K_SO_ERROR)))),
	{ "fd", FD }, { "level", LEVEL }, { "optname", OPTION_NAME(readable_levels) },
	{ "optval", SWITCH("level", filter_level, OUT(&option_value)) },
	{ "optlen", POINTER(WORD, TRAIT_IN | TRAIT_OUT | TRAIT_OUT_IF_FAILED, CHANGED(INT)) });
