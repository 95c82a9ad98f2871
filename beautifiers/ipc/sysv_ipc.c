/* System V semaphores, message queues and shared memory, and i386's ipc, which makes them all. */
#include "clocks/times.h"
#include "common/ids.h"
#include "common/spellings.h"
#include "common/unused.h"
#include "decoder.h"
#include "memory/memory.h"
#include "row.h"

/* Constants from: linux/ipc.h linux/sem.h linux/shm.h linux/msg.h */
#include "constants/sysv_ipc.h"

#define PERMISSION_BITS 0777
#define COMMAND_BITS (UINT32_MAX & ~K_IPC_64)

static const struct names keys = NAMES(NAME(IPC_, PRIVATE));
static const struct names get_flags =
	NAMES(NAME(IPC_, CREAT), NAME(IPC_, EXCL), NAME(IPC_, NOWAIT));
static const struct names segment_flags =
	NAMES_THEN(&huge_page_sizes, NAME(IPC_, CREAT), NAME(IPC_, EXCL), NAME(SHM_, HUGETLB),
		   NAME(SHM_, NORESERVE));
static const struct names attach_flags =
	NAMES(NAME(SHM_, RDONLY), NAME(SHM_, RND), NAME(SHM_, REMAP), NAME(SHM_, EXEC));
static const struct names message_flags = { NAME_ENTRIES(NAME(IPC_, NOWAIT), NAME(MSG_, NOERROR),
							 NAME(MSG_, EXCEPT), NAME(MSG_, COPY)),
					    .order = "NOERROR EXCEPT COPY", .unknown = "MSG_???" };
static const struct names operation_flags = NAMES(NAME(IPC_, NOWAIT), NAME(SEM_, UNDO));
static const struct names versions = NAMES(NAME(, IPC_64));

static void show_flags_and_mode(struct decoder *decoder, const struct type *type, u64 bits)
{
	u64 unknown;

	emit_open(decoder, VALUE_FLAGS);
	unknown = emit_flag_names(decoder, type->names, bits & ~PERMISSION_BITS);
	if (unknown)
		emit_number(decoder, VALUE_HEX, unknown);
	emit_number(decoder, VALUE_OCTAL, bits & PERMISSION_BITS);
	emit_close(decoder);
}

static const struct names segment_shift = HUGE_SHIFT("SHM_HUGE_SHIFT");

static void show_flags_then_mode(struct decoder *decoder, const struct type *type, u64 bits)
{
	u64 size = type->names == &segment_flags ? bits & HUGE_SIZE_FIELD : 0;
	u64 flags = bits & ~(size | PERMISSION_BITS);

	emit_open(decoder, VALUE_ARRAY);
	if (flags)
		emit_flags(decoder, type->names, flags);
	emit_huge_page_size(decoder, size, &segment_shift);
	emit_number(decoder, VALUE_OCTAL, bits & PERMISSION_BITS);
	emit_close(decoder);
}

static void show_version_then_command(struct decoder *decoder, const struct type *type, u64 bits)
{
	emit_open(decoder, VALUE_ARRAY);
	if (bits & K_IPC_64)
		emit_enum(decoder, &versions, K_IPC_64);
	emit_enum(decoder, type->names, bits & COMMAND_BITS);
	emit_close(decoder);
}

#define KEY NAME_OR_HEX(ENUM(keys))
#define FLAGS_AND_MODE(table) \
	IN_STRACE(INTEGER(4, show_flags_and_mode, .names = &(table), .noun = "flags"), \
		  IN_PARTS(4, show_flags_then_mode, .names = &(table)))
#define NOTHING BYTES(.max = 0)
#define UNUSED_WORDS(count) \
	{ \
		NULL, HIDDEN(ARRAY(ULONG, .max = count)) \
	}
/* On the 32-bit ABIs a time is two longs, which together read as one unaligned number. */
#define WITH_TIMES(name, ...) \
	{ \
		.kind = TYPE_STRUCT, .tag = name, .traits = TRAIT_PACKED, .width = WORD, \
		.fields = FIELDS(__VA_ARGS__) \
	}

/* IPC_SET reads only some members, so `OTHER` is either SHOWN or HIDDEN. */
#define SHOWN(type) type
#define PERMISSION_STRUCT(...) MEMBERS_AS("uid, gid, mode, key:u, cuid, cgid", STRUCT(__VA_ARGS__))
#define PERMISSIONS(OTHER) \
	PERMISSION_STRUCT({ "key", OTHER(KEY) }, { "uid", UID }, { "gid", UID }, \
			  { "cuid", OTHER(UID) }, { "cgid", OTHER(UID) }, \
			  { "mode", BY_WORD_SIZE(OCTAL(4), OCTAL(2)) }, \
			  { NULL, HIDDEN(BY_WORD_SIZE(NOTHING, BYTES(.max = 2))) }, \
			  { "seq", OTHER(UNSIGNED(2)) }, PADDING(2), UNUSED_WORDS(2))
