#include "target/interception.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"
#include "row.h"

/* From Linux 5.19. */
#define WAIT_KILLABLE_RECV (1UL << 5)

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_##action)
#define SKIP_ONE_IF(number) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 1, 0)
#define SKIP_ONE_UNLESS(number) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 0, 1)
#define JUMP_TO(target, from) BPF_STMT(BPF_JMP | BPF_JA, (u32)((target) - (from)-1))
#define ADD(at, ...) (*(at)++ = (struct sock_filter)__VA_ARGS__)

union fd_message {
	struct cmsghdr header;
	char room[CMSG_SPACE(sizeof(int))];
};

static bool is_intercepted(const struct injections *injections, const struct syscall *syscall,
			   enum abi abi)
{
	const struct row *row = syscall->rows[abi];

	for (const struct subcall *call = row ? row->subcalls : NULL; call && call->name; call++)
		if (injection_for(injections, catalog_by_name(call->name), abi))
			return true;
	return injection_for(injections, syscall, abi);
}

/* No other call's verdict depends on its arguments, so the kernel works those out only once. */
static struct sock_filter *add_abi(struct sock_filter *at, const struct injections *injections,
				   enum abi abi, u32 pass)
{
	static const u32 architectures[ABI_COUNT] = { AUDIT_ARCH_X86_64, AUDIT_ARCH_I386,
						      AUDIT_ARCH_AARCH64, AUDIT_ARCH_ARM };
	struct sock_filter *other_abi, *first;

	ADD(at, LOAD(arch));
	ADD(at, SKIP_ONE_IF(architectures[abi]));
	other_abi = at++;
	ADD(at, LOAD(nr));
	first = at;
	for (size_t i = 0; i < catalog_size(); i++) {
		s32 number = syscall_number(catalog_at(i), abi);

		if (number < 0 || !is_intercepted(injections, catalog_at(i), abi))
			continue;
		ADD(at, SKIP_ONE_UNLESS(number));
		at++;
	}
	for (struct sock_filter *jump = first + 1; jump < at; jump += 2)
		*jump = (struct sock_filter)JUMP_TO(at + 1, jump);
	ADD(at, RETURN(ALLOW));
	ADD(at, LOAD(args[5]));
	ADD(at, SKIP_ONE_UNLESS(pass));
	ADD(at, RETURN(ALLOW));
	ADD(at, RETURN(USER_NOTIF));
	*other_abi = (struct sock_filter)JUMP_TO(at, other_abi);
	return at;
}

static int install(const struct sock_fprog *program, bool defers_signals)
{
	/* Older kernels would otherwise slow the program down against Spectre. */
	unsigned long flags = SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW |
			      (defers_signals ? WAIT_KILLABLE_RECV : 0);
	int listener = (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, program);

	/* It takes either CAP_SYS_ADMIN or this. */
	if (listener < 0 && errno == EACCES && !prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
		return (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, program);
	return listener;
}

int interception_install(struct interception *interception, const struct injections *injections)
{
	/* It is never freed, since that could make a call which nobody is there to answer yet. */
	struct sock_fprog program = { .filter = must_calloc(BPF_MAXINSNS,
							    sizeof(struct sock_filter)) };
	struct sock_filter *at = program.filter;

	if (getrandom(&interception->pass, sizeof(interception->pass), 0) < 0)
		return fail("cannot get a random number: %m; leave the injection out");
	at = add_abi(at, injections, ABI_NATIVE, interception->pass);
	at = add_abi(at, injections, ABI_COMPAT, interception->pass);
	ADD(at, RETURN(ALLOW));
	program.len = at - program.filter;
	interception->listener = install(&program, true);
	interception->defers_signals = interception->listener >= 0;
	if (interception->listener < 0 && errno == EINVAL)
		interception->listener = install(&program, false);
	if (interception->listener >= 0)
		return 0;
	if (errno == EBUSY)
		return fail(
			"cannot inject, since a seccomp supervisor already watches this process and the kernel allows only one; run it outside that sandbox");
	return fail(
		"cannot install a seccomp filter for the injection: %m; use a kernel with CONFIG_SECCOMP_FILTER");
}

ssize_t interception_send(const struct interception *interception, int socket, struct iovec data)
{
	union fd_message control = { { CMSG_LEN(sizeof(int)), SOL_SOCKET, SCM_RIGHTS } };
	struct msghdr message = { .msg_iov = &data, .msg_iovlen = 1 };

	if (interception->listener >= 0) {
		memcpy(CMSG_DATA(&control.header), &interception->listener, sizeof(int));
		message.msg_control = &control;
		message.msg_controllen = sizeof(control);
	}
	return syscall(SYS_sendmsg, socket, &message, MSG_NOSIGNAL, 0, 0, interception->pass);
}

ssize_t interception_receive(int *listener, int socket)
{
	union fd_message control = { 0 };
	char byte;
	struct msghdr message = { .msg_iov = &(struct iovec){ &byte, 1 },
				  .msg_iovlen = 1,
				  .msg_control = &control,
				  .msg_controllen = sizeof(control) };
	ssize_t size = TEMP_FAILURE_RETRY(recvmsg(socket, &message, MSG_PEEK | MSG_CMSG_CLOEXEC));

	if (size > 0 && control.header.cmsg_len) {
		int fd;

		memcpy(&fd, CMSG_DATA(&control.header), sizeof(fd));
		/* If a standard stream is closed, the listener must not take its place. */
		*listener = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
		close(fd);
	}
	return size;
}
