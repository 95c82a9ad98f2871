/* The messages of the audit system. strace shows their bodies as bytes. */
#include "netlink/attributes.h"
#include "netlink/protocols.h"
#include "signals/signals.h"

/* Constants from: linux/audit.h */
#include "constants/audit.h"

static const struct names status_bits =
	NAMES(NAME(AUDIT_STATUS_, ENABLED), NAME(AUDIT_STATUS_, FAILURE), NAME(AUDIT_STATUS_, PID),
	      NAME(AUDIT_STATUS_, RATE_LIMIT), NAME(AUDIT_STATUS_, BACKLOG_LIMIT),
	      NAME(AUDIT_STATUS_, BACKLOG_WAIT_TIME), NAME(AUDIT_STATUS_, LOST),
	      NAME(AUDIT_STATUS_, BACKLOG_WAIT_TIME_ACTUAL));
static const struct names failure_modes =
	NAMES(NAME(AUDIT_FAIL_, SILENT), NAME(AUDIT_FAIL_, PRINTK), NAME(AUDIT_FAIL_, PANIC));
static const struct names abilities = NAMES(
	NAME(AUDIT_FEATURE_BITMAP_, BACKLOG_LIMIT), NAME(AUDIT_FEATURE_BITMAP_, BACKLOG_WAIT_TIME),
	NAME(AUDIT_FEATURE_BITMAP_, EXECUTABLE_PATH), NAME(AUDIT_FEATURE_BITMAP_, EXCLUDE_EXTEND),
	NAME(AUDIT_FEATURE_BITMAP_, SESSIONID_FILTER), NAME(AUDIT_FEATURE_BITMAP_, LOST_RESET),
	NAME(AUDIT_FEATURE_BITMAP_, FILTER_FS));
static const struct type status =
	KERNEL_STRUCT("audit_status", { "mask", FLAGS(status_bits) }, { "enabled", UINT },
		      { "failure", ENUM(failure_modes) }, { "pid", UINT }, { "rate_limit", UINT },
		      { "backlog_limit", UINT }, { "lost", UINT }, { "backlog", UINT },
		      { "feature_bitmap", FLAGS(abilities) }, { "backlog_wait_time", UINT },
		      { "backlog_wait_time_actual", UINT });
static const struct type features =
	KERNEL_STRUCT("audit_features", { "vers", UINT }, { "mask", HEX(4) },
		      { "features", HEX(4) }, { "lock", HEX(4) });
static const struct type tty_status =
	KERNEL_STRUCT("audit_tty_status", { "enabled", UINT }, { "log_passwd", UINT });

static const struct names filters =
	NAMES(NAME(AUDIT_FILTER_, USER), NAME(AUDIT_FILTER_, TASK), NAME(AUDIT_FILTER_, ENTRY),
	      NAME(AUDIT_FILTER_, WATCH), NAME(AUDIT_FILTER_, EXIT), NAME(AUDIT_FILTER_, EXCLUDE),
	      NAME(AUDIT_FILTER_, FS), NAME(AUDIT_FILTER_, URING_EXIT));
static const struct names actions =
	NAMES(NAME(AUDIT_, NEVER), NAME(AUDIT_, POSSIBLE), NAME(AUDIT_, ALWAYS));
static const struct names operators =
	NAMES(NAME(AUDIT_, BIT_MASK), NAME(AUDIT_, LESS_THAN), NAME(AUDIT_, GREATER_THAN),
	      NAME(AUDIT_, NOT_EQUAL), NAME(AUDIT_, EQUAL), NAME(AUDIT_, BIT_TEST),
	      NAME(AUDIT_, LESS_THAN_OR_EQUAL), NAME(AUDIT_, GREATER_THAN_OR_EQUAL));
static const struct names permissions = NAMES(NAME(AUDIT_PERM_, EXEC), NAME(AUDIT_PERM_, WRITE),
					      NAME(AUDIT_PERM_, READ), NAME(AUDIT_PERM_, ATTR));
