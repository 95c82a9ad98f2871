/* Numbers whose calls Linux has removed, or never had. */
#include "io/io.h"
#include "row.h"

#define MODULE_NAME IN(STRING(64))

static const struct type sysctl_arguments =
	STRUCT_OF({ "name", IN(ARRAY(INT, .of = "nlen")) }, { "nlen", INT },
		  { "oldval", OUT(BYTES(.of = "oldlenp")) }, { "oldlenp", UPDATED(SIZE) },
		  { "newval", IN(BYTES(.of = "newlen")) }, { "newlen", SIZE });

SYSCALL(_sysctl, INT, 0, { "args", IN(&sysctl_arguments) });
SYSCALL(bdflush, INT, 0, { "func", INT }, { "data", HEX(WORD) });
SYSCALL(create_module, ADDRESS, 0, { "name_user", MODULE_NAME }, { "size", SIZE });
SYSCALL(get_kernel_syms, INT, 0, { "table", ADDRESS });
SYSCALL(query_module, INT, 0, { "name_user", MODULE_NAME }, { "which", INT }, { "buf", ADDRESS },
	{ "bufsize", SIZE }, { "retsize", OUT(SIZE) });
SYSCALL(nfsservctl, INT, 0, { "cmd", INT }, { "arg", ADDRESS }, { "res", ADDRESS });
SYSCALL(lookup_dcookie, INT, 0, { "cookie64", HEX(8) }, { "buf", BYTES_RETURNED("len") },
	{ "len", SIZE });
SYSCALL(idle, INT, 0, NO_ARGUMENTS);

/* No kernel gave these a meaning, so any register may matter to whoever intercepts them. */
#define RESERVED(call, class_mask) \
	SYSCALL(call, LONG, class_mask, { "arg0", HEX(WORD) }, { "arg1", HEX(WORD) }, \
		{ "arg2", HEX(WORD) }, { "arg3", HEX(WORD) }, { "arg4", HEX(WORD) }, \
		{ "arg5", HEX(WORD) })

RESERVED(afs_syscall, 0);
RESERVED(break, CLASS_MEMORY);
RESERVED(epoll_ctl_old, 0);
RESERVED(epoll_wait_old, 0);
RESERVED(ftime, 0);
RESERVED(getpmsg, CLASS_NET);
RESERVED(gtty, 0);
RESERVED(lock, 0);
RESERVED(mpx, 0);
RESERVED(prof, 0);
RESERVED(profil, 0);
RESERVED(putpmsg, CLASS_NET);
RESERVED(security, 0);
RESERVED(stty, 0);
RESERVED(tuxcall, 0);
RESERVED(ulimit, 0);
RESERVED(vserver, 0);
