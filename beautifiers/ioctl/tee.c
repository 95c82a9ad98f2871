/* The ioctls of trusted execution environments. */
#include "common/ids.h"
#include "decoder.h"
#include "ioctl/families.h"
#include "ioctl/idioms.h"

/* Constants from: linux/tee.h */
#include "constants/tee.h"

#define UUID_SIZE K_TEE_IOCTL_UUID_LEN
#define ATTRIBUTE(name) NAME_IN(K_TEE_IOCTL_PARAM_ATTR_TYPE_MASK, TEE_IOCTL_PARAM_ATTR_TYPE_, name)
#define EACH_WAY(kind) ATTRIBUTE(kind##_INPUT), ATTRIBUTE(kind##_OUTPUT), ATTRIBUTE(kind##_INOUT)

static const struct names implementations =
	NAMES(NAME(TEE_IMPL_ID_, OPTEE), NAME(TEE_IMPL_ID_, AMDTEE), NAME(TEE_IMPL_ID_, TSTEE),
	      NAME(TEE_IMPL_ID_, QTEE));
static const struct names capabilities =
	NAMES(NAME(TEE_GEN_CAP_, GP), NAME(TEE_GEN_CAP_, PRIVILEGED), NAME(TEE_GEN_CAP_, REG_MEM),
	      NAME(TEE_GEN_CAP_, MEMREF_NULL), NAME(TEE_GEN_CAP_, OBJREF));
static const struct names optee_capabilities = NAMES(NAME(TEE_OPTEE_CAP_, TZ));
static const struct names attributes =
	NAMES(ATTRIBUTE(NONE), EACH_WAY(VALUE), EACH_WAY(MEMREF), EACH_WAY(UBUF), EACH_WAY(OBJREF),
	      NAME(TEE_IOCTL_PARAM_ATTR_, META));
/* The headers have dropped these, and leave the origins to the GlobalPlatform standard. */
#define MEMORY(name, bit) NAME_PREFIXED("TEE_IOCTL_SHM_", #name, 0, NULL, 1 << (bit))
static const struct names memory_flags =
	NAMES(MEMORY(MAPPED, 0), MEMORY(DMA_BUF, 1), MEMORY(EXT_DMA_BUF, 2), MEMORY(REGISTER, 3),
	      MEMORY(USER_MAPPED, 4), MEMORY(POOL, 5), MEMORY(KERNEL_MAPPED, 6));
#define ORIGIN(name, number) NAME_PREFIXED("TEEC_ORIGIN_", #name, 0, NULL, number)
static const struct names origins =
	NAMES(ORIGIN(API, 1), ORIGIN(COMMS, 2), ORIGIN(TEE, 3), ORIGIN(TRUSTED_APP, 4));

static void decode_uuid(struct decoder *decoder, UNUSED const struct type *type,
			const struct place *place)
{
	u64 high = __builtin_bswap64(view_number(place->bytes, 0, sizeof(u64))),
	    low = __builtin_bswap64(view_number(place->bytes, sizeof(u64), sizeof(u64)));

	emit_formatted_word(decoder, "%08x-%04x-%04x-%04x-%04x%08x", (u32)(high >> 32),
			    (u16)(high >> 16), (u16)high, (u16)(low >> 48), (u16)(low >> 32),
			    (u32)low);
}

#define CLIENT_BYTES ARRAY(HEX(1), .max = UUID_SIZE)
#define LOGIN(name, client) NAME_WITH(TEE_IOCTL_LOGIN_, name, client)

static const struct names logins =
	NAMES(LOGIN(PUBLIC, HIDDEN(CLIENT_BYTES)), LOGIN(USER, HIDDEN(CLIENT_BYTES)),
	      LOGIN(GROUP, UID), LOGIN(APPLICATION, HIDDEN(CLIENT_BYTES)),
	      LOGIN(USER_APPLICATION, HIDDEN(CLIENT_BYTES)), LOGIN(GROUP_APPLICATION, UID));

static const struct type no_value = STRUCT_OF(PADDING(24));
static const struct type values = STRUCT_OF({ "a", HEX(8) }, { "b", HEX(8) }, { "c", HEX(8) });
static const struct type memory =
	STRUCT_OF({ "shm_offs", HEX(8) }, { "size", HEX(8) }, { "shm_id", U64 });
static const struct type user_buffer =
	STRUCT_OF({ "buf", ADDRESS_OF_WIDTH(8) }, { "size", HEX(8) });
static const struct type object = STRUCT_OF({ "obj_id", HEX(8) }, { "flags", HEX(8) });