/* A field whose type is a string has that string's length for its value. */
static const struct names fields =
	NAMES(NAME(AUDIT_, PID), NAME(AUDIT_, UID), NAME(AUDIT_, EUID), NAME(AUDIT_, SUID),
	      NAME(AUDIT_, FSUID), NAME(AUDIT_, GID), NAME(AUDIT_, EGID), NAME(AUDIT_, SGID),
	      NAME(AUDIT_, FSGID), NAME(AUDIT_, LOGINUID), NAME(AUDIT_, PERS),
	      NAME_WITH(AUDIT_, ARCH, ENUM(audit_architectures)), NAME(AUDIT_, MSGTYPE),
	      NAME_WITH(AUDIT_, SUBJ_USER, &nla_string), NAME_WITH(AUDIT_, SUBJ_ROLE, &nla_string),
	      NAME_WITH(AUDIT_, SUBJ_TYPE, &nla_string), NAME_WITH(AUDIT_, SUBJ_SEN, &nla_string),
	      NAME_WITH(AUDIT_, SUBJ_CLR, &nla_string), NAME(AUDIT_, PPID),
	      NAME_WITH(AUDIT_, OBJ_USER, &nla_string), NAME_WITH(AUDIT_, OBJ_ROLE, &nla_string),
	      NAME_WITH(AUDIT_, OBJ_TYPE, &nla_string), NAME_WITH(AUDIT_, OBJ_LEV_LOW, &nla_string),
	      NAME_WITH(AUDIT_, OBJ_LEV_HIGH, &nla_string), NAME(AUDIT_, LOGINUID_SET),
	      NAME(AUDIT_, SESSIONID), NAME_WITH(AUDIT_, FSTYPE, &nla_x32), NAME(AUDIT_, DEVMAJOR),
	      NAME(AUDIT_, DEVMINOR), NAME(AUDIT_, INODE), NAME_WITH(AUDIT_, EXIT, &nla_s32),
	      NAME(AUDIT_, SUCCESS), NAME_WITH(AUDIT_, WATCH, &nla_string),
	      NAME_WITH(AUDIT_, PERM, FLAGS(permissions)), NAME_WITH(AUDIT_, DIR, &nla_string),
	      NAME(AUDIT_, FILETYPE), NAME(AUDIT_, OBJ_UID), NAME(AUDIT_, OBJ_GID),
	      NAME(AUDIT_, FIELD_COMPARE), NAME_WITH(AUDIT_, EXE, &nla_string),
	      NAME(AUDIT_, SADDR_FAM), NAME(AUDIT_, ARG0), NAME(AUDIT_, ARG1), NAME(AUDIT_, ARG2),
	      NAME(AUDIT_, ARG3), NAME_WITH(AUDIT_, FILTERKEY, &nla_string));

/* struct audit_rule_data: these, a set of syscalls, three arrays of words, a length, and strings.
 */
static const struct type rule_start =
	STRUCT_OF({ "flags", ENUM(filters) }, { "action", ENUM(actions) }, { "field_count", UINT });
#define FIELD_COUNT_OFFSET 8
#define SYSCALLS_OFFSET 12
#define SYSCALL_BITS (32 * K_AUDIT_BITMASK_SIZE)
#define COLUMN_OFFSET(column) \
	(SYSCALLS_OFFSET + SYSCALL_BITS / 8 + (column) * sizeof(u32) * K_AUDIT_MAX_FIELDS)
#define STRINGS_OFFSET (COLUMN_OFFSET(3) + sizeof(u32))

/* They stay numbers, since the rule's own fields decide which architecture they are of. */
static void emit_syscalls(struct decoder *decoder, const u8 *set)
{
	const size_t numbers = SYSCALL_BITS - K_AUDIT_SYSCALL_CLASSES;
	size_t count = 0;

	for (size_t i = 0; i < numbers; i++)
		count += set[i / 8] >> i % 8 & 1;
	emit_label(decoder, "mask");
	if (count == numbers) {
		emit_word(decoder, "all");
		return;
	}
	emit_open(decoder, VALUE_ARRAY);
	for (size_t i = 0; i < SYSCALL_BITS; i++)
		if (set[i / 8] >> i % 8 & 1)
			emit_number(decoder, VALUE_UNSIGNED, i);
	emit_close(decoder);
}

/* Takes a string, if the field has one, from the start of `strings`. */
static void emit_field(struct decoder *decoder, const struct place *rule, size_t index,
		       struct place *strings)
{
	u32 field = view_number(rule->bytes, COLUMN_OFFSET(0) + index * sizeof(u32), sizeof(u32));
	struct place value = place_slice(rule, COLUMN_OFFSET(1) + index * sizeof(u32), sizeof(u32));
	const struct name *name = decoder_find_name(decoder, &fields, field, UINT32_MAX);

