/* Ids and capabilities. */
#include <linux/capability.h>
#include <stdint.h>

#include "expect.h"

/* Without "32" in their names, the calls of the 32-bit ABIs take 16-bit ids. */
#ifdef __NR_getuid32
typedef uint16_t plain_id;
#else
typedef uint32_t plain_id;
#endif

static void processes(void)
{
	long pid = CALL(getpid);

	expect("getpid() = %ld", pid);
	CALL(gettid);
	expect("gettid() = %ld", pid);
	CALL(getppid);
	expect("getppid() = %s", result());
	CALL(getsid, 0);
	expect("getsid(pid: 0) = %s", result());
	CALL(setpgid, 0, -2);
	expect("setpgid(pid: 0, pgid: -2) = -1 EINVAL (Invalid argument)");
	CALL(setsid);
	expect("setsid() = %s", result());
	CALL(getpgid, 0);
	expect("getpgid(pid: 0) = %ld", pid);
#ifdef __NR_getpgrp
	CALL(getpgrp);
	expect("getpgrp() = %ld", pid);
#endif
}

static void groups(void)
{
	plain_id list[200] = { 7, 65000 }, ids[3];

	CALL(setgroups, 200, list);
	expect("setgroups(gidsetsize: 200, grouplist: [7, 65000, 0, <*>0, ...]) = 0");
	REQUIRE(!CALL(setgroups, 2, list));
	CALL(getgroups, 0, list);
	expect("getgroups(gidsetsize: 0, grouplist: %p) = 2", list);
	CALL(getgroups, 200, list);
	expect("getgroups(gidsetsize: 200, grouplist: [7, 65000]) = 2");
	CALL(setgid, 5);
	expect("setgid(gid: 5) = 0");
	CALL(setregid, -1, 6);
	expect("setregid(rgid: -1, egid: 6) = 0");
	CALL(setresgid, -1, -1, 8);
	expect("setresgid(rgid: -1, egid: -1, sgid: 8) = 0");
	CALL(getresgid, ids, ids + 1, ids + 2);
	expect("getresgid(rgidp: 5, egidp: 6, sgidp: 8) = 0");
	CALL(getgid);
	expect("getgid() = 5");
	CALL(getegid);
	expect("getegid() = 6");
	CALL(setfsgid, 9);
	expect("setfsgid(gid: 9) = 6");
#ifdef __NR_getuid32
	CALL(setgid32, 4000000000);
	expect("setgid32(gid: 4000000000) = 0");
	CALL(getgid32);
	expect("getgid32() = 4000000000");
	CALL(setgroups32, 1, &(uint32_t){ 70000 });
	expect("setgroups32(gidsetsize: 1, grouplist: [70000]) = 0");
	CALL(setgid, 0x10005);
	expect("setgid(gid: 5) = 0");
#endif
}

static void users(void)
{
	plain_id ids[3];

	CALL(setuid, 0);
	expect("setuid(uid: 0) = 0");
	CALL(setreuid, -1, 0);
	expect("setreuid(ruid: -1, euid: 0) = 0");
	CALL(setresuid, -1, -1, 3);
	expect("setresuid(ruid: -1, euid: -1, suid: 3) = 0");
	CALL(getresuid, ids, ids + 1, ids + 2);
	expect("getresuid(ruidp: 0, euidp: 0, suidp: 3) = 0");
	CALL(getuid);
	expect("getuid() = 0");
	CALL(geteuid);
	expect("geteuid() = 0");
	CALL(setfsuid, -1);
	expect("setfsuid(uid: -1) = 0");
}

static void capabilities(void)
{
	struct __user_cap_data_struct sets[2] = { { 1 << CAP_KILL, 1 << CAP_KILL | 1 << CAP_CHOWN,
						    0 },
						  { 0, 1 << (CAP_BPF - 32), 1u << 31 } };
	struct __user_cap_header_struct header = { 1, 0 };

	CALL(capget, &header, sets);
	expect("capget(header: { version: 0x1 => VERSION_3, pid: 0 }, dataptr: %p) = -1 EINVAL (Invalid argument)",
	       sets);
	CALL(capset, &header, sets);
	expect("capset(header: { version: VERSION_3, pid: 0 }, data: { effective: KILL, permitted: CHOWN|KILL|BPF, inheritable: 0x8000000000000000 }) = 0");
	CALL(capget, &header, sets);
	expect("capget(header: { version: VERSION_3, pid: 0 }, dataptr: { effective: KILL, permitted: CHOWN|KILL|BPF, inheritable: 0 }) = 0");
	header.version = _LINUX_CAPABILITY_VERSION_1;
	CALL(capget, &header, sets);
	expect("capget(header: { version: VERSION_1, pid: 0 }, dataptr: { effective: KILL, permitted: CHOWN|KILL, inheritable: 0 }) = 0");
}

int main(void)
{
	processes();
	groups();
	users();
	capabilities();
	return 0;
}
