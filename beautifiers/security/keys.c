/* The kernel's keyrings. */
#include "common/ids.h"
#include "common/reserved.h"
#include "common/spellings.h"
#include "decoder.h"
#include "errno_names.h"
#include "io/io.h"
#include "planner.h"
#include "row.h"

/* Constants from: linux/keyctl.h */
#include "constants/keys.h"

static const struct names special_keys =
	NAMES(NAME(KEY_SPEC_, THREAD_KEYRING), NAME(KEY_SPEC_, PROCESS_KEYRING),
	      NAME(KEY_SPEC_, SESSION_KEYRING), NAME(KEY_SPEC_, USER_KEYRING),
	      NAME(KEY_SPEC_, USER_SESSION_KEYRING), NAME(KEY_SPEC_, GROUP_KEYRING),
	      NAME(KEY_SPEC_, REQKEY_AUTH_KEY), NAME(KEY_SPEC_, REQUESTOR_KEYRING));
static const struct names default_keyrings = {
	.unknown = "KEY_REQKEY_DEFL_???",
	NAME_ENTRIES(
		NAME(KEY_REQKEY_DEFL_, NO_CHANGE), NAME(KEY_REQKEY_DEFL_, DEFAULT),
		NAME(KEY_REQKEY_DEFL_, THREAD_KEYRING), NAME(KEY_REQKEY_DEFL_, PROCESS_KEYRING),
		NAME(KEY_REQKEY_DEFL_, SESSION_KEYRING), NAME(KEY_REQKEY_DEFL_, USER_KEYRING),
		NAME(KEY_REQKEY_DEFL_, USER_SESSION_KEYRING), NAME(KEY_REQKEY_DEFL_, GROUP_KEYRING),
		NAME(KEY_REQKEY_DEFL_, REQUESTOR_KEYRING))
};
static const struct names move_flags = NAMES(NAME(KEYCTL_MOVE_, EXCL));
static const struct names key_operations =
	NAMES(NAME(KEYCTL_SUPPORTS_, ENCRYPT), NAME(KEYCTL_SUPPORTS_, DECRYPT),
	      NAME(KEYCTL_SUPPORTS_, SIGN), NAME(KEYCTL_SUPPORTS_, VERIFY));

/* No header that programs see has these. */
#define RIGHT(name, bits) NAME_PREFIXED("KEY_", name, 0, NULL, bits)
#define EACH_RIGHT(who, shift) \
	RIGHT(who "_VIEW", 0x01 << (shift)), RIGHT(who "_READ", 0x02 << (shift)), \
		RIGHT(who "_WRITE", 0x04 << (shift)), RIGHT(who "_SEARCH", 0x08 << (shift)), \
		RIGHT(who "_LINK", 0x10 << (shift)), RIGHT(who "_SETATTR", 0x20 << (shift))
#define RIGHTS(who, shift) RIGHT(who "_ALL", 0x3f << (shift)), EACH_RIGHT(who, shift)
#define FOR_EVERYONE(rights) \
	NAMES(rights("POS", 24), rights("USR", 16), rights("GRP", 8), rights("OTH", 0))

static const struct names permissions = FOR_EVERYONE(RIGHTS);
static const struct names single_permissions = FOR_EVERYONE(EACH_RIGHT);

/* One table for each byte. */
static const struct names capabilities[] = {
	NAMES(NAME(KEYCTL_CAPS0_, CAPABILITIES), NAME(KEYCTL_CAPS0_, PERSISTENT_KEYRINGS),
	      NAME(KEYCTL_CAPS0_, DIFFIE_HELLMAN), NAME(KEYCTL_CAPS0_, PUBLIC_KEY),
	      NAME(KEYCTL_CAPS0_, BIG_KEY), NAME(KEYCTL_CAPS0_, INVALIDATE),
	      NAME(KEYCTL_CAPS0_, RESTRICT_KEYRING), NAME(KEYCTL_CAPS0_, MOVE)),
	NAMES(NAME(KEYCTL_CAPS1_, NS_KEYRING_NAME), NAME(KEYCTL_CAPS1_, NS_KEY_TAG),
	      NAME(KEYCTL_CAPS1_, NOTIFICATIONS)),
};

static void decode_capabilities(struct decoder *decoder, UNUSED const struct type *type,
				const struct place *place)
{
	emit_open(decoder, VALUE_ARRAY);
	for (size_t i = 0; i < place->bytes.size; i++)
		emit_flags(decoder, i < ARRAY_SIZE(capabilities) ? &capabilities[i] : NULL,
			   place->bytes.data[i]);
	if (place->cut)
		emit_mark(decoder, MARK_CUT);
	emit_close(decoder);
}

#define CAPABILITIES_ANSWER \
	DEEPER(OUT(BYTES(.of = "ret", .also = "arg3")), \
	       OUT(CUSTOM(decode_capabilities, .of = "ret", .also = "arg3", .max = 32)))

static void show_error(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	const char *name = errno_words((int)number).name;

	if (name)
		emit_word(decoder, name);
	else
		emit_number(decoder, VALUE_UNSIGNED, number);
}

