/* The calls on the whole machine and on security, with arbitrary values. */
#include <linux/capability.h>
#include <linux/keyctl.h>
#include <linux/reboot.h>
#include <sys/socket.h>
#include <sys/uio.h>

#include "sweep.h"

enum { NR_LANDLOCK_CREATE_RULESET = 444, NR_LANDLOCK_ADD_RULE, NR_LANDLOCK_RESTRICT_SELF };
enum { NR_LSM_GET_SELF_ATTR = 459, NR_LSM_SET_SELF_ATTR, NR_LSM_LIST_MODULES };

static const unsigned int flag_sets[] = { 0, 1, 0x8000, 0x40000000, UINT32_MAX };

static void queries(void)
{
	CALL(uname, filled(ZEROS));
	CALL(uname, UNMAPPED);
#ifdef __NR_olduname
	CALL(olduname, &room);
	CALL(oldolduname, &room);
#endif
	CALL(sysinfo, &room);
	CALL(sethostname, LONG_TEXT, 40);
	CALL(setdomainname, "abc", 3);
	for (size_t i = 0; i < COUNT(flag_sets); i++)
		CALL(getrandom, &room, 40, flag_sets[i]);
}

static void machine(void)
{
	for (size_t i = 0; i < COUNT(flag_sets); i++) {
		unsigned int set = flag_sets[i];

		CALL(reboot, set, set, set, LONG_TEXT);
		CALL(kexec_load, set, 1, ((long[]){ (long)"abc", 3, set, 4 }), set);
#ifdef __NR_kexec_file_load
		CALL(kexec_file_load, -1, 0, sizeof(LONG_TEXT), LONG_TEXT, set);
#endif
		CALL(finit_module, -1, LONG_TEXT, set);
		CALL(delete_module, LONG_TEXT, set);
	}
	CALL(reboot, LINUX_REBOOT_MAGIC1, 0, LINUX_REBOOT_CMD_RESTART2, LONG_TEXT);
	CALL(kexec_load, 0, 0, NULL, 62 << 16 | 1);
	CALL(kexec_load, 0, 0, NULL, 20 << 16);
	CALL(init_module, "abc", 3, LONG_TEXT);
	CALL(vhangup);
#ifdef __NR_iopl
	CALL(iopl, -1);
	CALL(ioperm, 0x20000, 17, -1);
#endif
	pretend_success(__NR_syslog);
	for (int action = -1; action < 12; action++)
		CALL(syslog, action, filled(ZEROS), action == 8 ? 4 : 5);
	for (int level = -1; level < 10; level++)
		CALL(syslog, 8, NULL, level);
}

static void obsolete(void)
{
	CALL(nfsservctl, 1, 2, 0);
	CALL(lookup_dcookie, 17, 18, 19, 20);
#ifdef __NR_query_module
	for (int which = 0; which < 7; which++)
		CALL(query_module, LONG_TEXT, which, &room, 3, &room);
	CALL(get_kernel_syms, NULL);
	CALL(create_module, LONG_TEXT, 20);
#endif
#ifdef __NR_bdflush
	CALL(bdflush, 17, 18);
#endif
#ifdef __NR_vm86
	CALL(vm86old, UNMAPPED);
	CALL(vm86, 17, 18, 19, 20, 21);
	CALL(break, 1, 2, 3, 4, 5, 6);
	CALL(stty, 1, 2, 3, 4, 5, 6);
	CALL(gtty, 1, 2, 3, 4, 5, 6);
	CALL(ftime, 1, 2, 3, 4, 5, 6);
	CALL(prof, 1, 2, 3, 4, 5, 6);
	CALL(lock, 1, 2, 3, 4, 5, 6);
	CALL(mpx, 1, 2, 3, 4, 5, 6);
	CALL(ulimit, 1, 2, 3, 4, 5, 6);
	CALL(profil, 1, 2, 3, 4, 5, 6);
#endif
#ifdef __NR_afs_syscall
	CALL(afs_syscall, 1, 2, 3, 4, 5, 6);
	CALL(getpmsg, 1, 2, 3, 4, 5, 6);
	CALL(putpmsg, 1, 2, 3, 4, 5, 6);
	CALL(vserver, 1, 2, 3, 4, 5, 6);
	CALL(_sysctl, ((long[10]){ (long)(int[]){ 1, 2 }, 2 }));
#endif
#ifdef __NR_tuxcall
	CALL(tuxcall, 1, 2, 3, 4, 5, 6);
	CALL(security, 1, 2, 3, 4, 5, 6);
	CALL(epoll_ctl_old, 1, 2, 3, 4, 5, 6);
	CALL(epoll_wait_old, 1, 2, 3, 4, 5, 6);
#endif
}

