/* Reads and writes parts of the registers of a child, which runs the program that is named. */
#include <elf.h>
#include <signal.h>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/wait.h>

#include "expect.h"

static pid_t start_stopped(char *program)
{
	pid_t child = fork();

	if (!child) {
		ptrace(PTRACE_TRACEME, 0, 0, 0);
		execl(program, program, NULL);
		_exit(EXIT_FAILURE);
	}
	REQUIRE(waitpid(child, NULL, 0) == child);
	return child;
}

/* Arguments come in pairs: a program, and the name that its registers begin with. */
int main(int count, char **arguments)
{
	static const size_t sizes[] = { 8, 24, 216 };
	pid_t children[8];
	char registers[216];

	REQUIRE(count <= 8);
	for (int i = 1; i < count; i += 2)
		children[i] = start_stopped(arguments[i]);
	for (int i = 1; i < count; i += 2) {
		for (size_t j = 0; j < sizeof(sizes) / sizeof(*sizes); j++) {
			CALL(ptrace, PTRACE_GETREGSET, children[i], NT_PRSTATUS,
			     (&(struct iovec){ registers, sizes[j] }));
			expect("ptrace(request: GETREGSET, <*>iov_base: { %s: <*>) = 0",
			       arguments[i + 1]);
			CALL(ptrace, PTRACE_SETREGSET, children[i], NT_PRSTATUS,
			     (&(struct iovec){ registers, sizes[j] }));
			expect("ptrace(request: SETREGSET, <*>iov_base: { %s: <*>",
			       arguments[i + 1]);
		}
		kill(children[i], SIGKILL);
	}
	return 0;
}
