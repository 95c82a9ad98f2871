/* The ids of processes, users and groups. */
#include "common/ids.h"

#include "decoder.h"
#include "row.h"

void show_user_id(struct decoder *decoder, const struct type *type, u64 number)
{
	emit_number(decoder, VALUE_SIGNED, number == width_mask(type->width) ? -1ULL : number);
}

SYSCALL(getpid, PID, CLASS_PURE, NO_ARGUMENTS);
SYSCALL(getppid, PID, CLASS_PURE, NO_ARGUMENTS);
SYSCALL(gettid, PID, CLASS_PURE, NO_ARGUMENTS);
SYSCALL(getpgrp, PID, CLASS_PURE, NO_ARGUMENTS);
SYSCALL(getpgid, PID, 0, { "pid", PID });
SYSCALL(setpgid, INT, 0, { "pid", PID }, { "pgid", PID });
SYSCALL(getsid, PID, 0, { "pid", PID });
SYSCALL(setsid, PID, 0, NO_ARGUMENTS);

/* clang-format off */

#define GROUPS(id) OUT(ARRAY(id, .of = "ret"))
/* A size of 0 only asks how many there are. */
#define NO_GROUPS(id) IN_STRACE(ADDRESS, IF_EQUAL("ret", 0, GROUPS(id), ADDRESS))

/* The calls whose names end in `suffix`, and whose ids are of type `id`. */
#define CREDENTIAL_CALLS(suffix, id) \
	SYSCALL(getuid##suffix, NEVER_AN_ERROR(id), CLASS_CREDS | CLASS_PURE, NO_ARGUMENTS); \
	SYSCALL(geteuid##suffix, NEVER_AN_ERROR(id), CLASS_CREDS | CLASS_PURE, NO_ARGUMENTS); \
	SYSCALL(getgid##suffix, NEVER_AN_ERROR(id), CLASS_CREDS | CLASS_PURE, NO_ARGUMENTS); \
	SYSCALL(getegid##suffix, NEVER_AN_ERROR(id), CLASS_CREDS | CLASS_PURE, NO_ARGUMENTS); \
	SYSCALL(setuid##suffix, INT, CLASS_CREDS, { "uid", id }); \
	SYSCALL(setgid##suffix, INT, CLASS_CREDS, { "gid", id }); \
	SYSCALL(setfsuid##suffix, NEVER_AN_ERROR(UID), CLASS_CREDS, { "uid", id }); \
	SYSCALL(setfsgid##suffix, NEVER_AN_ERROR(UID), CLASS_CREDS, { "gid", id }); \
	SYSCALL(setreuid##suffix, INT, CLASS_CREDS, { "ruid", id }, { "euid", id }); \
	SYSCALL(setregid##suffix, INT, CLASS_CREDS, { "rgid", id }, { "egid", id }); \
	SYSCALL(setresuid##suffix, INT, CLASS_CREDS, \
		{ "ruid", id }, { "euid", id }, { "suid", id }); \
	SYSCALL(setresgid##suffix, INT, CLASS_CREDS, \
		{ "rgid", id }, { "egid", id }, { "sgid", id }); \
	SYSCALL(getresuid##suffix, INT, CLASS_CREDS, \
		{ "ruidp", OUT(id) }, { "euidp", OUT(id) }, { "suidp", OUT(id) }); \
	SYSCALL(getresgid##suffix, INT, CLASS_CREDS, \
		{ "rgidp", OUT(id) }, { "egidp", OUT(id) }, { "sgidp", OUT(id) }); \
	SYSCALL(getgroups##suffix, INT, CLASS_CREDS, { "gidsetsize", INT }, \
		{ "grouplist", IF_EQUAL("gidsetsize", 0, NO_GROUPS(id), GROUPS(id)) }); \
	SYSCALL(setgroups##suffix, INT, CLASS_CREDS, { "gidsetsize", INT }, \
		{ "grouplist", IN(ARRAY(id, .of = "gidsetsize")) })

/* clang-format on */

CREDENTIAL_CALLS(, OLD_UID);
CREDENTIAL_CALLS(32, UID);