static void capabilities(void)
{
	static const uint32_t versions[] = { 0, _LINUX_CAPABILITY_VERSION_1,
					     _LINUX_CAPABILITY_VERSION_2,
					     _LINUX_CAPABILITY_VERSION_3 };

	for (size_t i = 0; i < COUNT(versions); i++) {
		CALL(capget, ((uint32_t[]){ versions[i], 0 }), NULL);
		CALL(capget, ((uint32_t[]){ versions[i], 0 }), filled(ZEROS));
		for (enum filling filling = 0; filling < FILLINGS; filling++)
			CALL(capset, ((uint32_t[]){ versions[i], -1 }), filled(filling));
	}
	CALL(capset, ((uint32_t[]){ versions[3], -1 }),
	     ((uint32_t[]){ 0, 1, 0, 1 << 30, 1 << 30, 1 }));
	CALL(capget, UNMAPPED, &room);
}

static void keys(void)
{
	long key = CALL(add_key, "user", LONG_TEXT, LONG_TEXT, 40, KEY_SPEC_PROCESS_KEYRING);
	const uint32_t lengths[10] = { 1, 3, 4 }, wrong_lengths[10] = { 1, 3, 4, 5 };
	struct keyctl_kdf_params derivation = { "sha256", "other", 5, { 0 } };

	CALL(request_key, "user", LONG_TEXT, NULL, 0);
	CALL(request_key, LONG_TEXT, "", LONG_TEXT, -9);
	for (int size = 40; size <= 400; size *= 10) {
		CALL(keyctl, KEYCTL_DESCRIBE, key, filled(ZEROS), size);
		CALL(keyctl, KEYCTL_READ, key, filled(ZEROS), size);
		CALL(keyctl, KEYCTL_GET_SECURITY, key, filled(ZEROS), size);
		CALL(keyctl, KEYCTL_CAPABILITIES, filled(ZEROS), size);
	}
	CALL(keyctl, KEYCTL_JOIN_SESSION_KEYRING, LONG_TEXT);
	CALL(keyctl, KEYCTL_UPDATE, 1, LONG_TEXT, 40);
	CALL(keyctl, KEYCTL_SETPERM, 1, 0x3f010000);
	CALL(keyctl, KEYCTL_SETPERM, 1, 0x40);
	CALL(keyctl, KEYCTL_SEARCH, 1, LONG_TEXT, LONG_TEXT, -1);
	CALL(keyctl, KEYCTL_RESTRICT_KEYRING, 1, LONG_TEXT, LONG_TEXT);
	CALL(keyctl, KEYCTL_INSTANTIATE_IOV, 1, (&(struct iovec){ "abc", 3 }), 1, -1);
	CALL(keyctl, KEYCTL_DH_COMPUTE, lengths, &room, 5, &derivation);
	derivation.__spare[1] = derivation.otherinfolen = 1;
	CALL(keyctl, KEYCTL_DH_COMPUTE, lengths, &room, 5, &derivation);
	for (int command = KEYCTL_PKEY_ENCRYPT; command <= KEYCTL_PKEY_VERIFY; command++) {
		CALL(keyctl, command, lengths, LONG_TEXT, "input", "signature");
		CALL(keyctl, command, wrong_lengths, "", "input", "signature");
	}
	pretend_success(__NR_keyctl);
	CALL(keyctl, KEYCTL_PKEY_QUERY, 1, 0, LONG_TEXT,
	     ((uint32_t[14]){ 0x1f, 2048, 1000 | 1001 << 16, 1002 }));
	filter_call(__NR_keyctl, SECCOMP_RET_ERRNO | EPERM, 0);
	for (int command = 0; command < 35; command++) {
		CALL(keyctl, command, 0, 0, 0, 0);
		CALL(keyctl, command, -1, -1, -1, -1);
		CALL(keyctl, command, 17, 18, 19, 20);
	}
}

