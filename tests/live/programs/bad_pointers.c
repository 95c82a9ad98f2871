/* Makes every call, and many commands, with bad pointers. seccomp sees to it that none runs. */
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/prctl.h>

#include "expect.h"

/* Both are addresses on the lowest pages, and the first is a fair length too. */
#define BAD 0x100
#define REFUSED 0x5ec0
#define NUMBERS 480
#define FEW_COMMANDS 96

static void refuse_marked_calls(void)
{
	struct sock_filter steps[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[5])),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, REFUSED, 0, 1),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EFAULT),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
	};
	struct sock_fprog filter = { sizeof(steps) / sizeof(*steps), steps };

	REQUIRE(!prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0));
	REQUIRE(!prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter));
}

static void call(long number, long first, long second)
{
	REQUIRE(CALL_NUMBER(number, first, second, BAD, BAD, BAD, REFUSED) == -1);
}

static bool escapes_seccomp(long number)
{
#ifdef __x86_64__
	const long uretprobe = 335, uprobe = 336;

	return number == uretprobe || number == uprobe;
#else
	return number < 0;
#endif
}

int main(void)
{
	static const long by_first[] = { __NR_prctl, __NR_keyctl,  __NR_ptrace,
					 __NR_bpf,   __NR_seccomp, __NR_syslog };
	static const long by_second[] = { __NR_fcntl, __NR_futex, __NR_io_uring_register,
					  __NR_fsconfig };
	static const long ioctl_types[] = { 0x12, 0x4c, 0x54, 0x89 };

	refuse_marked_calls();
	for (long number = 0; number < NUMBERS; number++)
		if (!escapes_seccomp(number))
			call(number, BAD, BAD);
	for (long command = 0; command < FEW_COMMANDS; command++) {
		for (size_t i = 0; i < sizeof(by_first) / sizeof(*by_first); i++)
			call(by_first[i], command, BAD);
		for (size_t i = 0; i < sizeof(by_second) / sizeof(*by_second); i++)
			call(by_second[i], -1, command);
		call(__NR_ptrace, 0x4200 + command, BAD);
		call(__NR_fcntl, -1, 0x400 + command);
	}
	for (size_t i = 0; i < sizeof(ioctl_types) / sizeof(*ioctl_types); i++)
		for (long number = 0; number <= 0xff; number++)
			call(__NR_ioctl, -1, ioctl_types[i] << 8 | number);
	return 0;
}
