#include "doctor/doctor.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/message.h"
#include "capture/sources.h"
#include "doctor/checks.h"
#include "names.h"

static const struct {
	const char *topic;
	struct finding (*run)(const struct facts *facts);
} checks[] = {
	{ "privileges", check_privileges },
	{ "kernel", check_version },
	{ "kernel options", check_options },
	{ "BTF", check_btf },
	{ "tracefs", check_tracefs },
	{ "lockdown", check_lockdown },
	{ "perf_event_paranoid", check_paranoia },
	{ "locked memory", check_locked_memory },
	{ "skipped hooks", check_skipped_hooks },
	{ "lossless", check_lossless },
	{ "clang", check_compiler },
};

struct finding conclude(enum check_verdict verdict, const char *format, ...)
{
	struct finding finding = { .verdict = verdict };
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(finding.text, sizeof(finding.text), format, arguments);
	va_end(arguments);
	return finding;
}

/* Returns whether the finding allows tracing. */
static bool report(const char *topic, struct finding finding)
{
	static const char *const verdicts[] = {
		[VERDICT_OK] = "ok", [VERDICT_LIMITED] = "limited", [VERDICT_FAILED] = "FAILED"
	};

	printf("%-8s %-20s %s\n", verdicts[finding.verdict], topic, finding.text);
	return finding.verdict != VERDICT_FAILED;
}

static struct finding check_source(const struct event_source *source)
{
	const char *obstacle = source->probe ? source->probe() : NULL;

	if (!obstacle && source->shortfall)
		obstacle = source->shortfall();
	return obstacle ? conclude(VERDICT_LIMITED, "%s", obstacle) :
			  conclude(VERDICT_OK, "for %s", source->purpose);
}

int doctor_run(void)
{
	struct facts facts;
	bool can_trace = true;

	/* Our caller may ignore it, and then the probes' exit statuses would be lost. */
	signal(SIGCHLD, SIG_DFL);
	facts_open(&facts);
	for (size_t i = 0; i < ARRAY_SIZE(checks); i++)
		can_trace &= report(checks[i].topic, checks[i].run(&facts));
	for (size_t i = 0; can_trace && i < ARRAY_SIZE(sources); i++)
		report(sources[i]->name, check_source(sources[i]));
	facts_close(&facts);
	if (can_trace)
		can_trace = report("trial", try_tracing());
	if (fflush(stdout) || ferror(stdout)) {
		fail("cannot write the report: %m; send standard output somewhere else");
		return EXIT_TRACER_FAILED;
	}
	return can_trace ? 0 : EXIT_CANNOT_TRACE;
}
