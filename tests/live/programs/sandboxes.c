#include <fcntl.h>
#include <linux/filter.h>
#include <linux/keyctl.h>
#include <linux/seccomp.h>
#include <stdint.h>
#include <sys/ioctl.h>

#include "expect.h"

enum {
	NR_LANDLOCK_CREATE_RULESET = 444,
	NR_LANDLOCK_ADD_RULE,
	NR_LANDLOCK_RESTRICT_SELF,
	NR_LSM_GET_SELF_ATTR = 459,
	NR_LSM_SET_SELF_ATTR,
	NR_LSM_LIST_MODULES
};

static void keys(void)
{
	char buffer[64] = "stale";
	long key;

	CALL(request_key, "none", "name", NULL, 0);
	expect("request_key(_type: \"none\", _description: \"name\", _callout_info: NULL, destringid: 0) = %s",
	       result());
	CALL(keyctl, 0x777, 1, 2, 3, 4);
	expect("keyctl(option: 0x777, arg2: 0x1, arg3: 0x2, arg4: 0x3, arg5: 0x4) = %s", result());
	key = CALL(add_key, "user", "name", "secret", 6, KEY_SPEC_PROCESS_KEYRING);
	expect("add_key(_type: \"user\", _description: \"name\", _payload: \"secret\", plen: 6, ringid: PROCESS_KEYRING) = %s",
	       result());
	if (key < 0)
		return;
	CALL(keyctl, KEYCTL_READ, key, buffer, 5);
	expect("keyctl(option: READ, arg2: %ld, arg3: %p, arg4: 5) = 6", key, buffer);
	CALL(keyctl, KEYCTL_READ, key, buffer, 64);
	expect("keyctl(option: READ, arg2: %ld, arg3: \"secret\", arg4: 64) = 6", key);
	CALL(keyctl, KEYCTL_DESCRIBE, key, buffer, 64);
	expect("keyctl(option: DESCRIBE, <*> arg3: \"user;0;0;<*>;name\", arg4: 64) = %s",
	       result());
	CALL(keyctl, KEYCTL_SETPERM, key, 0x3f030000, 1, 1);
	expect("keyctl(option: SETPERM, arg2: %ld, arg3: POS_ALL|USR_VIEW|USR_READ) = 0", key);
}

static void security_modules(void)
{
	uint64_t context[] = { 0x777, 0, 40, 2, 'h' | 'i' << 8 }, ids[32];
	uint32_t size = sizeof(ids);

	CALL_NUMBER(NR_LSM_SET_SELF_ATTR, 100, context, 40, 1);
	expect("lsm_set_self_attr(attr: CURRENT, ctx: { id: 0x777, flags: 0, len: 40, ctx_len: 2, ctx: \"hi\" }, size: 40, flags: 0x1) = %s",
	       result());
	CALL_NUMBER(NR_LSM_GET_SELF_ATTR, 0, 1, &size, 1);
	expect("lsm_get_self_attr(attr: UNDEF, ctx: 0x1, size: 256, flags: SINGLE) = %s", result());
	if (CALL_NUMBER(NR_LSM_LIST_MODULES, ids, &size, 0) > 0)
		expect("lsm_list_modules(ids: [<*>CAPABILITY<*>], size: 256 => %u, flags: 0) = %s",
		       size, result());
}

static void landlock(void)
{
	uint64_t access[] = { 5, 1 }, rule[] = { 4, open("/", O_PATH) };
	long fd;

	CALL_NUMBER(NR_LANDLOCK_CREATE_RULESET, NULL, 0, 1);
	expect("landlock_create_ruleset(attr: NULL, size: 0, flags: VERSION) = %s", result());
	CALL_NUMBER(NR_LANDLOCK_ADD_RULE, -1, 1, rule, 0);
	expect("landlock_add_rule(ruleset_fd: -1, rule_type: PATH_BENEATH, rule_attr: { allowed_access: READ_FILE, parent_fd: <*></> }, flags: 0) = %s",
	       result());
	CALL_NUMBER(NR_LANDLOCK_RESTRICT_SELF, -1, 0x100);
	expect("landlock_restrict_self(ruleset_fd: -1, flags: 0x100) = %s", result());
	fd = CALL_NUMBER(NR_LANDLOCK_CREATE_RULESET, access, 8, 0);
	expect("landlock_create_ruleset(attr: { handled_access_fs: EXECUTE|READ_FILE }, size: 8, flags: 0) = %s%s",
	       result(), fd < 0 ? "" : "<<*>landlock<*>>");
}

static void seccomp(void)
{
	struct sock_filter code[] = { BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
				      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 0x777, 0, 1),
				      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | 5),
				      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW) };
	long fd;

	CALL(seccomp, SECCOMP_GET_ACTION_AVAIL, 0, &(int){ SECCOMP_RET_LOG });
	expect("seccomp(op: GET_ACTION_AVAIL, flags: 0, uargs: LOG) = %s", result());
	fd = CALL(seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER,
		  (&(struct sock_fprog){ 4, code }));
	expect("seccomp(op: SET_MODE_FILTER, flags: NEW_LISTENER, uargs: { len: 4, filter: [{ code: LD|W|ABS, jt: 0, jf: 0, k: 0 }, { code: JMP|JEQ|K, jt: 0, jf: 1, k: 0x777 }, { code: RET|K, jt: 0, jf: 0, k: ERRNO|0x5 }, { code: RET|K, jt: 0, jf: 0, k: ALLOW }] }) = %s%s",
	       result(), fd < 0 ? "" : "<<*>seccomp<*>>");
	CALL(ioctl, fd, SECCOMP_IOCTL_NOTIF_SEND, (&(struct seccomp_notif_resp){ 1, -2, -3, 1 }));
	expect("ioctl(<*> cmd: SECCOMP_IOCTL_NOTIF_SEND, arg: { id: 0x1, val: -2, error: -3, flags: CONTINUE }) = %s",
	       result());
}

static void public_keys(void)
{
	const uint32_t lengths[10] = { 1, 3, 4 };
	uint8_t abilities[2];

	CALL(keyctl, KEYCTL_PKEY_VERIFY, lengths, "enc=raw", "digest", "signature");
	expect("keyctl(option: PKEY_VERIFY, arg2: { key_id: 1, in_len: 3, in2_len: 4 }, arg3: \"enc=raw\", arg4: \"dig\", arg5: \"sign\") = %s",
	       result());
	if (CALL(keyctl, KEYCTL_CAPABILITIES, abilities, sizeof(abilities)) > 0)
		expect("keyctl(option: CAPABILITIES, arg2: [CAPABILITIES|<*>, NS_KEYRING_NAME|<*>], arg3: 2) = 2");
}

int main(void)
{
	public_keys();
	keys();
	security_modules();
	landlock();
	seccomp();
	return 0;
}