#define HOLDS(name, type) CASE(K_TEE_IOCTL_PARAM_ATTR_TYPE_##name, type)
#define HOLD(kind, type) \
	HOLDS(kind##_INPUT, type), HOLDS(kind##_OUTPUT, type), HOLDS(kind##_INOUT, type)

static const struct names contents = NAMES(HOLDS(NONE, &no_value), HOLD(MEMREF, &memory),
					   HOLD(UBUF, &user_buffer), HOLD(OBJREF, &object));
static void write_attributes(struct strace_writer *writer, const struct value *flags)
{
	const struct value *kind = value_first(flags), *next = value_next(kind);

	if (!kind || kind->kind != VALUE_WORD || (next && !value_says(next, "META")) ||
	    value_next(next)) {
		strace_template(writer, flags,
				strace_constants(writer) == CONSTANTS_RAW ?
					"$:x" :
					"$:x /* TEE_IOCTL_PARAM_ATTR_ */");
		return;
	}
	strace_value(writer, kind);
	strace_text(writer, next ? "|TEE_IOCTL_PARAM_ATTR_META" : "");
}

static void write_parameters(struct strace_writer *writer, const struct value *array)
{
	strace_template(writer, array,
			value_first(array) || array->marks & MARK_CUT ? "$" : "NULL");
}

static const struct type parameter =
	STRUCT_OF({ "attr", WRITTEN_BY(write_attributes, FLAGS_OF_WIDTH(8, attributes)) },
		  { NULL, SWITCH("attr", contents, &values) });

#define PARAMETER_LIST TRAILING(WRITTEN_BY(write_parameters, ARRAY(&parameter, .of = "num_params")))
#define PARAMETERS \
	{ "num_params", UINT }, { "params", PARAMETER_LIST }, \
	{ \
		"results", AFTER(PARAMETER_LIST) \
	}
#define OUTCOME \
	{ "ret", AFTER(UINT) }, \
	{ \
		"ret_origin", AFTER(ENUM(origins)) \
	}

static const struct type opening = STRUCT_OF(
	{ "uuid", CUSTOM(decode_uuid, .max = UUID_SIZE) },
	{ "clnt_uuid", SWITCH("clnt_login", logins, CLIENT_BYTES) }, { "clnt_login", ENUM(logins) },
	{ "cancel_id", UINT }, { "session", AFTER(HEX(4)) }, OUTCOME, PARAMETERS);
static const struct type invocation = STRUCT_OF({ "func", UINT }, { "session", HEX(4) },
						{ "cancel_id", UINT }, OUTCOME, PARAMETERS);
static const struct type request = STRUCT_OF({ "func", CHANGED(UINT) }, PARAMETERS);
static const struct type reply = STRUCT_OF({ "ret", UINT }, PARAMETERS);
static const struct type version =
	KERNEL_STRUCT_AS("tee_ioctl_version_data", "impl_id, gen_caps, impl_caps",
			 { "impl_id", ENUM(implementations) },
			 { "impl_caps", IF_EQUAL("impl_id", K_TEE_IMPL_ID_OPTEE,
						 FLAGS(optee_capabilities), HEX(4)) },
			 { "gen_caps", FLAGS(capabilities) });
static const struct type allocation =
	KERNEL_STRUCT("tee_ioctl_shm_alloc_data", { "size", CHANGED(HEX(8)) },
		      { "flags", CHANGED(FLAGS(memory_flags)) }, { "id", AFTER(INT) });
static const struct type registration =
	KERNEL_STRUCT("tee_ioctl_shm_register_data", { "addr", ADDRESS_OF_WIDTH(8) },
		      { "length", CHANGED(HEX(8)) }, { "flags", CHANGED(FLAGS(memory_flags)) },
		      { "id", AFTER(INT) });
static const struct type fd_registration = KERNEL_STRUCT(
	"tee_ioctl_shm_register_fd_data", { "fd", FD }, PADDING(4), { "size", AFTER(HEX(8)) },
	{ "flags", CLOBBERED(FLAGS(memory_flags)) }, { "id", AFTER(INT) });
static const struct type cancellation =
	KERNEL_STRUCT("tee_ioctl_cancel_arg", { "cancel_id", UINT }, { "session", HEX(4) });
static const struct type closing =
	KERNEL_STRUCT("tee_ioctl_close_session_arg", { "session", HEX(4) });

#define IN_BUFFER(type) \
	IN(MEMBERS_AS("buf_len, buf_ptr", \
		      STRUCT({ "buf_ptr", POINTER(8, TRAIT_IN | TRAIT_OUT, type) }, \
			     { "buf_len", U64 })))

const struct ioctl_family tee_family = {
	.letters = "\xa4",
	.sized = NAMES(NAME_WITH(, TEE_IOC_VERSION, OUT(&version)),
		       NAME_WITH(, TEE_IOC_SHM_ALLOC,
				 INOUT(GIVEN_THEN_FILLED("size=$size.in, flags=$flags.in",
							 "size=$size.out, flags=$flags.out, id",
							 "id", &allocation))),
		       NAME_WITH(, TEE_IOC_SHM_REGISTER,
				 INOUT(GIVEN_THEN_FILLED("addr, length=$length.in, flags=$flags.in",
							 "length=$length.out, flags=$flags.out, id",
							 "id", &registration)))),
	.planned = NAMES(
		NAME_WITH(
			, TEE_IOC_SHM_REGISTER_FD,
			INOUT(GIVEN_THEN_FILLED("fd, flags", "size, id", "id", &fd_registration))),
		NAME_WITH(, TEE_IOC_CANCEL, IN(&cancellation)),
		NAME_WITH(, TEE_IOC_CLOSE_SESSION, IN(&closing)),
		NAME_WITH(
			, TEE_IOC_OPEN_SESSION,
			IN_BUFFER(GIVEN_THEN_FILLED(
				"uuid, clnt_login, clnt_uuid, cancel_id, num_params, params",
				"session, ret, ret_origin, params=$results", "results", &opening))),
		NAME_WITH(, TEE_IOC_INVOKE,
			  IN_BUFFER(GIVEN_THEN_FILLED(
				  "func, session, cancel_id, num_params, params",
				  "ret, ret_origin, params=$results", "results", &invocation))),
		NAME_WITH(, TEE_IOC_SUPPL_RECV,
			  IN_BUFFER(GIVEN_THEN_FILLED("func=$func.in, num_params, params",
						      "num_params, params=$results", "results",
						      &request))),
		NAME_WITH(, TEE_IOC_SUPPL_SEND,
			  IN_BUFFER(GIVEN_THEN_FILLED("num_params, params", "ret, params=$results",
						      "results", &reply)))),
};
