/* The machine as a whole: its names, its log, its modules and its end. */
#include "decoder.h"
#include "io/io.h"
#include "row.h"

/* Constants from: linux/utsname.h linux/random.h linux/reboot.h linux/kexec.h linux/module.h
 * linux/fcntl.h */
#include "constants/system.h"

#define MODULE_NAME_SIZE 64
#define PARAMETERS_SIZE_MAX 4096
#define RESTART_COMMAND_SIZE 256

#define UTS_NAMES(size) \
	{ "sysname", CHARS(.max = size) }, { "nodename", CHARS(.max = size) }, \
		{ "release", CHARS(.max = size) }, { "version", CHARS(.max = size) }, \
	{ \
		"machine", CHARS(.max = size) \
	}
#define UTS_SIZE (K___NEW_UTS_LEN + 1)

static const struct type utsname =
	KERNEL_STRUCT("new_utsname", UTS_NAMES(UTS_SIZE), { "domainname", CHARS(.max = UTS_SIZE) });
static const struct type old_utsname = KERNEL_STRUCT("old_utsname", UTS_NAMES(UTS_SIZE));
static const struct type oldold_utsname =
	KERNEL_STRUCT("oldold_utsname", UTS_NAMES(K___OLD_UTS_LEN + 1));
static const struct type sysinfo = KERNEL_STRUCT(
	"sysinfo", { "uptime", LONG }, { "loads", ARRAY(ULONG, .max = 3) }, { "totalram", ULONG },
	{ "freeram", ULONG }, { "sharedram", ULONG }, { "bufferram", ULONG },
	{ "totalswap", ULONG }, { "freeswap", ULONG }, { "procs", UNSIGNED(2) }, PADDING(2),
	{ "totalhigh", ULONG }, { "freehigh", ULONG }, { "mem_unit", UINT },
	{ NULL, HIDDEN(BY_WORD_SIZE(BYTES(.max = 0), BYTES(.max = 8))) });

SYSCALL(uname, INT, 0, { "name", OUT(&utsname) });
SYSCALL(olduname, INT, 0, { "name", OUT(&old_utsname) });
SYSCALL(oldolduname, INT, 0, { "name", OUT(&oldold_utsname) });
SYSCALL(sethostname, INT, 0, { "name", IN(BYTES(.of = "len")) }, { "len", INT });
SYSCALL(setdomainname, INT, 0, { "name", IN(BYTES(.of = "len")) }, { "len", INT });
SYSCALL(sysinfo, INT, 0, { "info", OUT(&sysinfo) });

static const struct names random_flags =
	NAMES(NAME(GRND_, NONBLOCK), NAME(GRND_, RANDOM), NAME(GRND_, INSECURE));

SYSCALL_AS("buf:$ubuf:h, buflen:$len, flags", getrandom, LONG, 0, { "ubuf", BYTES_RETURNED("len") },
	   { "len", SIZE }, { "flags", FLAGS(random_flags) });

/* No header that programs see has these. Each gives the type of `buf`. */
static const struct names log_actions = NAMES(
	NAME_AS("CLOSE", 0), NAME_AS("OPEN", 1), NAME_AS_WITH("READ", 2, BYTES_RETURNED("len")),
	NAME_AS_WITH("READ_ALL", 3, BYTES_RETURNED("len")),
	NAME_AS_WITH("READ_CLEAR", 4, BYTES_RETURNED("len")), NAME_AS("CLEAR", 5),
	NAME_AS("CONSOLE_OFF", 6), NAME_AS("CONSOLE_ON", 7), NAME_AS("CONSOLE_LEVEL", 8),
	NAME_AS("SIZE_UNREAD", 9), NAME_AS("SIZE_BUFFER", 10));

SYSCALL(syslog, INT, 0, { "type", ENUM(log_actions) },
	{ "buf", SWITCH("type", log_actions, ADDRESS) }, { "len", INT });

static const struct names magics = NAMES(NAME(LINUX_REBOOT_, MAGIC1), NAME(LINUX_REBOOT_, MAGIC2),
					 NAME(LINUX_REBOOT_, MAGIC2A), NAME(LINUX_REBOOT_, MAGIC2B),
					 NAME(LINUX_REBOOT_, MAGIC2C));