#define OLD_PERMISSIONS(OTHER) \
	PERMISSION_STRUCT({ "key", OTHER(KEY) }, { "uid", OLD_UID }, { "gid", OLD_UID }, \
			  { "cuid", OTHER(OLD_UID) }, { "cgid", OTHER(OLD_UID) }, \
			  { "mode", OCTAL(2) }, { "seq", OTHER(UNSIGNED(2)) })
#define X86_64_GAP \
	{ \
		NULL, HIDDEN(BY_ABI(ULONG, NOTHING, NOTHING, NOTHING)) \
	}

static const struct type semid64 = WITH_TIMES(
	"semid64_ds", { "sem_perm", PERMISSIONS(SHOWN) }, { "sem_otime", S64 }, X86_64_GAP,
	{ "sem_ctime", S64 }, X86_64_GAP, { "sem_nsems", ULONG }, UNUSED_WORDS(2));
static const struct type semid =
	STRUCT_OF({ "sem_perm", OLD_PERMISSIONS(SHOWN) }, { "sem_otime", LONG },
		  { "sem_ctime", LONG }, UNUSED_WORDS(4), { "sem_nsems", UNSIGNED(2) });
static const struct type semid64_settings = STRUCT_OF({ "sem_perm", PERMISSIONS(HIDDEN) });
static const struct type semid_settings = STRUCT_OF({ "sem_perm", OLD_PERMISSIONS(HIDDEN) });
static const struct type seminfo =
	KERNEL_STRUCT("seminfo", { "semmap", INT }, { "semmni", INT }, { "semmns", INT },
		      { "semmnu", INT }, { "semmsl", INT }, { "semopm", INT }, { "semume", INT },
		      { "semusz", INT }, { "semvmx", INT }, { "semaem", INT });
static const struct type sembuf =
	KERNEL_STRUCT("sembuf", { "sem_num", UNSIGNED(2) }, { "sem_op", SIGNED(2) },
		      { "sem_flg", FLAGS_OF_WIDTH(2, operation_flags) });

static const struct type msqid64 = WITH_TIMES(
	"msqid64_ds", { "msg_perm", PERMISSIONS(SHOWN) }, { "msg_stime", S64 },
	{ "msg_rtime", S64 }, { "msg_ctime", S64 }, { "msg_cbytes", ULONG }, { "msg_qnum", ULONG },
	{ "msg_qbytes", ULONG }, { "msg_lspid", PID }, { "msg_lrpid", PID }, UNUSED_WORDS(2));
static const struct type msqid = STRUCT_OF(
	{ "msg_perm", OLD_PERMISSIONS(SHOWN) }, UNUSED_WORDS(2), { "msg_stime", LONG },
	{ "msg_rtime", LONG }, { "msg_ctime", LONG }, { "msg_lcbytes", ULONG },
	{ "msg_lqbytes", ULONG }, { "msg_cbytes", UNSIGNED(2) }, { "msg_qnum", UNSIGNED(2) },
	{ "msg_qbytes", UNSIGNED(2) }, { "msg_lspid", UNSIGNED(2) }, { "msg_lrpid", UNSIGNED(2) });
static const struct type msqid64_settings = STRUCT_OF(
	{ "msg_perm", PERMISSIONS(HIDDEN) }, PADDING(24), UNUSED_WORDS(2), { "msg_qbytes", ULONG });
static const struct type msqid_settings =
	STRUCT_OF({ "msg_perm", OLD_PERMISSIONS(HIDDEN) }, UNUSED_WORDS(6),
		  { "msg_lqbytes", ULONG }, PADDING(4), { "msg_qbytes", UNSIGNED(2) });
static const struct type msginfo = KERNEL_STRUCT(
	"msginfo", { "msgpool", INT }, { "msgmap", INT }, { "msgmax", INT }, { "msgmnb", INT },
	{ "msgmni", INT }, { "msgssz", INT }, { "msgtql", INT }, { "msgseg", UNSIGNED(2) });

static const struct type shmid64 = WITH_TIMES(
	"shmid64_ds", { "shm_perm", PERMISSIONS(SHOWN) }, { "shm_segsz", SIZE },
	{ "shm_atime", S64 }, { "shm_dtime", S64 }, { "shm_ctime", S64 }, { "shm_cpid", PID },
	{ "shm_lpid", PID }, { "shm_nattch", ULONG }, UNUSED_WORDS(2));