static void security_modules(void)
{
	uint32_t size;

	for (enum filling filling = 0; filling < FILLINGS; filling++) {
		for (size = 0; size <= 56; size += 8)
			CALL_NUMBER(NR_LANDLOCK_CREATE_RULESET, filled(filling), size, 0);
		for (int rule = 0; rule < 4; rule++)
			CALL_NUMBER(NR_LANDLOCK_ADD_RULE, -1, rule, &room, 0);
	}
	for (size_t i = 0; i < COUNT(flag_sets); i++) {
		CALL_NUMBER(NR_LANDLOCK_CREATE_RULESET, NULL, 0, flag_sets[i]);
		CALL_NUMBER(NR_LANDLOCK_ADD_RULE, -1, 1, NULL, flag_sets[i]);
		CALL_NUMBER(NR_LANDLOCK_RESTRICT_SELF, -1, flag_sets[i]);
		size = i ? sizeof(room) : 1;
		CALL_NUMBER(NR_LSM_GET_SELF_ATTR, 100, filled(ZEROS), &size, flag_sets[i]);
		size = i ? sizeof(room) : 1;
		CALL_NUMBER(NR_LSM_LIST_MODULES, &room, &size, flag_sets[i]);
	}
	size = sizeof(room);
	CALL_NUMBER(NR_LSM_GET_SELF_ATTR, 100, filled(ZEROS), &size, 0);
	CALL_NUMBER(NR_LSM_LIST_MODULES, &room, &(uint32_t){ 512 }, 0);
	for (size = 24; size <= 40; size += 8)
		CALL_NUMBER(NR_LSM_SET_SELF_ATTR, size, ((uint64_t[]){ size, 17, size, 4, 'a' }),
			    size, 1);
}

static void filters(void)
{
	static struct sock_filter code[256];
	static const uint32_t actions[] = { 0,
					    SECCOMP_RET_ALLOW,
					    SECCOMP_RET_ERRNO | 22,
					    SECCOMP_RET_KILL_PROCESS,
					    0x10000,
					    0x10005,
					    5 };

	for (size_t i = 0; i < COUNT(code); i++)
		code[i] = (struct sock_filter){ i, 0, 0, i % 3 ? 17 : 0 };
	for (size_t i = 0; i < COUNT(code); i += 8)
		CALL(seccomp, SECCOMP_SET_MODE_FILTER, 0x8000,
		     (&(struct sock_fprog){ 8, code + i }));
	for (size_t i = 0; i < COUNT(actions); i++) {
		code[i] = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, actions[i]);
		CALL(seccomp, SECCOMP_GET_ACTION_AVAIL, 0, &actions[i]);
	}
	code[7] = (struct sock_filter){ 0x1215, 17, 0, 0xfffff004 };
	code[8] = (struct sock_filter){ BPF_LD | BPF_ABS, 0, 0, 0xfffff004 };
	code[9] = (struct sock_filter){ BPF_RET, 0, 1, SECCOMP_RET_ALLOW };
	CALL(seccomp, SECCOMP_SET_MODE_FILTER, -1, (&(struct sock_fprog){ 40, code }));
	CALL(seccomp, SECCOMP_SET_MODE_FILTER, -1, (&(struct sock_fprog){ 0, code }));
	for (size_t i = 0; i < 24; i++)
		code[i] = (struct sock_filter)BPF_STMT(BPF_LD | BPF_ABS | i % 3 << 3,
						       SKF_AD_OFF + 4 * i - 8);
	code[24] = (struct sock_filter)BPF_STMT(BPF_LD | BPF_ABS, SKF_LL_OFF + 17);
	code[25] = (struct sock_filter)BPF_STMT(BPF_LD | BPF_ABS, 17);
	code[26] = (struct sock_filter)BPF_STMT(BPF_LD | BPF_IND, SKF_NET_OFF);
	CALL(setsockopt, -1, SOL_SOCKET, SO_ATTACH_FILTER, (&(struct sock_fprog){ 27, code }),
	     sizeof(struct sock_fprog));
	CALL(seccomp, SECCOMP_GET_NOTIF_SIZES, 0, &room);
	for (int operation = 0; operation < 5; operation++)
		CALL(seccomp, operation, 1, NULL);
}

int main(void)
{
	keys();
	give_up_power();
	queries();
	machine();
	obsolete();
	capabilities();
	security_modules();
	filters();
	return 0;
}
