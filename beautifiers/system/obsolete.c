/* Numbers whose calls Linux has removed, or never had. */
#include "common/spellings.h"
#include "io/io.h"
#include "row.h"

#define MODULE_NAME RAW_IN_STRACE(IN(STRING(64)))

static const struct type sysctl_arguments =
	STRUCT_AS("name:p, nlen, oldval:p, oldlenp:p, newval:p, newlen",
		  { "name", IN(ARRAY(INT, .of = "nlen")) }, { "nlen", INT },
		  { "oldval", OUT(BYTES(.of = "oldlenp")) }, { "oldlenp", UPDATED(SIZE) },
		  { "newval", IN(BYTES(.of = "newlen")) }, { "newlen", SIZE });

SYSCALL(_sysctl, INT, 0, { "args", IN(&sysctl_arguments) });
SYSCALL_AS("func:x, data", bdflush, INT, 0, { "func", INT }, { "data", HEX(WORD) });
SYSCALL_AS("name_user, size:x", create_module, ADDRESS, 0, { "name_user", MODULE_NAME },
	   { "size", SIZE });
SYSCALL(get_kernel_syms, INT, 0, { "table", RAW_IN_STRACE(ADDRESS) });
SYSCALL_AS("name_user, which:x, buf:x, bufsize:x, retsize", query_module, INT, 0,
	   { "name_user", MODULE_NAME }, { "which", INT }, { "buf", ADDRESS }, { "bufsize", SIZE },
	   { "retsize", RAW_IN_STRACE(OUT(SIZE)) });
SYSCALL_AS("cmd:x, arg:x, res:x", nfsservctl, INT, 0, { "cmd", INT }, { "arg", ADDRESS },
	   { "res", ADDRESS });
SYSCALL_AS("cookie64:u, buf, len", lookup_dcookie, INT, 0, { "cookie64", HEX(8) },
	   { "buf", BYTES_RETURNED("len") }, { "len", SIZE });
SYSCALL(idle, INT, 0, NO_ARGUMENTS);

/* clang-format off */
#define ARGUMENT(index, written) \
	{ "arg" #index, (index) < (written) ? HEX(WORD) : IN_STRACE(HEX(WORD), IGNORED) }
/* clang-format on */

/* No kernel gave these a meaning, so any register may matter. strace has the first `written`. */
#define RESERVED(call, class_mask, written) \
	SYSCALL(call, LONG, class_mask, ARGUMENT(0, written), ARGUMENT(1, written), \
		ARGUMENT(2, written), ARGUMENT(3, written), ARGUMENT(4, written), \
		ARGUMENT(5, written))

RESERVED(afs_syscall, 0, 5);
RESERVED(break, CLASS_MEMORY, 0);
RESERVED(epoll_ctl_old, 0, 4);
RESERVED(epoll_wait_old, 0, 4);
RESERVED(ftime, 0, 0);
RESERVED(getpmsg, CLASS_NET, 5);
RESERVED(gtty, 0, 2);
RESERVED(lock, 0, 0);
RESERVED(mpx, 0, 0);
RESERVED(prof, 0, 0);
RESERVED(profil, 0, 4);
RESERVED(putpmsg, CLASS_NET, 5);
RESERVED(security, 0, 3);
RESERVED(stty, 0, 2);
RESERVED(tuxcall, 0, 3);
RESERVED(ulimit, 0, 2);
RESERVED(vserver, 0, 5);