#define ERROR IN_STRACE(UINT, NAME_OR_UNSIGNED(INTEGER(4, show_error)))

/* The kernel's own limit. */
#define TEXT IN(STRING(4096))
#define KEY NUMBER_OR(4, special_keys)
#define PAYLOAD IN(BYTES(.of = "arg4"))

/* These return the size that is needed, and write nothing if there is less room. */
static void decode_if_it_fitted(struct decoder *decoder, const struct type *type,
				const struct place *place)
{
	u64 needed, room;
	bool fitted = decoder_lookup(decoder, "ret", &needed) &&
		      decoder_lookup(decoder, "arg4", &room) && needed <= room;

	decode_type(decoder, fitted ? type->target : ADDRESS, place);
}

#define IF_IT_FITTED(answer) \
	TYPE(.kind = TYPE_CUSTOM, .target = OUT(answer), .decode = decode_if_it_fitted, \
	     .plan = plan_target)
#define ANSWER BYTES(.of = "ret", .also = "arg4")
#define DESCRIPTION CHARS(.of = "ret", .also = "arg4", .max = 4096)

static const struct type dh_parameters =
	STRUCT_AS("private=$priv, prime, base", { "priv", KEY }, { "prime", KEY }, { "base", KEY });

static const struct type key_abilities =
	STRUCT_OF({ "supported_ops", FLAGS(key_operations) }, { "key_size", UINT },
		  { "max_data_size", UNSIGNED(2) }, { "max_sig_size", UNSIGNED(2) },
		  { "max_enc_size", UNSIGNED(2) }, { "max_dec_size", UNSIGNED(2) });

/* Recordings of format 1 may hold such a struct without the spare words at its end. */
static void decode_with_spare(struct decoder *decoder, const struct type *type,
			      const struct place *place)
{
	enum abi abi = decoder_abi(decoder);
	u32 size = type_layout(type->target->target, abi).size;
	u64 address = view_number(place->bytes, 0, abi_word_size(abi));
	bool is_whole = decoder_memory(decoder, address, size, false).size >= size;

	decode_type(decoder, is_whole ? type->target : type->context, place);
}

#define WITH_SPARE(words, ...) \
	{ \
		.kind = TYPE_CUSTOM, \
		.target = IN(STRUCT(__VA_ARGS__, RESERVED_ARRAY("__spare", 4, words))), \
		.context = IN(STRUCT(__VA_ARGS__)), .decode = decode_with_spare, \
		.plan = plan_target \
	}

static const struct type kdf_parameters =
	WITH_SPARE(8, { "hashname", TEXT }, { "otherinfo", IN(BYTES(.of = "otherinfolen")) },
		   { "otherinfolen", UINT });
static const struct type cipher_parameters =
	WITH_SPARE(7, { "key_id", KEY }, { "in_len", UINT }, { "out_len", UINT });
static const struct type verify_parameters =
	WITH_SPARE(7, { "key_id", KEY }, { "in_len", UINT }, { "in2_len", UINT });

/* Room for the signature of an RSA key of 16384 bits. */
#define INPUT_SIZE_MAX 2048

/* The length of a public key's input is a word of the struct at arg2: `context` has its offset. */
static void plan_input(struct planner *planner, const struct type *type, struct location location)
{
	struct step copy = { .op = OP_COPY, .x = INPUT_SIZE_MAX };
	struct location length = { .in_memory = true, .offset = *(const u32 *)type->context };

	if (!planner_at_entry(planner))
		return;
	length.reg = plan_lookup(planner, "arg2");
	copy.a = location.reg;
	copy.b = plan_load(planner, length, sizeof(u32));
	plan_step(planner, copy);
}

static void decode_input(struct decoder *decoder, const struct type *type,
			 const struct place *place)
{
	struct view length = { 0 };
	struct type bytes = { .kind = TYPE_BYTES };
	u64 parameters;

	if (decoder_lookup(decoder, "arg2", &parameters))
		length = decoder_memory(decoder, parameters + *(const u32 *)type->context,
					sizeof(u32), false);
	bytes.length.max = length.size < sizeof(u32) ? 0 : view_number(length, 0, sizeof(u32));
	decode_type(decoder, bytes.length.max ? IN(&bytes) : ADDRESS, place);
}

#define INPUT(word) \
	DEEPER(ADDRESS, TYPE(.kind = TYPE_CUSTOM, .plan = plan_input, .decode = decode_input, \
			     .context = &(const u32){ (word) * sizeof(u32) }))

