/* Makes the ioctls whose arguments lead on to more memory, or mean something only for real. */
#include <linux/audit.h>
#include <linux/fsverity.h>
#include <linux/kd.h>
#include <linux/tee.h>
#include <stdbool.h>
#include <sys/ioctl.h>

#include "seccomp.h"

#define IOCTL(fd, command, argument) CALL(ioctl, fd, command, argument)
#define BAD_FD "ioctl(fd: -1, cmd: "
#define KEYSYM_KINDS 17

static void keymaps(void)
{
	struct unipair pairs[] = { { 0x41, 1 }, { 0x20ac, 2 } };

	for (int kind = 0; kind < KEYSYM_KINDS; kind++)
		for (int key = 0; key < 256; key += key < 32 || key > 120 ? 1 + key / 128 * 126 : 7)
			IOCTL(-1, KDSKBENT, (&(struct kbentry){ key, 0, kind << 8 | key }));
	IOCTL(-1, PIO_UNIMAP, (&(struct unimapdesc){ 2, pairs }));
	expect(BAD_FD
	       "PIO_UNIMAP, arg: { entry_ct: 2, entries: [{ unicode: 0x41, fontpos: 0x1 }, { unicode: 0x20ac, fontpos: 0x2 }] }) = %s",
	       result());
	IOCTL(-1, KDFONTOP,
	      (&(struct console_font_op){ KD_FONT_OP_SET_DEFAULT, .data = (void *)"VGA8x8" }));
	expect(BAD_FD "KDFONTOP, arg: { op: SET_DEFAULT, <*>, data: \"VGA8x8\" }) = %s", result());
	IOCTL(-1, KDMKTONE, 200 << 16 | 2712);
	IOCTL(-1, KIOCSOUND, 2712);
}

/* Not every kernel shows a call that seccomp answered, so only a comparison looks at those. */
static void trusted_calls(bool is_answered)
{
	struct {
		struct tee_ioctl_buf_data data;
		__u32 words[6];
		struct tee_ioctl_param parameters[2];
	} invoke = { { (size_t)invoke.words, 88 },
		     { 7, 1, 0, 0, 0, 2 },
		     { { 0x101, 4, 5, 6 }, { 5, 0, 16, 3 } } };
	struct {
		struct tee_ioctl_buf_data data;
		__u8 uuid[16];
		__u32 client[4], words[6];
	} open = { { (size_t)open.uuid, 56 }, { 1, [15] = 2 }, { 100 }, { TEE_IOCTL_LOGIN_GROUP } };

	IOCTL(-1, TEE_IOC_INVOKE, &invoke.data);
	if (!is_answered)
		expect(BAD_FD
		       "TEE_IOC_INVOKE, arg: { buf_ptr: { func: 7, <*>params: [{ attr: VALUE_INPUT|META, a: 0x4, b: 0x5, c: 0x6 }, { attr: MEMREF_INPUT, shm_offs: 0, size: 0x10, shm_id: 3 }]<*> }, buf_len: 88 }) = %s",
		       result());
	IOCTL(-1, TEE_IOC_OPEN_SESSION, &open.data);
	if (!is_answered)
		expect(BAD_FD
		       "TEE_IOC_OPEN_SESSION, arg: { buf_ptr: { uuid: 01000000-0000-0000-0000-000000000002, clnt_uuid: 100, clnt_login: GROUP, <*>) = %s",
		       result());
}

static void verity(void)
{
	IOCTL(-1, FS_IOC_ENABLE_VERITY,
	      (&(struct fsverity_enable_arg){ 1, FS_VERITY_HASH_ALG_SHA256, 4096, 2,
					      .salt_ptr = (size_t) "salt" }));
	expect(BAD_FD
	       "FS_IOC_ENABLE_VERITY, arg: { version: 1, hash_algorithm: SHA256, block_size: 4096, salt_size: 2, salt_ptr: \"sa\", sig_size: 0, sig_ptr: NULL }) = %s",
	       result());
}

static void notifications(void)
{
	struct seccomp_notif dirty = { .id = 1, .data = { .nr = 39, .arch = AUDIT_ARCH_X86_64 } };

	IOCTL(-1, SECCOMP_IOCTL_NOTIF_RECV, &dirty);
	expect(BAD_FD
	       "SECCOMP_IOCTL_NOTIF_RECV, arg: { id: 0x1, <*> data: { nr: getpid, arch: X86_64, <*>) = %s",
	       result());
}

int main(void)
{
	keymaps();
	trusted_calls(false);
	verity();
#ifdef __x86_64__
	notifications();
#else
	(void)notifications;
#endif
	filter_call(__NR_ioctl, SECCOMP_RET_ERRNO, 0);
	trusted_calls(true);
	return 0;
}
