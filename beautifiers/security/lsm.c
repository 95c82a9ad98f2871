/* Landlock, and the calls that all security modules share. */
#include "decoder.h"
#include "planner.h"
#include "row.h"

/* Constants from: linux/landlock.h linux/lsm.h */
#include "constants/lsm.h"

#define CONTEXTS_SIZE_MAX 4096
#define CONTEXT_HEAD_SIZE 32
#define LEN_OFFSET 16
#define CTX_LEN_OFFSET 24

static const struct names file_access =
	NAMES(NAME(LANDLOCK_ACCESS_FS_, EXECUTE), NAME(LANDLOCK_ACCESS_FS_, WRITE_FILE),
	      NAME(LANDLOCK_ACCESS_FS_, READ_FILE), NAME(LANDLOCK_ACCESS_FS_, READ_DIR),
	      NAME(LANDLOCK_ACCESS_FS_, REMOVE_DIR), NAME(LANDLOCK_ACCESS_FS_, REMOVE_FILE),
	      NAME(LANDLOCK_ACCESS_FS_, MAKE_CHAR), NAME(LANDLOCK_ACCESS_FS_, MAKE_DIR),
	      NAME(LANDLOCK_ACCESS_FS_, MAKE_REG), NAME(LANDLOCK_ACCESS_FS_, MAKE_SOCK),
	      NAME(LANDLOCK_ACCESS_FS_, MAKE_FIFO), NAME(LANDLOCK_ACCESS_FS_, MAKE_BLOCK),
	      NAME(LANDLOCK_ACCESS_FS_, MAKE_SYM), NAME(LANDLOCK_ACCESS_FS_, REFER),
	      NAME(LANDLOCK_ACCESS_FS_, TRUNCATE), NAME(LANDLOCK_ACCESS_FS_, IOCTL_DEV),
	      NAME(LANDLOCK_ACCESS_FS_, RESOLVE_UNIX));
static const struct names network_access =
	NAMES(NAME(LANDLOCK_ACCESS_NET_, BIND_TCP), NAME(LANDLOCK_ACCESS_NET_, CONNECT_TCP),
	      NAME(LANDLOCK_ACCESS_NET_, BIND_UDP), NAME(LANDLOCK_ACCESS_NET_, CONNECT_SEND_UDP));
static const struct names scopes =
	NAMES(NAME(LANDLOCK_SCOPE_, ABSTRACT_UNIX_SOCKET), NAME(LANDLOCK_SCOPE_, SIGNAL));
static const struct names create_flags =
	NAMES(NAME(LANDLOCK_CREATE_RULESET_, VERSION), NAME(LANDLOCK_CREATE_RULESET_, ERRATA));
static const struct names rule_flags = NAMES(NAME(LANDLOCK_ADD_RULE_, QUIET));
static const struct names restrict_flags =
	NAMES(NAME(LANDLOCK_RESTRICT_SELF_, LOG_SAME_EXEC_OFF),
	      NAME(LANDLOCK_RESTRICT_SELF_, LOG_NEW_EXEC_ON),
	      NAME(LANDLOCK_RESTRICT_SELF_, LOG_SUBDOMAINS_OFF),
	      NAME(LANDLOCK_RESTRICT_SELF_, TSYNC), NAME(LANDLOCK_RESTRICT_SELF_, NO_NEW_PRIVS));

#define FILE_ACCESS FLAGS_OF_WIDTH(8, file_access)
#define NETWORK_ACCESS FLAGS_OF_WIDTH(8, network_access)
#define SCOPES FLAGS_OF_WIDTH(8, scopes)

static const struct type ruleset =
	KERNEL_STRUCT("landlock_ruleset_attr", { "handled_access_fs", FILE_ACCESS },
		      { "handled_access_net", NETWORK_ACCESS }, { "scoped", SCOPES },
		      { "quiet_access_fs", FILE_ACCESS }, { "quiet_access_net", NETWORK_ACCESS },
		      { "quiet_scoped", SCOPES });

static void write_ruleset(struct strace_writer *writer, const struct value *value)
{
	bool is_longer = value->kind == VALUE_STRUCT && value->text.data && value->text.size;

	if (is_longer) {
		strace_text(writer, "{");
		strace_members(writer, value, "*, ...");
		strace_text(writer, "}");
	} else {
		strace_plain(writer, value);
	}
}

static const struct type path_rule =
	PACKED_STRUCT_OF({ "allowed_access", FILE_ACCESS }, { "parent_fd", FD });
static const struct type port_rule = KERNEL_STRUCT(
	"landlock_net_port_attr", { "allowed_access", NETWORK_ACCESS }, { "port", U64 });
static const struct names rule_types =
	NAMES(NAME_WITH(LANDLOCK_RULE_, PATH_BENEATH, IN(&path_rule)),
	      NAME_WITH(LANDLOCK_RULE_, NET_PORT, IN(&port_rule)));

/* With a flag it answers a question instead. */
SYSCALL(landlock_create_ruleset, IF_EQUAL("flags", 0, FD, INT), CLASS_DESC | DOES(CLOEXEC_ALWAYS),
	{ "attr",
	  IN(WRITTEN_BY(write_ruleset, EXTENSIBLE(&ruleset, .of = "size", .least = sizeof(u64)))) },
	{ "size", SIZE }, { "flags", FLAGS(create_flags) });
SYSCALL(landlock_add_rule, INT, 0, { "ruleset_fd", FD }, { "rule_type", ENUM(rule_types) },
	{ "rule_attr", SWITCH("rule_type", rule_types, ADDRESS) }, { "flags", FLAGS(rule_flags) });
