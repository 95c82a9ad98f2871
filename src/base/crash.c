#include "base/crash.h"

#include <assert.h>
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"
#include "integers.h"
#include "names.h"

/* Replaces libc's, for the libraries too. Since errno may be stale, the place is named. */
void __assert_fail(const char *assertion, const char *file, unsigned int line, const char *function)
{
	bool is_shortage = errno == ENOMEM;

	messages_unmute();
	fail("%s:%u: %s() expected '%s', so the trace ends here; %s", file, line, function,
	     assertion, is_shortage ? "memory has run out, so free some" : "please report this");
	_exit(EXIT_TRACER_FAILED);
}

static void announce(int number, siginfo_t *signal, UNUSED void *context)
{
	bool is_ours = signal->si_code > 0 || signal->si_pid == getpid();

	if (is_ours && errno == ENOMEM)
		out_of_memory();
	messages_unmute();
	if (is_ours)
		fail("crashed with SIG%s, so the trace ends here; please report this",
		     sigabbrev_np(number));
	/* The default action is back, and leaves a core dump. */
	raise(number);
}

void crashes_announce(void)
{
	static const int crashes[] = { SIGSEGV, SIGABRT };
	const struct sigaction action = { .sa_sigaction = announce,
					  .sa_flags = SA_SIGINFO | SA_RESETHAND };
	struct sigaction inherited;

	/* The command must inherit one that is ignored. */
	for (size_t i = 0; i < ARRAY_SIZE(crashes); i++)
		if (!sigaction(crashes[i], NULL, &inherited) && inherited.sa_handler == SIG_DFL)
			sigaction(crashes[i], &action, NULL);
}