static const struct names reboot_commands =
	NAMES(NAME(LINUX_REBOOT_CMD_, RESTART), NAME(LINUX_REBOOT_CMD_, HALT),
	      NAME(LINUX_REBOOT_CMD_, CAD_ON), NAME(LINUX_REBOOT_CMD_, CAD_OFF),
	      NAME(LINUX_REBOOT_CMD_, POWER_OFF), NAME(LINUX_REBOOT_CMD_, RESTART2),
	      NAME(LINUX_REBOOT_CMD_, SW_SUSPEND), NAME(LINUX_REBOOT_CMD_, KEXEC));
static const struct names kexec_flags =
	NAMES(NAME_IN(K_KEXEC_ARCH_MASK, KEXEC_, ARCH_DEFAULT),
	      NAME_IN(K_KEXEC_ARCH_MASK, KEXEC_, ARCH_386),
	      NAME_IN(K_KEXEC_ARCH_MASK, KEXEC_, ARCH_X86_64),
	      NAME_IN(K_KEXEC_ARCH_MASK, KEXEC_, ARCH_ARM),
	      NAME_IN(K_KEXEC_ARCH_MASK, KEXEC_, ARCH_AARCH64), NAME(KEXEC_, ON_CRASH),
	      NAME(KEXEC_, PRESERVE_CONTEXT), NAME(KEXEC_, UPDATE_ELFCOREHDR),
	      NAME(KEXEC_, CRASH_HOTPLUG_SUPPORT));
static const struct names kexec_file_flags = NAMES(
	NAME(KEXEC_FILE_, UNLOAD), NAME(KEXEC_FILE_, ON_CRASH), NAME(KEXEC_FILE_, NO_INITRAMFS),
	NAME(KEXEC_FILE_, DEBUG), NAME(KEXEC_FILE_, NO_CMA), NAME(KEXEC_FILE_, FORCE_DTB));
static const struct type segment = STRUCT_OF({ "buf", IN(BYTES(.of = "bufsz")) }, { "bufsz", SIZE },
					     { "mem", HEX(WORD) }, { "memsz", SIZE });

SYSCALL(reboot, INT, 0, { "magic1", ENUM(magics) }, { "magic2", ENUM(magics) },
	{ "cmd", ENUM(reboot_commands) },
	{ "arg", IF_EQUAL("cmd", K_LINUX_REBOOT_CMD_RESTART2, IN(STRING(RESTART_COMMAND_SIZE)),
			  IGNORED) });
SYSCALL(kexec_load, INT, 0, { "entry", HEX(WORD) }, { "nr_segments", ULONG },
	{ "segments", IN(ARRAY(&segment, .of = "nr_segments")) },
	{ "flags", FLAGS_OF_WIDTH(WORD, kexec_flags) });
SYSCALL(kexec_file_load, INT, 0, { "kernel_fd", FD },
	{ "initrd_fd", IF_ANY("flags", K_KEXEC_FILE_NO_INITRAMFS, IGNORED, FD) },
	{ "cmdline_len", ULONG },
	{ "cmdline_ptr", IN(CHARS(.of = "cmdline_len", .max = PARAMETERS_SIZE_MAX)) },
	{ "flags", FLAGS_OF_WIDTH(WORD, kexec_file_flags) });

static const struct names load_flags =
	NAMES(NAME(MODULE_INIT_, IGNORE_MODVERSIONS), NAME(MODULE_INIT_, IGNORE_VERMAGIC),
	      NAME(MODULE_INIT_, COMPRESSED_FILE));
static const struct names unload_flags = NAMES(NAME(O_, TRUNC), NAME(O_, NONBLOCK));

SYSCALL(init_module, INT, 0, { "umod", IN(BYTES(.of = "len")) }, { "len", ULONG },
	{ "uargs", IN(STRING(PARAMETERS_SIZE_MAX)) });
SYSCALL(finit_module, INT, 0, { "fd", FD }, { "uargs", IN(STRING(PARAMETERS_SIZE_MAX)) },
	{ "flags", FLAGS(load_flags) });
SYSCALL(delete_module, INT, 0, { "name_user", IN(STRING(MODULE_NAME_SIZE)) },
	{ "flags", FLAGS(unload_flags) });

SYSCALL(vhangup, INT, 0, NO_ARGUMENTS);
