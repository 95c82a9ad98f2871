#include "session/session.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/message.h"
#include "base/shortage.h"
#include "capture/capture.h"
#include "inject/injector.h"
#include "names.h"
#include "perfetto/perfetto.h"
#include "session/killer.h"
#include "session/like_strace.h"
#include "session/own_process.h"
#include "session/pipeline.h"
#include "session/printer.h"
#include "session/priority.h"
#include "session/signals.h"
#include "session/witness.h"
#include "target/command.h"
#include "target/tracers.h"
#include "top/top.h"
#include "totals/totals.h"

#define FOREVER (~0ULL)
#define PAUSE_WITHOUT_POLL (20 * MILLISECOND)

struct session {
	struct options *options;
	/* NULL if none is launched. */
	struct command *command;
	struct trace_scope scope;
	bool command_ended, asked_to_end, printer_ended;
	/* The second is -1 unless calls are being injected. */
	int signals, injector;
	struct inherited_fds inherited;
	struct sink sink;
	struct capture *capture;
	struct printer *printer;
	struct killer killer;
};

/* Opening a FIFO waits for its reader, and Ctrl-C must end that wait. */
static int open_sink(struct session *session)
{
	const char *path = session->options->output.path;
	struct stat status;
	bool may_wait = path && !stat(path, &status) && S_ISFIFO(status.st_mode);
	int error;

	if (may_wait)
		signals_make_fatal(true);
	error = pipeline_open_sink(session->options, &session->sink);
	if (may_wait)
		signals_make_fatal(false);
	return error;
}

/*
 * The printing thread inherits the name by which other augtraces know this one. It is taken before
 * we look for them, so that of two that start together at least one finds the other.
 */
static int start_all(struct session *session)
{
	char name[COMM_SIZE];
	bool failed;

	prctl(PR_GET_NAME, name);
	prctl(PR_SET_NAME, TRACER_THREAD_NAME);
	failed = scope_exclude_feedback(&session->scope, session->sink.fd, witness_pid()) ||
		 capture_start(session->capture);
	if (!failed && session->options->target.like_strace)
		strace_tell_attached(session->options, &session->scope);
	failed = failed || !(session->printer = printer_start(session->options, session->capture,
							      &session->sink));
	prctl(PR_SET_NAME, name);
	return -failed;
}

static int open_all(struct session *session)
{
	struct options *options = session->options;
	pid_t launched = session->command ? command_pid(session->command) : 0;

	totals_require_calls(options);
	perfetto_require_calls(options);
	own_process_prepare(&session->inherited);
	if (scope_open(&session->scope, &options->target, launched) ||
	    (session->signals = signals_open(options, launched)) < 0 ||
	    !(session->capture = capture_open(options, &session->scope)) || shortage_refuse())
		return -1;
	if (options->target.kills_on_exit && killer_start(&session->killer, session->capture))
		return -1;
	if (options->injections.count &&
	    (session->injector = injector_start(options, capture_object(session->capture),
						command_take_interception(session->command))) < 0)
		return -1;
	/* This late, so that a trace that cannot start leaves an earlier one in its file. */
	if (open_sink(session))
		return -1;

	own_process_release(&session->inherited);
	priority_raise();
	if (start_all(session)) {
		sink_close(&session->sink);
		return -1;
	}
	if (session->scope.attached && !options->target.no_inherit && !options->target.like_strace)
		attached_warn_of_children(session->scope.attached);
	if (session->scope.attached && !options->snapshot)
		attached_warn_of_stops(session->scope.attached);
	priority_run_first();
	return 0;
}

/* If it cannot watch the fds, as under a lowered ulimit -n, it pauses and says that all are ready.
 */
static void wait_for(struct pollfd *fds, size_t count, u64 nanoseconds)
{
	struct timespec time = timespec_of(nanoseconds);

	if (ppoll(fds, count, nanoseconds == FOREVER ? NULL : &time, NULL) >= 0)
		return;
	time = timespec_of(errno == EINTR ? 0 : MIN(nanoseconds, PAUSE_WITHOUT_POLL));
	nanosleep(&time, NULL);
	for (size_t i = 0; i < count; i++)
		fds[i].revents = POLLIN;
}

static bool has_news(int event_fd)
{
	eventfd_t count;

	return !fcntl(event_fd, F_SETFL, O_NONBLOCK) && !eventfd_read(event_fd, &count);
}

static bool command_is_running(const struct session *session)
{
	return session->command && !session->command_ended;
}

/* Returns whether augtrace was asked to end. */
static bool take_signals(struct session *session)
{
	unsigned int requests = signals_take(session->signals);
	bool asked = requests & REQUEST_END;

	if (requests & REQUEST_TRIGGER && session->capture)
		capture_request_trigger(session->capture);
	session->asked_to_end |= asked;
	if (command_is_running(session))
		session->command_ended = command_reap(session->command, false);
	return asked;
}

