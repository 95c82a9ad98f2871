#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/message.h"
#include "cli/options.h"
#include "doctor/checks.h"
#include "names.h"
#include "session/session.h"

#define OUR_VOICE "augtrace: "
#define OUTPUT_MAX 4096

/* augtrace itself is the one program that every machine with augtrace has. */
__attribute__((noreturn)) static void trace_into(int output)
{
	char *argv[] = { "augtrace", "-e", "exit_group", "/proc/self/exe", "--version", NULL };
	struct options options;

	dup2(output, STDERR_FILENO);
	dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
	_exit(options_parse(&options, ARRAY_SIZE(argv) - 1, argv) ? EXIT_TRACER_FAILED :
								    session_run(&options));
}

static struct finding judge(const char *output, int status)
{
	const char *complaint = NULL;

	if (!status && strstr(output, " exit_group("))
		return conclude(VERDICT_OK, "a short command was traced");
	/* Warnings may come first. */
	for (const char *at = output; (at = strstr(at, OUR_VOICE));)
		complaint = at += strlen(OUR_VOICE);
	if (status && complaint)
		return conclude(VERDICT_FAILED, "%.*s", (int)strcspn(complaint, "\n"), complaint);
	return conclude(VERDICT_FAILED,
			"%s; please report that, with the output of augtrace -v true",
			status ? "the trace broke off" : "the trace lacks the command's last call");
}

struct finding try_tracing(void)
{
	int output = memfd_create("trial", MFD_CLOEXEC), status = -1;
	pid_t pid = output < 0 ? -1 : fork();
	char text[OUTPUT_MAX] = "";
	struct finding finding;

	if (pid == 0)
		trace_into(output);
	if (pid < 0 || waitpid(pid, &status, 0) < 0 || pread(output, text, sizeof(text) - 1, 0) < 0)
		finding = conclude(VERDICT_FAILED,
				   "cannot run a process: %m; check the limits (ulimit -a)");
	else
		finding = judge(text, status);
	close(output);
	return finding;
}