static const struct type shmid = STRUCT_OF(
	{ "shm_perm", OLD_PERMISSIONS(SHOWN) }, { "shm_segsz", INT }, { "shm_atime", LONG },
	{ "shm_dtime", LONG }, { "shm_ctime", LONG }, { "shm_cpid", UNSIGNED(2) },
	{ "shm_lpid", UNSIGNED(2) }, { "shm_nattch", UNSIGNED(2) }, UNUSED_WORDS(2));
static const struct type shmid64_settings = STRUCT_OF({ "shm_perm", PERMISSIONS(HIDDEN) });
static const struct type shmid_settings = STRUCT_OF({ "shm_perm", OLD_PERMISSIONS(HIDDEN) });
static const struct type shminfo64 =
	KERNEL_STRUCT("shminfo64", { "shmmax", ULONG }, { "shmmin", ULONG }, { "shmmni", ULONG },
		      { "shmseg", ULONG }, { "shmall", ULONG }, UNUSED_WORDS(4));
static const struct type shminfo =
	KERNEL_STRUCT("shminfo", { "shmmax", INT }, { "shmmin", INT }, { "shmmni", INT },
		      { "shmseg", INT }, { "shmall", INT });
static const struct type shm_info = KERNEL_STRUCT(
	"shm_info", { "used_ids", INT }, { "shm_tot", ULONG }, { "shm_rss", ULONG },
	{ "shm_swp", ULONG }, { "swap_attempts", ULONG }, { "swap_successes", ULONG });

/* ARM's calls, and those made through ipc, take the old structs unless the command has IPC_64. */
#define BY_VERSION(new, old) IF_ANY("cmd", K_IPC_64, new, old)
#define NEW_ONLY(new, old) new

#define SEM_MEMBERS "*"
#define MSG_MEMBERS "*, -msg_cbytes, -msg_lcbytes, -msg_lqbytes"
#define SHM_MEMBERS "shm_perm, shm_segsz, shm_cpid, shm_lpid, shm_nattch, *"
#define STATUS(LAYOUT, list, new, old) \
	LAYOUT(OUT(MEMBERS_AS(list, &(new))), OUT(MEMBERS_AS(list, &(old))))

#define COMMANDS(word, ...) \
	{ \
		NAME_ENTRIES(__VA_ARGS__), .more = &versions, .unknown = word \
	}
