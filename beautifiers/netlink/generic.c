/* Generic netlink: its controller, and the families that the call's record names. */
#include "netlink/generic.h"

#include "nesting.h"
#include "netlink/attributes.h"
#include "netlink/protocols.h"

/* Constants from: linux/genetlink.h */
#include "constants/generic.h"

#define WORD_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-. "

/* NULL unless the record has it, under a name that can stand as a word. */
static const struct generic_family *family_of(struct decoder *decoder, u64 id)
{
	struct view bytes = decoder_generic_families(decoder);
	const struct generic_family *families = (const void *)bytes.data;

	for (size_t i = 0; i < bytes.size / sizeof(*families); i++) {
		const char *name = families[i].name;

		if (families[i].id == id && *name && memchr(name, '\0', sizeof(families->name)) &&
		    !name[strspn(name, WORD_LETTERS)])
			return &families[i];
	}
	return NULL;
}

static const struct names control_commands =
	NAMES(NAME(CTRL_CMD_, UNSPEC), NAME(CTRL_CMD_, NEWFAMILY), NAME(CTRL_CMD_, DELFAMILY),
	      NAME(CTRL_CMD_, GETFAMILY), NAME(CTRL_CMD_, NEWOPS), NAME(CTRL_CMD_, DELOPS),
	      NAME(CTRL_CMD_, GETOPS), NAME(CTRL_CMD_, NEWMCAST_GRP), NAME(CTRL_CMD_, DELMCAST_GRP),
	      NAME(CTRL_CMD_, GETMCAST_GRP), NAME(CTRL_CMD_, GETPOLICY));

/* clang-format off */
#define GENLMSGHDR(command) \
	KERNEL_STRUCT("genlmsghdr", { "cmd", command }, { "version", &nla_u8 }, \
		      { "reserved", IF_EQUAL("reserved", 0, HIDDEN(&nla_x16), &nla_x16) })
/* clang-format on */

/* It gives what lies within a message of the controller the name of the family that is meant. */
static const struct type subject = STRUCT_OF({ "subject_start", U64 }, { "subject_end", U64 });

static void decode_operation(struct decoder *decoder, UNUSED const struct type *type,
			     const struct place *place)
{
	bool is_strace = decoder_syntax(decoder) == SYNTAX_STRACE;
	const struct family_commands *family;
	const struct names *commands = NULL;
	u64 name[2] = { 0 };

	decoder_lookup(decoder, "subject_start", &name[0]);
	decoder_lookup(decoder, "subject_end", &name[1]);
	family = commands_of_family((struct view){ (const u8 *)name, sizeof(name) });
	/* strace takes what was received for answers, and an unknown family for the controller. */
	if (family)
		commands = is_strace && place->is_output && family->answers ? family->answers :
									      family->requests;
	else if (is_strace || !memcmp(name, "nlctrl", sizeof("nlctrl")))
		commands = &control_commands;
	decode_type(decoder, commands ? ENUM(*commands) : &nla_u32, place);
}

static const struct names operation_flags =
	NAMES(NAME(GENL_, ADMIN_PERM), NAME(GENL_, CMD_CAP_DO), NAME(GENL_, CMD_CAP_DUMP),
	      NAME(GENL_, CMD_CAP_HASPOL), NAME(GENL_, UNS_ADMIN_PERM));
static const struct names operation =
	NAMES(NAME(CTRL_ATTR_OP_, UNSPEC),
	      NAME_WITH(CTRL_ATTR_OP_, ID, CUSTOM(decode_operation, .max = 4)),
	      NAME_WITH(CTRL_ATTR_OP_, FLAGS, FLAGS(operation_flags)));
static const struct names group = NAMES(
	NAME(CTRL_ATTR_MCAST_GRP_, UNSPEC), NAME_WITH(CTRL_ATTR_MCAST_GRP_, NAME, &nla_string),
	NAME_WITH(CTRL_ATTR_MCAST_GRP_, ID, IN_STRACE(&nla_u32, &nla_x32)));
static const struct names policy_choice =
	NAMES(NAME(CTRL_ATTR_POLICY_, UNSPEC), NAME_WITH(CTRL_ATTR_POLICY_, DO, &nla_u32),
	      NAME_WITH(CTRL_ATTR_POLICY_, DUMP, &nla_u32));
