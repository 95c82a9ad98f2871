/* Calls that belong to one architecture's hardware. */
#include "row.h"

/* Constants from: linux/errno.h asm/vm86.h */
#include "constants/hardware.h"

static const struct names vm86_commands =
	NAMES(NAME(VM86_, PLUS_INSTALL_CHECK), NAME(VM86_, ENTER), NAME(VM86_, ENTER_NO_BYPASS),
	      NAME(VM86_, REQUEST_IRQ), NAME(VM86_, FREE_IRQ), NAME(VM86_, GET_IRQ_BITS),
	      NAME(VM86_, GET_AND_RESET_IRQ));

SYSCALL_AS("from, num:x, turn_on", ioperm, INT, 0, { "from", HEX(WORD) }, { "num", ULONG },
	   { "turn_on", INT });
SYSCALL_AS("level:d", iopl, INT, 0, { "level", UINT });
SYSCALL_AS("user_vm86:x", vm86old, INT, 0, { "user_vm86", ADDRESS });
SYSCALL_AS("cmd:x, *", vm86, INT, 0, { "cmd", ENUM(vm86_commands) }, { "arg", HEX(WORD) },
	   { "unused1", ONLY_IN_STRACE(HEX(WORD)) }, { "unused2", ONLY_IN_STRACE(HEX(WORD)) },
	   { "unused3", ONLY_IN_STRACE(HEX(WORD)) });
/* The kernel's own trampolines make these, and get the probed code's register back. */
SYSCALL(uprobe, LONG, 0, NO_ARGUMENTS);
SYSCALL(uretprobe, ONLY_ERROR(K_ENOSYS, LONG), 0, NO_ARGUMENTS);

#define PCI_REGISTER \
	{ "bus", ULONG }, { "dfn", HEX(WORD) }, { "off", HEX(WORD) }, \
	{ \
		"len", ULONG \
	}

SYSCALL(pciconfig_iobase, HEX(WORD), 0, { "which", LONG }, { "bus", ULONG },
	{ "devfn", HEX(WORD) });
SYSCALL(pciconfig_read, INT, 0, PCI_REGISTER, { "buf", OUT(BYTES(.of = "len", .max = 4)) });
SYSCALL(pciconfig_write, INT, 0, PCI_REGISTER, { "buf", IN(BYTES(.of = "len", .max = 4)) });

SYSCALL(cacheflush, INT, CLASS_MEMORY, { "start", ADDRESS }, { "end", ADDRESS },
	{ "flags", HEX(4) });
SYSCALL(breakpoint, LONG, 0, NO_ARGUMENTS);
SYSCALL(usr26, LONG, 0, NO_ARGUMENTS);
SYSCALL(usr32, LONG, 0, NO_ARGUMENTS);
