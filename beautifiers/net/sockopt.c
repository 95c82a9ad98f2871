#include "net/sockopt.h"

#include "net/filter.h"
#include "net/socket_values.h"
#include "planner.h"
#include "row.h"

/* Constants from: asm/socket.h linux/in.h */
#include "constants/sockopt.h"

#define OPTION_SIZE_MAX 4096

static const struct type *type_of_option(struct decoder *decoder, u64 *level)
{
	enum abi abi = decoder_abi(decoder);
	const struct name *name;
	u64 option;

	if (!decoder_lookup(decoder, "level", level) ||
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
	if (value && level == K_IPPROTO_IP && value->kind == TYPE_INTEGER && place->bytes.size == 1)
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

SYSCALL(setsockopt, INT, CLASS_NET, { "fd", FD }, { "level", NUMBER_OR(4, socket_levels) },
	{ "optname", SWITCH("level", socket_levels, INT) }, { "optval", IN(&option_value) },
	{ "optlen", INT });
/* With ERANGE, some options set the length that they need. */
SYSCALL(getsockopt, INT,
	CLASS_NET | DOES(EFFECT(CHECKS, .fd = "fd", .other = "optval",
				WHEN(IS("level", K_SOL_SOCKET), IS("optname", K_SO_ERROR)))),
	{ "fd", FD }, { "level", NUMBER_OR(4, socket_levels) },
	{ "optname", SWITCH("level", readable_levels, INT) },
	{ "optval", SWITCH("level", filter_level, OUT(&option_value)) },
	{ "optlen", POINTER(WORD, TRAIT_IN | TRAIT_OUT | TRAIT_OUT_IF_FAILED, CHANGED(INT)) });