static const struct names control_attributes = NAMES(
	NAME(CTRL_ATTR_, UNSPEC), NAME_WITH(CTRL_ATTR_, FAMILY_ID, &nla_x16),
	NAME_WITH(CTRL_ATTR_, FAMILY_NAME, &nla_string), NAME_WITH(CTRL_ATTR_, VERSION, &nla_u32),
	NAME_WITH(CTRL_ATTR_, HDRSIZE, &nla_u32), NAME_WITH(CTRL_ATTR_, MAXATTR, &nla_u32),
	NAME_WITH(CTRL_ATTR_, OPS, NUMBERED(ATTRIBUTES(operation))),
	NAME_WITH(CTRL_ATTR_, MCAST_GROUPS, NUMBERED(ATTRIBUTES(group))),
	NAME_WITH(CTRL_ATTR_, POLICY, NUMBERED(NUMBERED(ATTRIBUTES(netlink_policy_attributes)))),
	NAME_WITH(CTRL_ATTR_, OP_POLICY, NUMBERED(ATTRIBUTES(policy_choice))),
	NAME_WITH(CTRL_ATTR_, OP, &nla_u32));

static const struct type control_header = GENLMSGHDR(ENUM_OF_WIDTH(1, control_commands));
static const struct type *const control_body =
	BODY(&control_header, ATTRIBUTES(control_attributes));

static void decode_control(struct decoder *decoder, UNUSED const struct type *type,
			   const struct place *place)
{
	struct view name = find_attribute(view_slice(place->bytes, K_GENL_HDRLEN, SIZE_MAX),
					  K_CTRL_ATTR_FAMILY_NAME);
	u8 padded[K_GENL_NAMSIZ] = { 0 };

	if (name.size)
		memcpy(padded, name.data, name.size < sizeof(padded) ? name.size : sizeof(padded));
	decode_after_header(decoder, &subject,
			    &(struct place){ .bytes = { padded, sizeof(padded) } }, control_body,
			    place);
}

static const struct generic_family *family_of_message(struct decoder *decoder)
{
	u64 id;

	return decoder_lookup(decoder, "nlmsg_type", &id) ? family_of(decoder, id) : NULL;
}

static void show_command(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	const struct generic_family *family = family_of_message(decoder);
	const struct family_commands *commands =
		family ? commands_of_family(text_view(family->name)) : NULL;
	u64 flags = 0;

	decoder_lookup(decoder, "nlmsg_flags", &flags);
	if (commands && (flags & K_NLM_F_REQUEST || commands->answers))
		emit_enum(decoder, flags & K_NLM_F_REQUEST ? commands->requests : commands->answers,
			  number);
	else
		emit_number(decoder, VALUE_UNSIGNED, number);
}

static const struct type family_header = GENLMSGHDR(IN_STRACE(INTEGER(1, show_command), &nla_x8));

static void decode_family(struct decoder *decoder, const struct type *type,
			  const struct place *place)
{
	const struct generic_family *family = family_of_message(decoder);
	bool has_own_header =
		family && family->header_size && decoder_syntax(decoder) != SYNTAX_STRACE;

	decode_type(decoder, BODY(type->target, has_own_header ? NULL : NUMBERED(NULL)), place);
}

/* The kernel numbers the other families as they register. */
static const struct names fixed_families = NAMES_THEN(
	&netlink_control_types,
	NAME_SPELLED_WITH("nlctrl", "CTRL", K_GENL_ID_CTRL, CUSTOM(decode_control, .max = 0)),
	NAME(GENL_ID_, VFS_DQUOT), NAME(GENL_ID_, PMCRAID));
static const struct names unnamed_family = { .unknown = "GENERIC_FAMILY_???" };

static void show_family(struct decoder *decoder, const struct type *type, u64 id)
{
	const struct generic_family *family = family_of(decoder, id);
	bool is_strace = decoder_syntax(decoder) == SYNTAX_STRACE;

	if (id <= (is_strace ? K_GENL_ID_CTRL : K_GENL_ID_PMCRAID))
		emit_enum(decoder, type->names, id);
	else if (family)
		emit_constant(decoder,
			      &(struct name){ .text = family->name, .value = { EACH_ABI(id) } });
	else
		emit_enum(decoder, &unnamed_family, id);
}

const struct type generic_messages = { .kind = TYPE_INTEGER,
				       .width = 2,
				       .show = show_family,
				       .names = &fixed_families,
				       .other = TYPE(.kind = TYPE_CUSTOM, .decode = decode_family,
						     .target = &family_header) };
