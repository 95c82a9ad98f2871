/* The machine as a whole: its names, its log, its modules and its end. */
#include "common/spellings.h"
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
	KERNEL_STRUCT_AS("new_utsname", "sysname, nodename, +*, ~...", UTS_NAMES(UTS_SIZE),
			 { "domainname", CHARS(.max = UTS_SIZE) });
static const struct type old_utsname = KERNEL_STRUCT("old_utsname", UTS_NAMES(UTS_SIZE));
static const struct type oldold_utsname =
	KERNEL_STRUCT("oldold_utsname", UTS_NAMES(K___OLD_UTS_LEN + 1));
static const struct type sysinfo = KERNEL_STRUCT(
	"sysinfo", { "uptime", LONG }, { "loads", ARRAY(ULONG, .max = 3) }, { "totalram", ULONG },
	{ "freeram", ULONG }, { "sharedram", ULONG }, { "bufferram", ULONG },
	{ "totalswap", ULONG }, { "freeswap", ULONG }, { "procs", UNSIGNED(2) }, PADDING(2),
	{ "totalhigh", ULONG }, { "freehigh", ULONG }, { "mem_unit", UINT },
	{ NULL, HIDDEN(BY_WORD_SIZE(BYTES(.max = 0), BYTES(.max = 8))) });

SYSCALL_AS("buf:$name", uname, INT, 0, { "name", OUT(&utsname) });
SYSCALL_AS("name:p", olduname, INT, 0, { "name", OUT(&old_utsname) });
SYSCALL_AS("name:p", oldolduname, INT, 0, { "name", OUT(&oldold_utsname) });
SYSCALL_AS("name, len:u", sethostname, INT, 0, { "name", IN(BYTES(.of = "len")) }, { "len", INT });
SYSCALL_AS("name, len:u", setdomainname, INT, 0, { "name", IN(BYTES(.of = "len")) },
	   { "len", INT });
SYSCALL(sysinfo, INT, 0, { "info", OUT(&sysinfo) });

static const struct names random_flags =
	NAMES(NAME(GRND_, NONBLOCK), NAME(GRND_, RANDOM), NAME(GRND_, INSECURE));

SYSCALL_AS("buf:$ubuf:h, buflen:$len, flags", getrandom, LONG, 0, { "ubuf", BYTES_RETURNED("len") },
	   { "len", SIZE }, { "flags", FLAGS(random_flags) });

/* No header that programs see has these. */
#define LOG_ACTION(name, number, buffer) NAME_PREFIXED("SYSLOG_ACTION_", #name, 0, buffer, number)
#define LOG_LEVEL(name, number) NAME_PREFIXED("LOGLEVEL_", #name, 0, NULL, number)
#define CONSOLE_LEVEL 8
#define NO_BUFFER IN_STRACE(ADDRESS, IGNORED)

/* Each gives the type of `buf`. */
static const struct names log_actions = {
	NAME_ENTRIES(LOG_ACTION(CLOSE, 0, NO_BUFFER), LOG_ACTION(OPEN, 1, NO_BUFFER),
		     LOG_ACTION(READ, 2, BYTES_RETURNED("len")),
		     LOG_ACTION(READ_ALL, 3, BYTES_RETURNED("len")),
		     LOG_ACTION(READ_CLEAR, 4, BYTES_RETURNED("len")),
		     LOG_ACTION(CLEAR, 5, NO_BUFFER), LOG_ACTION(CONSOLE_OFF, 6, NO_BUFFER),
		     LOG_ACTION(CONSOLE_ON, 7, NO_BUFFER),
		     LOG_ACTION(CONSOLE_LEVEL, CONSOLE_LEVEL, NULL),
		     LOG_ACTION(SIZE_UNREAD, 9, NO_BUFFER), LOG_ACTION(SIZE_BUFFER, 10, NO_BUFFER)),
	.unknown = "SYSLOG_ACTION_???"
};
static const struct names log_levels = {
	NAME_ENTRIES(LOG_LEVEL(EMERG, 0), LOG_LEVEL(ALERT, 1), LOG_LEVEL(CRIT, 2),
		     LOG_LEVEL(ERR, 3), LOG_LEVEL(WARNING, 4), LOG_LEVEL(NOTICE, 5),
		     LOG_LEVEL(INFO, 6), LOG_LEVEL(DEBUG, 7), NAME_AS("LOGLEVEL_DEBUG+1", 8)),
	.unknown = "LOGLEVEL_???"
};
static const struct names log_lengths =
	NAMES(CASE(0, IGNORED), CASE(1, IGNORED), CASE(5, IGNORED), CASE(6, IGNORED),
	      CASE(7, IGNORED), CASE(CONSOLE_LEVEL, DECIMAL_AND_NAME(ENUM(log_levels))),
	      CASE(9, IGNORED), CASE(10, IGNORED));

SYSCALL_AS("type, bufp:$buf, len", syslog, INT, 0, { "type", DECIMAL_AND_NAME(ENUM(log_actions)) },
	   { "buf", SWITCH("type", log_actions, ADDRESS) },
	   { "len", IN_STRACE(INT, SWITCH("type", log_lengths, INT)) });

#define REBOOT_MAGIC(name) NAME(LINUX_REBOOT_, name)

static const struct names first_magics = { NAME_ENTRIES(REBOOT_MAGIC(MAGIC1)),
					   .unknown = "LINUX_REBOOT_MAGIC1???" };
static const struct names second_magics = { NAME_ENTRIES(
						    REBOOT_MAGIC(MAGIC2), REBOOT_MAGIC(MAGIC2A),
						    REBOOT_MAGIC(MAGIC2B), REBOOT_MAGIC(MAGIC2C)),
					    .unknown = "LINUX_REBOOT_MAGIC2???" };
