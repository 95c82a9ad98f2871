#include <fcntl.h>
#include <linux/reboot.h>
#include <sched.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>

#include "expect.h"

static void names(void)
{
	struct utsname name;

	REQUIRE(!unshare(CLONE_NEWUTS));
	CALL(sethostname, "host-and-more", 4);
	expect("sethostname(name: \"host\", len: 4) = 0");
	CALL(setdomainname, "domain", 6);
	expect("setdomainname(name: \"domain\", len: 6) = 0");
	CALL(uname, &name);
	expect("uname(name: { sysname: \"Linux\", nodename: \"host\", release: \"%s\", version: \"%s\", machine: \"%s\", domainname: \"domain\" }) = 0",
	       name.release, name.version, name.machine);
#ifdef __NR_olduname
	CALL(olduname, &name);
	expect("olduname(name: { sysname: \"Linux\", nodename: \"host\", <*> machine: \"%s\" }) = 0",
	       name.machine);
	CALL(oldolduname, &name);
	expect("oldolduname(name: { sysname: \"Linux\", nodename: \"host\", <*> }) = 0");
#endif
}

static void queries(void)
{
	struct sysinfo info;
	char bytes[4] = "old";

	CALL(sysinfo, &info);
	expect("sysinfo(info: { uptime: %ld, loads: [%lu, %lu, %lu], totalram: %lu, <*> procs: %u, totalhigh: %lu, freehigh: %lu, mem_unit: %u }) = 0",
	       info.uptime, info.loads[0], info.loads[1], info.loads[2], info.totalram, info.procs,
	       info.totalhigh, info.freehigh, info.mem_unit);
	CALL(getrandom, bytes, 0, 4);
	expect("getrandom(ubuf: \"\", len: 0, flags: INSECURE) = 0");
	CALL(getrandom, bytes, 4, 0x81);
	expect("getrandom(ubuf: %p, len: 4, flags: NONBLOCK|0x80) = %s", bytes, result());
	CALL(syslog, 10, NULL, 0);
	expect("syslog(type: SIZE_BUFFER, buf: NULL, len: 0) = %s", result());
	if (!CALL(syslog, 3, bytes, 0))
		expect("syslog(type: READ_ALL, buf: \"\", len: 0) = 0");
}

/* Each has an argument that the kernel is sure to refuse. */
static void refused(void)
{
	CALL(reboot, 1, LINUX_REBOOT_MAGIC2, LINUX_REBOOT_CMD_RESTART2, "why");
	expect("reboot(magic1: 0x1, magic2: MAGIC2, cmd: RESTART2, arg: \"why\") = %s", result());
	CALL(kexec_load, 0x10, 1, ((long[]){ (long)"abc", 3, 0x20, 4 }), 0x8001);
	expect("kexec_load(entry: 0x10, nr_segments: 1, segments: [{ buf: \"abc\", bufsz: 3, mem: 0x20, memsz: 4 }], flags: ARCH_DEFAULT|ON_CRASH|0x8000) = %s",
	       result());
#ifdef __NR_kexec_file_load
	CALL(kexec_file_load, -1, -1, 3, "ro", 0x8004);
	expect("kexec_file_load(kernel_fd: -1, cmdline_len: 3, cmdline_ptr: \"ro\", flags: NO_INITRAMFS|0x8000) = %s",
	       result());
#endif
	CALL(init_module, 1, 4096, "a=1");
	expect("init_module(umod: 0x1, len: 4096, uargs: \"a=1\") = %s", result());
	CALL(finit_module, -1, "", 0x82);
	expect("finit_module(fd: -1, uargs: \"\", flags: IGNORE_VERMAGIC|0x80) = %s", result());
	CALL(delete_module, "no such module", O_NONBLOCK);
	expect("delete_module(name_user: \"no such module\", flags: NONBLOCK) = %s", result());
#ifdef __NR_iopl
	CALL(iopl, 4);
	expect("iopl(level: 4) = %s", result());
	CALL(ioperm, 0x20000, 1, 0);
	expect("ioperm(from: 0x20000, num: 1, turn_on: 0) = %s", result());
#endif
}

static void obsolete(void)
{
	CALL(nfsservctl, 1, 2, 0);
	expect("nfsservctl(cmd: 1, arg: 0x2, res: NULL) = %s", result());
	CALL(lookup_dcookie, 0, 0, 0, 0);
	expect("lookup_dcookie(cookie64: 0, buf: NULL, len: 0) = %s", result());
#ifdef __NR_query_module
	CALL(query_module, "name", 1, 2, 3, 4);
	expect("query_module(name_user: \"name\", which: 1, buf: 0x2, bufsize: 3, retsize: 0x4) = %s",
	       result());
	CALL(get_kernel_syms, NULL);
	expect("get_kernel_syms(table: NULL) = %s", result());
#endif
#ifdef __NR_idle
	CALL(idle);
	expect("idle() = %s", result());
	CALL(bdflush, 1, 2);
	expect("bdflush(func: 1, data: 0x2) = %s", result());
#endif
#ifdef __NR__sysctl
	CALL(_sysctl, ((long[10]){ (long)(int[]){ 1, 2 }, 2 }));
	expect("_sysctl(args: { name: [1, 2], nlen: 2, oldval: NULL, oldlenp: NULL, newval: NULL, newlen: 0 }) = %s",
	       result());
#endif
#ifdef __NR_afs_syscall
	CALL(afs_syscall, 1, 2, 3, 4, 5, 6);
	expect("afs_syscall(arg0: 0x1, arg1: 0x2, arg2: 0x3, arg3: 0x4, arg4: 0x5, arg5: 0x6) = %s",
	       result());
	CALL(create_module, "name", 2);
	expect("create_module(name_user: \"name\", size: 2) = %s", result());
#endif
}

int main(void)
{
	names();
	queries();
	refused();
	obsolete();
	return 0;
}