#define COMMAND(name, type) NAME_PREFIXED("", #name, COMMAND_BITS, type, K_##name)
#define COMMON_COMMANDS(LAYOUT, prefix, id) \
	COMMAND(IPC_RMID, IGNORED_ADDRESS), \
		COMMAND(IPC_SET, LAYOUT(IN(&id##64_settings), IN(&id##_settings))), \
		COMMAND(IPC_STAT, STATUS(LAYOUT, prefix##_MEMBERS, id##64, id)), \
		COMMAND(prefix##_STAT, STATUS(LAYOUT, prefix##_MEMBERS, id##64, id)), \
		COMMAND(prefix##_STAT_ANY, STATUS(LAYOUT, prefix##_MEMBERS, id##64, id))

/* How many values GETALL and SETALL move is known only to the kernel. */
#define SEMCTL_COMMANDS(LAYOUT) \
	COMMANDS("SEM_???", COMMON_COMMANDS(LAYOUT, SEM, semid), COMMAND(IPC_INFO, OUT(&seminfo)), \
		 COMMAND(SEM_INFO, OUT(&seminfo)), COMMAND(GETPID, IGNORED_ADDRESS), \
		 COMMAND(GETVAL, IGNORED_ADDRESS), COMMAND(GETNCNT, IGNORED_ADDRESS), \
		 COMMAND(GETZCNT, IGNORED_ADDRESS), COMMAND(SETVAL, IN_STRACE(INT, ADDRESS)), \
		 COMMAND(GETALL, ADDRESS), COMMAND(SETALL, ADDRESS))
#define MSGCTL_COMMANDS(LAYOUT) \
	COMMANDS("MSG_???", COMMON_COMMANDS(LAYOUT, MSG, msqid), COMMAND(IPC_INFO, OUT(&msginfo)), \
		 COMMAND(MSG_INFO, OUT(&msginfo)))
#define SHMCTL_COMMANDS(LAYOUT) \
	COMMANDS("SHM_???", COMMON_COMMANDS(LAYOUT, SHM, shmid), \
		 COMMAND(IPC_INFO, LAYOUT(OUT(&shminfo64), OUT(&shminfo))), \
		 COMMAND(SHM_INFO, OUT(&shm_info)), COMMAND(SHM_LOCK, IGNORED_ADDRESS), \
		 COMMAND(SHM_UNLOCK, IGNORED_ADDRESS))

static const struct names semctl_commands = SEMCTL_COMMANDS(NEW_ONLY);
static const struct names msgctl_commands = MSGCTL_COMMANDS(NEW_ONLY);
static const struct names shmctl_commands = SHMCTL_COMMANDS(NEW_ONLY);
static const struct names old_semctl_commands = SEMCTL_COMMANDS(BY_VERSION);
static const struct names old_msgctl_commands = MSGCTL_COMMANDS(BY_VERSION);
static const struct names old_shmctl_commands = SHMCTL_COMMANDS(BY_VERSION);

#define CONTROL(table, name) \
	{ "cmd", \
	  IN_STRACE(FLAGS(table), IN_PARTS(4, show_version_then_command, .names = &(table))) }, \
	{ \
		name, SWITCH_MASKED("cmd", COMMAND_BITS, table, ADDRESS) \
	}
#define SEMCTL_ARGUMENTS(table) { "semid", INT }, { "semnum", INT }, CONTROL(table, "arg")
#define SEMCTL_RESULT \
	SWITCH_MASKED("cmd", COMMAND_BITS, (const struct names)NAMES(CASE(K_GETPID, PID)), INT)
#define MSGCTL_ARGUMENTS(table) { "msqid", INT }, CONTROL(table, "buf")
#define SHMCTL_ARGUMENTS(table) { "shmid", INT }, CONTROL(table, "buf")
#define SEMOP_ARGUMENTS \
	{ "semid", INT }, { "tsops", IN(ARRAY(&sembuf, .of = "nsops")) }, \
	{ \
		"nsops", UINT \
	}
#define SHMAT_ARGUMENTS \
	{ "shmid", INT }, { "shmaddr", ADDRESS }, \
	{ \
		"shmflg", FLAGS(attach_flags) \
	}
#define MESSAGE(length) STRUCT({ "mtype", LONG }, { "mtext", TRAILING(BYTES(.of = length)) })

SYSCALL(semget, INT, CLASS_IPC, { "key", KEY }, { "nsems", INT },
	{ "semflg", FLAGS_AND_MODE(get_flags) });
SYSCALL(semop, INT, CLASS_IPC, SEMOP_ARGUMENTS);
SYSCALL(semtimedop, INT, CLASS_IPC, SEMOP_ARGUMENTS, { "timeout", IN(&timespec_type) });
SYSCALL(semtimedop_time64, INT, CLASS_IPC, SEMOP_ARGUMENTS, { "timeout", IN(&timespec64_type) });
SYSCALL(semctl, SEMCTL_RESULT, CLASS_IPC, SEMCTL_ARGUMENTS(semctl_commands));
SYSCALL_ON(ON_ARM, semctl, SEMCTL_RESULT, CLASS_IPC, SEMCTL_ARGUMENTS(old_semctl_commands));

SYSCALL(msgget, INT, CLASS_IPC, { "key", KEY }, { "msgflg", FLAGS_AND_MODE(get_flags) });
SYSCALL(msgsnd, INT, CLASS_IPC, { "msqid", INT }, { "msgp", IN(MESSAGE("msgsz")) },
	{ "msgsz", SIZE }, { "msgflg", FLAGS(message_flags) });
SYSCALL(msgrcv, LONG, CLASS_IPC, { "msqid", INT }, { "msgp", OUT(MESSAGE("ret")) },
	{ "msgsz", SIZE }, { "msgtyp", LONG }, { "msgflg", FLAGS(message_flags) });
SYSCALL(msgctl, INT, CLASS_IPC, MSGCTL_ARGUMENTS(msgctl_commands));
SYSCALL_ON(ON_ARM, msgctl, INT, CLASS_IPC, MSGCTL_ARGUMENTS(old_msgctl_commands));

SYSCALL(shmget, INT, CLASS_IPC, { "key", KEY }, { "size", SIZE },
	{ "shmflg", FLAGS_AND_MODE(segment_flags) });
SYSCALL(shmat, ADDRESS, CLASS_IPC | CLASS_MEMORY, SHMAT_ARGUMENTS);
SYSCALL(shmdt, INT, CLASS_IPC | CLASS_MEMORY, { "shmaddr", ADDRESS });
SYSCALL(shmctl, INT, CLASS_IPC, SHMCTL_ARGUMENTS(shmctl_commands));
SYSCALL_ON(ON_ARM, shmctl, INT, CLASS_IPC, SHMCTL_ARGUMENTS(old_shmctl_commands));

/* The low half of `call` chooses the call, and the high half is a version. */
#define CALL_BITS 0xffff

static const struct names calls = NAMES(
	NAME_IN(CALL_BITS, , SEMOP), NAME_IN(CALL_BITS, , SEMGET), NAME_IN(CALL_BITS, , SEMCTL),
	NAME_IN(CALL_BITS, , SEMTIMEDOP), NAME_IN(CALL_BITS, , MSGSND),
	NAME_IN(CALL_BITS, , MSGRCV), NAME_IN(CALL_BITS, , MSGGET), NAME_IN(CALL_BITS, , MSGCTL),
	NAME_IN(CALL_BITS, , SHMAT), NAME_IN(CALL_BITS, , SHMDT), NAME_IN(CALL_BITS, , SHMGET),
	NAME_IN(CALL_BITS, , SHMCTL));

static void write_attached_address(struct strace_writer *writer, UNUSED const struct value *result)
{
	strace_template(writer, strace_arguments(writer), "$raddr:b");
}

/* It stores the address, which strace shows as its result. */
static const struct row indirect_shmat = { .result = WRITTEN_BY(write_attached_address, INT),
					   .idiom = IDIOM(.members = "shmid, shmaddr, shmflg"),
					   .args = { SHMAT_ARGUMENTS, { "raddr", OUT(ADDRESS) } } };

enum { FIRST = 1, SECOND, THIRD, PTR, FIFTH };

/* clang-format off */
#define AT(index) { .reg = (index) }
#define BEHIND_PTR(index) { .reg = PTR, .word = (index) }
#define SUBCALL(call, value, ...) \
	.name = #call, .selector = (value), .mask = CALL_BITS, .sources = { __VA_ARGS__ }
#define OWN_ROW(...) .row = &(const struct row){ .result = INT, .args = { __VA_ARGS__ } }

static const struct subcall subcalls[] = {
	{ SUBCALL(semop, K_SEMOP, AT(FIRST), AT(PTR), AT(SECOND)) },
	{ SUBCALL(semget, K_SEMGET, AT(FIRST), AT(SECOND), AT(THIRD)) },
	{ SUBCALL(semctl, K_SEMCTL, AT(FIRST), AT(SECOND), AT(THIRD), BEHIND_PTR(1)),
	  OWN_ROW(SEMCTL_ARGUMENTS(old_semctl_commands)) },
	{ SUBCALL(semtimedop, K_SEMTIMEDOP, AT(FIRST), AT(PTR), AT(SECOND), AT(FIFTH)) },
	{ SUBCALL(msgsnd, K_MSGSND, AT(FIRST), AT(PTR), AT(SECOND), AT(THIRD)) },
	/* Version 0 dates from when a call had too few registers. */
	{ .name = "msgrcv", .selector = K_MSGRCV, .mask = UINT32_MAX,
	  .sources = { AT(FIRST), BEHIND_PTR(1), AT(SECOND), BEHIND_PTR(2), AT(THIRD) } },
	{ SUBCALL(msgrcv, K_MSGRCV, AT(FIRST), AT(PTR), AT(SECOND), AT(FIFTH), AT(THIRD)) },
	{ SUBCALL(msgget, K_MSGGET, AT(FIRST), AT(SECOND)) },
	{ SUBCALL(msgctl, K_MSGCTL, AT(FIRST), AT(SECOND), AT(PTR)),
	  OWN_ROW(MSGCTL_ARGUMENTS(old_msgctl_commands)) },
	{ SUBCALL(shmat, K_SHMAT, AT(FIRST), AT(PTR), AT(SECOND), AT(THIRD)),
	  .row = &indirect_shmat },
	{ SUBCALL(shmdt, K_SHMDT, AT(PTR)) },
	{ SUBCALL(shmget, K_SHMGET, AT(FIRST), AT(SECOND), AT(THIRD)) },
	{ SUBCALL(shmctl, K_SHMCTL, AT(FIRST), AT(SECOND), AT(PTR)),
	  OWN_ROW(SHMCTL_ARGUMENTS(old_shmctl_commands)) },
	{ .name = NULL },
};
/* clang-format on */

ROW(ipc, .abis = ON_I386, .result = LONG, .classes = CLASS_IPC, .subcalls = subcalls,
    .args = { { "call", FLAGS(calls) },
	      { "first", INT },
	      { "second", HEX(WORD) },
	      { "third", HEX(WORD) },
	      { "ptr", ADDRESS },
	      { "fifth", LONG } });