/* clang-format off */
#define COMMANDS(COMMAND) \
	COMMAND(GET_KEYRING_ID, KEY, INT, IGNORED, IGNORED), \
	COMMAND(JOIN_SESSION_KEYRING, TEXT, IGNORED, IGNORED, IGNORED), \
	COMMAND(UPDATE, KEY, PAYLOAD, SIZE, IGNORED), \
	COMMAND(REVOKE, KEY, IGNORED, IGNORED, IGNORED), \
	COMMAND(CHOWN, KEY, UID, UID, IGNORED), \
	COMMAND(SETPERM, KEY, IN_STRACE(FLAGS(permissions), FLAGS(single_permissions)), IGNORED, IGNORED), \
	COMMAND(DESCRIBE, KEY, IF_IT_FITTED(DESCRIPTION), SIZE, IGNORED), \
	COMMAND(CLEAR, KEY, IGNORED, IGNORED, IGNORED), \
	COMMAND(LINK, KEY, KEY, IGNORED, IGNORED), \
	COMMAND(UNLINK, KEY, KEY, IGNORED, IGNORED), \
	COMMAND(SEARCH, KEY, TEXT, TEXT, KEY), \
	COMMAND(READ, KEY, IF_IT_FITTED(ANSWER), SIZE, IGNORED), \
	COMMAND(INSTANTIATE, KEY, PAYLOAD, SIZE, KEY), \
	COMMAND(NEGATE, KEY, UINT, KEY, IGNORED), \
	COMMAND(SET_REQKEY_KEYRING, IN_DECIMAL(ENUM(default_keyrings)), IGNORED, IGNORED, IGNORED), \
	COMMAND(SET_TIMEOUT, KEY, UINT, IGNORED, IGNORED), \
	COMMAND(ASSUME_AUTHORITY, KEY, IGNORED, IGNORED, IGNORED), \
	COMMAND(GET_SECURITY, KEY, OUT(DESCRIPTION), SIZE, IGNORED), \
	COMMAND(SESSION_TO_PARENT, IGNORED, IGNORED, IGNORED, IGNORED), \
	COMMAND(REJECT, KEY, UINT, ERROR, KEY), \
	COMMAND(INSTANTIATE_IOV, KEY, IOVEC_IN("arg4"), IN_STRACE(UINT, ULONG), KEY), \
	COMMAND(INVALIDATE, KEY, IGNORED, IGNORED, IGNORED), \
	COMMAND(GET_PERSISTENT, UID, KEY, IGNORED, IGNORED), \
	COMMAND(DH_COMPUTE, IN(&dh_parameters), OUT(ANSWER), SIZE, &kdf_parameters), \
	COMMAND(PKEY_QUERY, KEY, RAW_IN_STRACE(ULONG), TEXT, OUT(&key_abilities)), \
	COMMAND(PKEY_ENCRYPT, &cipher_parameters, TEXT, INPUT(1), OUT(BYTES(.of = "ret"))), \
	COMMAND(PKEY_DECRYPT, &cipher_parameters, TEXT, INPUT(1), OUT(BYTES(.of = "ret"))), \
	COMMAND(PKEY_SIGN, &cipher_parameters, TEXT, INPUT(1), OUT(BYTES(.of = "ret"))), \
	COMMAND(PKEY_VERIFY, &verify_parameters, TEXT, INPUT(1), INPUT(2)), \
	COMMAND(RESTRICT_KEYRING, KEY, TEXT, TEXT, IGNORED), \
	COMMAND(MOVE, KEY, KEY, KEY, FLAGS(move_flags)), \
	COMMAND(CAPABILITIES, CAPABILITIES_ANSWER, SIZE, IGNORED, IGNORED), \
	COMMAND(WATCH_KEY, RAW_IN_STRACE(KEY), RAW_IN_STRACE(FD), RAW_IN_STRACE(INT), \
		RAW_IN_STRACE(IGNORED))

#define ARG2(name, arg2, arg3, arg4, arg5) NAME_WITH(KEYCTL_, name, arg2)
#define ARG3(name, arg2, arg3, arg4, arg5) CASE(K_KEYCTL_##name, arg3)
#define ARG4(name, arg2, arg3, arg4, arg5) CASE(K_KEYCTL_##name, arg4)
#define ARG5(name, arg2, arg3, arg4, arg5) CASE(K_KEYCTL_##name, arg5)
/* clang-format on */

static const struct names commands = NAMES(COMMANDS(ARG2));
static const struct names third_arguments = NAMES(COMMANDS(ARG3));
static const struct names fourth_arguments = NAMES(COMMANDS(ARG4));
static const struct names fifth_arguments = NAMES(COMMANDS(ARG5));

SYSCALL_AS("type:$_type, description:$_description, payload:$_payload, plen, keyring:$ringid",
	   add_key, INT, 0, { "_type", TEXT }, { "_description", TEXT },
	   { "_payload", IN(BYTES(.of = "plen")) }, { "plen", SIZE }, { "ringid", KEY });
SYSCALL_AS(
	"type:$_type, description:$_description, callout_info:$_callout_info, dest_keyring:$destringid",
	request_key, INT, 0, { "_type", TEXT }, { "_description", TEXT }, { "_callout_info", TEXT },
	{ "destringid", KEY });
SYSCALL(keyctl, LONG, 0, { "option", ENUM(commands) },
	{ "arg2", SWITCH("option", commands, HEX(WORD)) },
	{ "arg3", SWITCH("option", third_arguments, HEX(WORD)) },
	{ "arg4", SWITCH("option", fourth_arguments, HEX(WORD)) },
	{ "arg5", SWITCH("option", fifth_arguments, HEX(WORD)) });