	if (name && name->type == &nla_string) {
		value = netlink_slice(strings, 0, view_number(value.bytes, 0, sizeof(u32)));
		*strings = netlink_slice(strings, value.bytes.size, SIZE_MAX);
	}
	emit_open(decoder, VALUE_STRUCT);
	emit_label(decoder, "field");
	emit_enum(decoder, &fields, field);
	emit_label(decoder, "op");
	emit_enum(decoder, &operators,
		  view_number(rule->bytes, COLUMN_OFFSET(2) + index * sizeof(u32), sizeof(u32)));
	emit_label(decoder, "value");
	decode_type(decoder, name && name->type ? name->type : &nla_u32, &value);
	emit_close(decoder);
}

static void decode_rule(struct decoder *decoder, UNUSED const struct type *type,
			const struct place *place)
{
	struct place strings = netlink_slice(place, STRINGS_OFFSET, SIZE_MAX);
	u32 count = view_number(place->bytes, FIELD_COUNT_OFFSET, sizeof(u32));

	emit_open(decoder, VALUE_STRUCT);
	decode_members(decoder, &rule_start, place);
	emit_syscalls(decoder, place->bytes.data + SYSCALLS_OFFSET);
	emit_label(decoder, "fields");
	emit_open(decoder, VALUE_ARRAY);
	for (size_t i = 0; i < count && i < K_AUDIT_MAX_FIELDS; i++)
		emit_field(decoder, place, i, &strings);
	emit_close(decoder);
	emit_close(decoder);
}

/* Most messages are a line of text. */
static void decode_event(struct decoder *decoder, UNUSED const struct type *type,
			 const struct place *place)
{
	const u8 *bytes = place->bytes.data;
	size_t at = 0;

	while (at < place->bytes.size && bytes[at] >= ' ')
		at++;
	while (at && at < place->bytes.size && !bytes[at])
		at++;
	decode_type(decoder, at == place->bytes.size ? &nla_string : &nla_bytes, place);
}

#define STATUS BEYOND_STRACE(GROWING_FROM(4, &status))
#define RULE BEYOND_STRACE(CUSTOM(decode_rule, .max = STRINGS_OFFSET))

