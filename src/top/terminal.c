#include "top/terminal.h"

#include <curses.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "base/close_all.h"
#include "base/memory.h"
#include "base/message.h"
#include "top/top.h"

/* Last, since it defines common words such as "columns". */
#include <term.h>

#define TERMINAL "/dev/tty"

int top_check_terminal(void)
{
	int fd = open(TERMINAL, O_RDWR | O_CLOEXEC), status;
	bool can_redraw;

	if (fd < 0)
		return fail("--top needs a terminal; for a file or a pipe, use -s --interval 1s");
	can_redraw = setupterm(NULL, fd, &status) == OK && cursor_address;
	close(fd);
	return can_redraw ?
		       0 :
		       fail("--top cannot draw on a terminal of the type '%s'; set TERM to one that it knows, such as xterm",
			    getenv("TERM") ?: "");
}

static void copy_all(int from, int to)
{
	char bytes[BUFSIZ];

	for (ssize_t size, at = 0;
	     (size = pread(from, bytes, sizeof(bytes), at)) > 0 && write(to, bytes, size) == size;)
		at += size;
}

/* A byte on the lifeline says that the terminal has been put back already. */
static _Noreturn void keep(int tty, int lifeline, int messages, const struct termios *modes,
			   const char *ending)
{
	int kept[] = { tty, lifeline, messages, STDERR_FILENO };
	sigset_t all;
	char byte;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, NULL);
	close_all_but(kept, sizeof(kept) / sizeof(*kept));
	if (read(lifeline, &byte, 1) != 1 && write(tty, ending, strlen(ending)) >= 0)
		tcsetattr(tty, TCSANOW, modes);
	copy_all(messages, STDERR_FILENO);
	_exit(0);
}

int terminal_open(struct terminal *terminal)
{
	int messages = memfd_create("messages", MFD_CLOEXEC), ends[2];
	char *ending = must_format("%s%s%s%s", exit_attribute_mode ?: "", keypad_local ?: "",
				   cursor_normal ?: "", exit_ca_mode ?: "");
	struct termios modes;

	terminal->file = fopen(TERMINAL, "r+e");
	if (terminal->file && messages >= 0 && !tcgetattr(fileno(terminal->file), &modes) &&
	    !pipe2(ends, O_CLOEXEC)) {
		if (!(terminal->keeper = fork()))
			keep(fileno(terminal->file), ends[0], messages, &modes, ending);
		close(ends[0]);
		terminal->lifeline = ends[1];
		terminal->errors = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
	}
	if (terminal->keeper > 0 && isatty(STDERR_FILENO))
		dup2(messages, STDERR_FILENO);
	if (messages >= 0)
		close(messages);
	free(ending);
	return terminal->keeper > 0 ? 0 : -1;
}

void terminal_close(struct terminal *terminal)
{
	if (terminal->keeper) {
		dup2(terminal->errors, STDERR_FILENO);
		close(terminal->errors);
		if (write(terminal->lifeline, "", 1) == 1 && terminal->keeper > 0)
			TEMP_FAILURE_RETRY(waitpid(terminal->keeper, NULL, 0));
		close(terminal->lifeline);
	}
	if (terminal->file)
		fclose(terminal->file);
}