SYSCALL_AS("ruleset_fd, flags:x", landlock_restrict_self, INT, 0, { "ruleset_fd", FD },
	   { "flags", FLAGS(restrict_flags) });

static const struct names modules = {
	.unknown = "",
	NAME_ENTRIES(NAME(LSM_ID_, UNDEF), NAME(LSM_ID_, CAPABILITY), NAME(LSM_ID_, SELINUX),
		     NAME(LSM_ID_, SMACK), NAME(LSM_ID_, TOMOYO), NAME(LSM_ID_, APPARMOR),
		     NAME(LSM_ID_, YAMA), NAME(LSM_ID_, LOADPIN), NAME(LSM_ID_, SAFESETID),
		     NAME(LSM_ID_, LOCKDOWN), NAME(LSM_ID_, BPF), NAME(LSM_ID_, LANDLOCK),
		     NAME(LSM_ID_, IMA), NAME(LSM_ID_, EVM), NAME(LSM_ID_, IPE))
};
static const struct names attributes =
	NAMES(NAME(LSM_ATTR_, UNDEF), NAME(LSM_ATTR_, CURRENT), NAME(LSM_ATTR_, EXEC),
	      NAME(LSM_ATTR_, FSCREATE), NAME(LSM_ATTR_, KEYCREATE), NAME(LSM_ATTR_, PREV),
	      NAME(LSM_ATTR_, SOCKCREATE));
static const struct names get_flags = NAMES(NAME(LSM_FLAG_, SINGLE));

static const struct type context_head =
	STRUCT_OF({ "id", ENUM_OF_WIDTH(8, modules) }, { "flags", HEX(8) }, { "len", U64 },
		  { "ctx_len", U64 });

static const struct idiom context_idiom = { .members = "*, ?ctx:h" };

static void decode_context(struct decoder *decoder, UNUSED const struct type *type,
			   const struct place *place)
{
	u64 length = view_number(place->bytes, CTX_LEN_OFFSET, sizeof(u64));

	emit_open(decoder, VALUE_STRUCT);
	emit_idiom(decoder, emit_position(decoder) - 1, &context_idiom);
	decode_members(decoder, &context_head, place);
	if (place->bytes.size >= CONTEXT_HEAD_SIZE) {
		emit_label(decoder, "ctx");
		emit_buffer(decoder, view_slice(place->bytes, CONTEXT_HEAD_SIZE, SIZE_MAX), length);
	}
	emit_close(decoder);
}

static void decode_contexts(struct decoder *decoder, const struct type *type,
			    const struct place *place)
{
	size_t offset = 0;

	emit_open(decoder, VALUE_ARRAY);
	while (offset < place->bytes.size) {
		u64 length = view_number(place->bytes, offset + LEN_OFFSET, sizeof(u64));
		struct place context;

		if (length < CONTEXT_HEAD_SIZE || length > place->bytes.size - offset)
			break;
		context = place_slice(place, offset, length);
		decode_context(decoder, type, &context);
		offset += length;
	}
	if (place->cut || offset < place->bytes.size)
		emit_mark(decoder, MARK_CUT);
	emit_close(decoder);
}

/* When the buffer is too small, the kernel says how much it needs. */
#define ROOM POINTER(WORD, TRAIT_IN | TRAIT_OUT | TRAIT_OUT_IF_FAILED, CHANGED(UINT))

static const struct type contexts = { .kind = TYPE_POINTER,
				      .width = WORD,
				      .traits = TRAIT_OUT,
				      .target = CUSTOM(decode_contexts, .of = "size",
						       .max = CONTEXTS_SIZE_MAX) };
/* With SINGLE, the buffer's first member says which module is asked. */
static const struct type *const module_asked = IN(STRUCT({ "id", ENUM_OF_WIDTH(8, modules) }));

static void plan_single(struct planner *planner, UNUSED const struct type *type,
			struct location location)
{
	plan_type(planner, module_asked, location);
	plan_type(planner, &contexts, location);
}

static void decode_single(struct decoder *decoder, UNUSED const struct type *type,
			  const struct place *place)
{
	if (decoder_syntax(decoder) != SYNTAX_STRACE) {
		decode_type(decoder, &contexts, place);
		return;
	}
	emit_open(decoder, VALUE_CHANGE);
	decode_type(decoder, module_asked, place);
	decode_type(decoder, &contexts, place);
	emit_close(decoder);
}

#define SINGLE_CONTEXT TYPE(.kind = TYPE_CUSTOM, .decode = decode_single, .plan = plan_single)

SYSCALL(lsm_get_self_attr, INT, 0, { "attr", ENUM(attributes) },
	{ "ctx", IF_ANY("flags", K_LSM_FLAG_SINGLE, SINGLE_CONTEXT, &contexts) }, { "size", ROOM },
	{ "flags", FLAGS(get_flags) });
SYSCALL(lsm_set_self_attr, INT, 0, { "attr", ENUM(attributes) },
	{ "ctx", IN(CUSTOM(decode_context, .of = "size", .least = CONTEXT_HEAD_SIZE,
			   .max = CONTEXTS_SIZE_MAX)) },
	{ "size", UINT }, { "flags", HEX(4) });
SYSCALL(lsm_list_modules, INT, 0, { "ids", OUT(ARRAY(ENUM_OF_WIDTH(8, modules), .of = "ret")) },
	{ "size", ROOM }, { "flags", HEX(4) });