static const struct names types = NAMES_THEN(
	&netlink_control_types, NAME_WITH(AUDIT_, GET, STATUS), NAME_WITH(AUDIT_, SET, STATUS),
	NAME(AUDIT_, LIST), NAME(AUDIT_, ADD), NAME(AUDIT_, DEL), NAME(AUDIT_, USER),
	NAME(AUDIT_, LOGIN), NAME(AUDIT_, WATCH_INS), NAME(AUDIT_, WATCH_REM),
	NAME(AUDIT_, WATCH_LIST), NAME(AUDIT_, SIGNAL_INFO), NAME_WITH(AUDIT_, ADD_RULE, RULE),
	NAME_WITH(AUDIT_, DEL_RULE, RULE), NAME_WITH(AUDIT_, LIST_RULES, RULE), NAME(AUDIT_, TRIM),
	NAME(AUDIT_, MAKE_EQUIV), NAME_WITH(AUDIT_, TTY_GET, BEYOND_STRACE(&tty_status)),
	NAME_WITH(AUDIT_, TTY_SET, BEYOND_STRACE(&tty_status)),
	NAME_WITH(AUDIT_, SET_FEATURE, BEYOND_STRACE(&features)),
	NAME_WITH(AUDIT_, GET_FEATURE, BEYOND_STRACE(&features)), NAME(AUDIT_, USER_AVC),
	NAME(AUDIT_, USER_TTY), NAME(AUDIT_, DAEMON_START), NAME(AUDIT_, DAEMON_END),
	NAME(AUDIT_, DAEMON_ABORT), NAME(AUDIT_, DAEMON_CONFIG), NAME(AUDIT_, SYSCALL),
	NAME(AUDIT_, PATH), NAME(AUDIT_, IPC), NAME(AUDIT_, SOCKETCALL),
	NAME(AUDIT_, CONFIG_CHANGE), NAME(AUDIT_, SOCKADDR), NAME(AUDIT_, CWD),
	NAME(AUDIT_, EXECVE), NAME(AUDIT_, IPC_SET_PERM), NAME(AUDIT_, MQ_OPEN),
	NAME(AUDIT_, MQ_SENDRECV), NAME(AUDIT_, MQ_NOTIFY), NAME(AUDIT_, MQ_GETSETATTR),
	NAME(AUDIT_, KERNEL_OTHER), NAME(AUDIT_, FD_PAIR), NAME(AUDIT_, OBJ_PID), NAME(AUDIT_, TTY),
	NAME(AUDIT_, EOE), NAME(AUDIT_, BPRM_FCAPS), NAME(AUDIT_, CAPSET), NAME(AUDIT_, MMAP),
	NAME(AUDIT_, NETFILTER_PKT), NAME(AUDIT_, NETFILTER_CFG), NAME(AUDIT_, SECCOMP),
	NAME(AUDIT_, PROCTITLE), NAME(AUDIT_, FEATURE_CHANGE),
	NAME_WITH(AUDIT_, REPLACE, BEYOND_STRACE(&nla_u32)), NAME(AUDIT_, KERN_MODULE),
	NAME(AUDIT_, FANOTIFY), NAME(AUDIT_, TIME_INJOFFSET), NAME(AUDIT_, TIME_ADJNTPVAL),
	NAME(AUDIT_, BPF), NAME(AUDIT_, EVENT_LISTENER), NAME(AUDIT_, URINGOP),
	NAME(AUDIT_, OPENAT2), NAME(AUDIT_, DM_CTRL), NAME(AUDIT_, DM_EVENT), NAME(AUDIT_, AVC),
	NAME(AUDIT_, SELINUX_ERR), NAME(AUDIT_, AVC_PATH), NAME(AUDIT_, MAC_POLICY_LOAD),
	NAME(AUDIT_, MAC_STATUS), NAME(AUDIT_, MAC_CONFIG_CHANGE), NAME(AUDIT_, MAC_UNLBL_ALLOW),
	NAME(AUDIT_, MAC_CIPSOV4_ADD), NAME(AUDIT_, MAC_CIPSOV4_DEL), NAME(AUDIT_, MAC_MAP_ADD),
	NAME(AUDIT_, MAC_MAP_DEL), NAME(AUDIT_, MAC_IPSEC_ADDSA), NAME(AUDIT_, MAC_IPSEC_DELSA),
	NAME(AUDIT_, MAC_IPSEC_ADDSPD), NAME(AUDIT_, MAC_IPSEC_DELSPD),
	NAME(AUDIT_, MAC_IPSEC_EVENT), NAME(AUDIT_, MAC_UNLBL_STCADD),
	NAME(AUDIT_, MAC_UNLBL_STCDEL), NAME(AUDIT_, MAC_CALIPSO_ADD),
	NAME(AUDIT_, MAC_CALIPSO_DEL), NAME(AUDIT_, IPE_ACCESS), NAME(AUDIT_, IPE_CONFIG_CHANGE),
	NAME(AUDIT_, IPE_POLICY_LOAD), NAME(AUDIT_, LANDLOCK_ACCESS), NAME(AUDIT_, LANDLOCK_DOMAIN),
	NAME(AUDIT_, MAC_TASK_CONTEXTS), NAME(AUDIT_, MAC_OBJ_CONTEXTS),
	NAME(AUDIT_, ANOM_PROMISCUOUS), NAME(AUDIT_, ANOM_ABEND), NAME(AUDIT_, ANOM_LINK),
	NAME(AUDIT_, ANOM_CREAT), NAME(AUDIT_, INTEGRITY_DATA), NAME(AUDIT_, INTEGRITY_METADATA),
	NAME(AUDIT_, INTEGRITY_STATUS), NAME(AUDIT_, INTEGRITY_HASH), NAME(AUDIT_, INTEGRITY_PCR),
	NAME(AUDIT_, INTEGRITY_RULE), NAME(AUDIT_, INTEGRITY_EVM_XATTR),
	NAME(AUDIT_, INTEGRITY_POLICY_RULE), NAME(AUDIT_, INTEGRITY_USERSPACE),
	NAME(AUDIT_, KERNEL));

/* strace also has the bounds of ranges for names, and one that the headers have dropped. */
static const struct names types_in_strace =
	NAMES_THEN(&types, NAME(AUDIT_, FIRST_USER_MSG), NAME(AUDIT_, LAST_USER_MSG),
		   NAME(AUDIT_, LAST_KERN_ANOM_MSG), NAME(AUDIT_, FIRST_USER_MSG2),
		   NAME(AUDIT_, LAST_USER_MSG2), NAME_AS("AUDIT_FS_WATCH", 1301));

static void show_type(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	emit_enum(decoder, decoder_syntax(decoder) == SYNTAX_STRACE ? &types_in_strace : &types,
		  number);
}

const struct type audit_messages = { .kind = TYPE_INTEGER,
				     .width = 2,
				     .show = show_type,
				     .names = &types,
				     .other = BEYOND_STRACE(CUSTOM(decode_event, .max = 0)) };