static const struct names reboot_commands =
	NAMES(NAME(LINUX_REBOOT_CMD_, RESTART), NAME(LINUX_REBOOT_CMD_, HALT),
	      NAME(LINUX_REBOOT_CMD_, CAD_ON), NAME(LINUX_REBOOT_CMD_, CAD_OFF),
	      NAME(LINUX_REBOOT_CMD_, POWER_OFF), NAME(LINUX_REBOOT_CMD_, RESTART2),
	      NAME(LINUX_REBOOT_CMD_, SW_SUSPEND), NAME(LINUX_REBOOT_CMD_, KEXEC));

#define KEXEC_ARCH(name) NAME_IN(K_KEXEC_ARCH_MASK, KEXEC_, ARCH_##name)

static const struct names kexec_options =
	NAMES(NAME(KEXEC_, ON_CRASH), NAME(KEXEC_, PRESERVE_CONTEXT),
	      NAME(KEXEC_, UPDATE_ELFCOREHDR), NAME(KEXEC_, CRASH_HOTPLUG_SUPPORT));
static const struct names kexec_flags = {
	NAME_ENTRIES(KEXEC_ARCH(DEFAULT), KEXEC_ARCH(386), KEXEC_ARCH(X86_64), KEXEC_ARCH(ARM),
		     KEXEC_ARCH(AARCH64), KEXEC_ARCH(68K), KEXEC_ARCH(PARISC), KEXEC_ARCH(PPC),
		     KEXEC_ARCH(PPC64), KEXEC_ARCH(IA_64), KEXEC_ARCH(S390), KEXEC_ARCH(SH),
		     KEXEC_ARCH(MIPS_LE), KEXEC_ARCH(MIPS), KEXEC_ARCH(RISCV),
		     KEXEC_ARCH(LOONGARCH)),
	.more = &kexec_options, .unknown = "KEXEC_ARCH_???"
};
static const struct names kexec_file_flags = NAMES(
	NAME(KEXEC_FILE_, UNLOAD), NAME(KEXEC_FILE_, ON_CRASH), NAME(KEXEC_FILE_, NO_INITRAMFS),
	NAME(KEXEC_FILE_, DEBUG), NAME(KEXEC_FILE_, NO_CMA), NAME(KEXEC_FILE_, FORCE_DTB));
static const struct type segment =
	STRUCT_AS("buf:p, bufsz, mem, memsz", { "buf", IN(BYTES(.of = "bufsz")) },
		  { "bufsz", SIZE }, { "mem", IN_STRACE(HEX(WORD), ADDRESS) }, { "memsz", SIZE });

SYSCALL_AS("magic:$magic1, magic2, op:$cmd, arg", reboot, INT, 0, { "magic1", ENUM(first_magics) },
	   { "magic2", ENUM(second_magics) }, { "cmd", ENUM(reboot_commands) },
	   { "arg", IF_EQUAL("cmd", K_LINUX_REBOOT_CMD_RESTART2, IN(STRING(RESTART_COMMAND_SIZE)),
			     IGNORED) });
SYSCALL(kexec_load, INT, 0, { "entry", IN_STRACE(HEX(WORD), ADDRESS) }, { "nr_segments", ULONG },
	{ "segments", IN(ARRAY(&segment, .of = "nr_segments")) },
	{ "flags",
	  IN_STRACE(FLAGS_OF_WIDTH(WORD, kexec_flags),
		    FIELD_AND_FLAGS(WORD, K_KEXEC_ARCH_MASK, kexec_flags, &kexec_options)) });
SYSCALL_AS("kernel_fd, initrd_fd, cmdline_len, cmdline:$cmdline_ptr, flags", kexec_file_load, INT,
	   0, { "kernel_fd", FD },
	   { "initrd_fd", IN_STRACE(IF_ANY("flags", K_KEXEC_FILE_NO_INITRAMFS, IGNORED, FD), FD) },
	   { "cmdline_len", ULONG },
	   { "cmdline_ptr", IN_STRACE(IN(CHARS(.of = "cmdline_len", .max = PARAMETERS_SIZE_MAX)),
				      IN(BYTES(.of = "cmdline_len"))) },
	   { "flags", FLAGS_OF_WIDTH(WORD, kexec_file_flags) });

static const struct names load_flags =
	NAMES(NAME(MODULE_INIT_, IGNORE_MODVERSIONS), NAME(MODULE_INIT_, IGNORE_VERMAGIC),
	      NAME(MODULE_INIT_, COMPRESSED_FILE));
static const struct names unload_flags = { NAME_ENTRIES(NAME(O_, TRUNC), NAME(O_, NONBLOCK)),
					   .order = "NONBLOCK *" };

SYSCALL_AS("module_image:$umod:p, len, param_values:$uargs", init_module, INT, 0,
	   { "umod", IN(BYTES(.of = "len")) }, { "len", ULONG },
	   { "uargs", IN(STRING(PARAMETERS_SIZE_MAX)) });
SYSCALL_AS("fd, param_values:$uargs, flags", finit_module, INT, 0, { "fd", FD },
	   { "uargs", IN(STRING(PARAMETERS_SIZE_MAX)) }, { "flags", FLAGS(load_flags) });
SYSCALL_AS("name:$name_user, flags", delete_module, INT, 0,
	   { "name_user", IN(STRING(MODULE_NAME_SIZE)) }, { "flags", FLAGS(unload_flags) });

SYSCALL(vhangup, INT, 0, NO_ARGUMENTS);
