#include "session/replay.h"

#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/message.h"
#include "base/shortage.h"
#include "recording/reader.h"
#include "session/pipeline.h"
#include "session/progress.h"
#include "session/signals.h"
#include "target/privileges.h"

#define NEVER (~0ULL)

struct replay {
	const struct options *options;
	const char *name;
	struct reader *reader;
	struct pipeline *pipeline;
	struct progress progress;
	/* On the trace's clock: the last record, the ends of --interval and --for, and the sooner.
	 */
	u64 time, interval_end, end, alarm;
};

static volatile sig_atomic_t interruption;

static void set_alarm(struct replay *replay)
{
	replay->alarm = replay->interval_end < replay->end ? replay->interval_end : replay->end;
}

static u64 after(u64 time, u64 span)
{
	return span && time + span > time ? time + span : NEVER;
}

static bool take_start(struct replay *replay, const struct record_start *recorded)
{
	const struct options *options = replay->options;
	struct record_start start = *recorded;

	start.head.size = sizeof(start);
	if (word_list_has(&options->given, "--string-limit")) {
		if (options->capture.string_limit > start.string_limit)
			warn_user(
				"%s holds only %u bytes of each buffer; give the larger --string-limit to 'augtrace record'",
				replay->name, start.string_limit);
		else
			start.string_limit = options->capture.string_limit;
	}
	replay->interval_end = after(start.head.time, options->totals.interval_ns);
	replay->end = after(start.head.time, options->run_for_ns);
	set_alarm(replay);
	return pipeline_take(replay->pipeline, &start.head);
}

static bool end_interval(struct replay *replay, u64 time)
{
	struct record mark = { .size = sizeof(mark), .type = RECORD_INTERVAL, .time = time };

	replay->interval_end = after(time, replay->options->totals.interval_ns);
	set_alarm(replay);
	return pipeline_take(replay->pipeline, &mark);
}

/* The calls that were found running as the trace stopped are not worth an interval of their own. */
static bool is_last_look(const struct record *record)
{
	const struct record_call *call = (const void *)record;

	return record->type == RECORD_UNFINISHED && record->size >= sizeof(*call) &&
	       record->time - call->entered < UNFINISHED_AFTER;
}

/* Does what the clock does in a live trace, but idle intervals end as one. */
static bool pass_time(struct replay *replay, const struct record *record)
{
	u64 time = record->time;
	u64 interval = replay->options->totals.interval_ns;
	u64 reached = time < replay->end ? time : replay->end - 1;

	if (is_last_look(record))
		reached -= AT_MOST(reached, interval / 2);
	if (reached >= replay->interval_end && !end_interval(replay, replay->interval_end))
		return false;
	if (reached >= replay->interval_end &&
	    !end_interval(replay, reached - (reached - replay->interval_end) % interval))
		return false;
	return time < replay->end;
}

/* These two return whether more is wanted. */
static bool take_records(struct replay *replay)
{
	const struct record *record;

	while ((record = reader_next(replay->reader))) {
		replay->time = record->time;
		if (record->time >= replay->alarm && !pass_time(replay, record))
			return false;
		if (record->type == RECORD_START ? !take_start(replay, (const void *)record) :
						   !pipeline_take(replay->pipeline, record))
			return false;
	}
	return pipeline_flush(replay->pipeline);
}

/* Progress would land among lines that reach the terminal, perhaps through a pager. */
static bool may_show_progress(const struct options *options, const struct sink *sink)
{
	struct stat status;

	if (options->recording.records ||
	    (options->totals.hides_lines && !options->totals.interval_ns && isatty(sink->fd)))
		return true;
	return !isatty(sink->fd) && !fstat(sink->fd, &status) && !S_ISFIFO(status.st_mode) &&
	       !S_ISSOCK(status.st_mode);
}

static int present(struct replay *replay, u64 size)
{
	struct sink sink;

	if (pipeline_open_sink(replay->options, &sink))
		return -1;
	replay->pipeline = pipeline_new(replay->options, &sink);
	if (may_show_progress(replay->options, &sink))
		progress_start(&replay->progress, size);
	while (reader_advance(replay->reader) && take_records(replay)) {
		progress_update(&replay->progress, reader_position(replay->reader));
		if (interruption)
			reader_abandon(replay->reader);
	}
	progress_erase(&replay->progress);
	pipeline_finish(replay->pipeline);
	pipeline_free(replay->pipeline);
	return sink_close(&sink);
}

static bool is_the_output(const struct stat *input, const char *path)
{
	struct stat output;

	return S_ISREG(input->st_mode) &&
	       !(strcmp(path, "-") ? stat(path, &output) : fstat(STDOUT_FILENO, &output)) &&
	       output.st_dev == input->st_dev && output.st_ino == input->st_ino;
}

int replay_stream(const struct options *options, FILE *file, const char *name)
{
	struct replay replay = { .options = options,
				 .name = name,
				 .interval_end = NEVER,
				 .end = NEVER,
				 .alarm = NEVER };
	struct stat input = { 0 };
	int err;

	fstat(fileno(file), &input);
	if (is_the_output(&input, options->output.path))
		return fail("the output is %s, which is also the input; name another file with -o",
			    name);
	/* First, so that a wrong -i leaves the output's file as it was. */
	replay.reader = reader_open(file, name);
	if (!replay.reader)
		return -1;
	err = present(&replay, S_ISREG(input.st_mode) ? input.st_size : 0);
	if (!err && !interruption)
		err = reader_report(replay.reader);
	reader_free(replay.reader);
	return err;
}

/* The first signal ends the output properly, with its totals. A later one kills. */
static void interrupt(int number)
{
	static u64 asked;
	u64 now = clock_ns(CLOCK_MONOTONIC);

	if (!interruption) {
		interruption = number;
		asked = now;
	} else if (now - asked >= SAME_REQUEST_WITHIN) {
		sigaction(number, &(struct sigaction){ .sa_handler = SIG_DFL }, NULL);
		raise(number);
	}
}

static void catch_signal(int number)
{
	struct sigaction action;

	sigaction(number, NULL, &action);
	if (action.sa_handler != SIG_IGN)
		sigaction(number, &(struct sigaction){ .sa_handler = interrupt }, NULL);
}

int replay_run(const struct options *options)
{
	const char *path = options->recording.input;
	bool is_stdin = !strcmp(path, "-");
	FILE *file;
	int err;

	/* The file may be anyone's, and reading it needs no capability. */
	privileges_renounce();
	file = is_stdin ? stdin : fopen(path, "re");
	if (!file) {
		if (!shortage_explains())
			fail("cannot read %s: %m; give -i a recording that you may read", path);
		return EXIT_TRACER_FAILED;
	}
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);
	catch_signal(SIGINT);
	catch_signal(SIGTERM);
	if (isatty(fileno(file)))
		err = fail("-i would read from a terminal; give it a file, or pipe a recording in");
	else
		err = replay_stream(options, file, is_stdin ? "standard input" : path);
	fclose(file);
	if (!err)
		shortage_warn();
	if (interruption)
		return 128 + interruption;
	return err ? EXIT_TRACER_FAILED : 0;
}