/* A command that was passed a signal is followed to its end, but its descendants no longer are. */
static bool has_more_to_trace(struct session *session)
{
	if (session->asked_to_end && session->options->target.like_strace)
		return false;
	if (command_is_running(session))
		return true;
	if (session->asked_to_end || session->options->snapshot)
		return false;
	if (session->options->target.whole_system)
		return !session->command;
	/* In this order, since a target may leave a child behind as it ends. */
	return capture_has_threads(session->capture) ||
	       (session->scope.attached && attached_any_alive(session->scope.attached)) ||
	       capture_has_threads(session->capture);
}

static void stop_injecting(struct session *session)
{
	if (session->injector >= 0)
		close(session->injector);
	session->injector = -1;
}

static void trace(struct session *session)
{
	u64 run_for = session->options->run_for_ns, start = clock_ns(CLOCK_MONOTONIC);
	struct pollfd watched[] = {
		{ .fd = printer_fd(session->printer), .events = POLLIN },
		{ .fd = session->signals, .events = POLLIN },
		{ .fd = capture_fd(session->capture), .events = POLLIN },
	};

	if (session->command)
		command_release(session->command);
	while (!session->printer_ended && has_more_to_trace(session)) {
		u64 elapsed = clock_ns(CLOCK_MONOTONIC) - start,
		    wait = capture_patience(session->capture);

		if (run_for && elapsed >= run_for)
			break;
		if (run_for && run_for - elapsed < wait)
			wait = run_for - elapsed;
		wait_for(watched, ARRAY_SIZE(watched), wait);
		priority_renew();
		if (session->options->totals.top)
			capture_want_files(session->capture, top_wants_files());
		capture_poll(session->capture);
		/* It may be tracing us, and then each call of either causes more. */
		if (capture_meets_tracer(session->capture))
			priority_give_up();
		/* No signal tells a daemon that the command has ended. */
		if (watched[1].revents || session->options->target.launch.daemon)
			take_signals(session);
		session->printer_ended = watched[0].revents && has_news(watched[0].fd);
	}
	priority_stop_running_first();
	stop_injecting(session);
	killer_finish(&session->killer);
	capture_stop(session->capture);
}

/* Output that takes no more must not make augtrace deaf: a later request to end abandons it. */
static int finish_printing(struct session *session)
{
	struct pollfd watched[] = {
		{ .fd = printer_fd(session->printer), .events = POLLIN },
		{ .fd = session->signals, .events = POLLIN },
	};
	u64 asked = clock_ns(CLOCK_MONOTONIC);

	while (!session->printer_ended) {
		u64 now;

		wait_for(watched, ARRAY_SIZE(watched), FOREVER);
		session->printer_ended = has_news(watched[0].fd);
		now = clock_ns(CLOCK_MONOTONIC);
		if (!session->asked_to_end)
			asked = now;
		if (take_signals(session) && now - asked >= SAME_REQUEST_WITHIN &&
		    !session->printer_ended)
			signals_abandon_trace(
				"interrupted twice, so the end of the trace is missing; write to a file with -o");
	}
	printer_finish(session->printer);
	return sink_close(&session->sink);
}

static void wait_for_command(struct session *session)
{
	take_signals(session);
	if (command_is_running(session) && isatty(STDERR_FILENO))
		warn_user("the trace has ended; waiting for the command, which Ctrl-C interrupts");
	while (command_is_running(session)) {
		wait_for(&(struct pollfd){ .fd = session->signals, .events = POLLIN }, 1, FOREVER);
		take_signals(session);
	}
}

/* strace leaves a command that it no longer traces. Returns a status, or minus a fatal signal. */
static int ending_like_strace(struct session *session)
{
	if (session->asked_to_end)
		return -signals_last_request();
	if (!session->command || !command_reap(session->command, false))
		return 0;
	return -command_fatal_signal(session->command) ?: command_exit_status(session->command);
}

static int ending(struct session *session, bool failed)
{
	if (session->options->target.like_strace)
		return failed ? EXIT_STRACE_FAILED : ending_like_strace(session);
	if (session->command && session->printer)
		wait_for_command(session);
	if (failed)
		return EXIT_TRACER_FAILED;
	return session->command ? command_exit_status(session->command) : 0;
}

int session_run(struct options *options)
{
	struct session session = { .options = options, .signals = -1, .injector = -1 };
	bool like_strace = options->target.like_strace, failed;
	int status = like_strace ? strace_resolve_ids(options) : 0;

	if (options->totals.top && top_check_terminal())
		return EXIT_TRACER_FAILED;
	if (!status && options->target.command)
		status = command_prepare(&session.command, options);
	if (status)
		return like_strace ? EXIT_STRACE_FAILED : status;
	failed = open_all(&session);
	if (!failed) {
		trace(&session);
		failed = finish_printing(&session);
	}
	if (!failed)
		shortage_warn();
	if (!failed && like_strace)
		strace_tell_detached(options, &session.scope, session.capture);
	stop_injecting(&session);
	killer_finish(&session.killer);
	capture_close(session.capture);
	session.capture = NULL;
	scope_close(&session.scope);
	status = ending(&session, failed);
	if (session.command)
		command_free(session.command);
	own_process_release(&session.inherited);
	witness_stop();
	if (status < 0)
		strace_die_by(-status);
	return status;
}
