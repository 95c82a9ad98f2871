/* Gives a replay's pipeline records built by hand, and catches what it writes. */
#ifndef AUGTRACE_TESTS_PRESENTED_H
#define AUGTRACE_TESTS_PRESENTED_H

#include <stdlib.h>

#include "base/clock.h"
#include "catalog.h"
#include "cli/options.h"
#include "records.h"
#include "decode/decode.h"
#include "session/pipeline.h"

#define ORIGIN (5 * SECOND)
#define WORDS(...) ((char *[]){ "augtrace", __VA_ARGS__, NULL })
#define BEGIN(...) begin(WORDS("-i", "recording", __VA_ARGS__))
#define REFUSED(part, ...) refused(part, WORDS(__VA_ARGS__))

static struct options options;
static struct sink sink;
static struct pipeline *pipeline;
static struct built_call built;
/* Of the next record. */
static struct record_task thread;
static u64 now;

static inline int parse(char **argv)
{
	int argc = 0;

	while (argv[argc])
		argc++;
	options_free(&options);
	return options_parse(&options, argc, argv);
}

static inline void refused(const char *part, char **argv)
{
	struct listener listener = listen_to(STDERR_FILENO);
	int err = parse(argv);

	assert_complaint(said(listener), part);
	assert_int_equal(err, -1);
}

#define GIVE(record) pipeline_take(pipeline, &(record).head)

static inline void begin(char **argv)
{
	struct record_start start = { { sizeof(start), RECORD_START, 0, ORIGIN },
				      .string_limit = 64,
				      .native_abi = ABI_X86_64 };

	assert_int_equal(parse(argv), 0);
	sink = (struct sink){ .fd = memfd_create("presented", 0) };
	sink.cursor = sink_grow(&sink, NULL, SINK_FLUSH_SIZE);
	pipeline = pipeline_new(&options, &sink);
	thread = (struct record_task){ 100, 100, "cat" };
	now = ORIGIN;
	GIVE(start);
}

/* Returns all that was written, which lasts until the next call. */
static inline const char *finish(void)
{
	static char *text;
	off_t size;

	pipeline_finish(pipeline);
	pipeline_free(pipeline);
	size = lseek(sink.fd, 0, SEEK_END);
	free(text);
	text = calloc(1, size + 1);
	assert_int_equal(pread(sink.fd, text, size, 0), size);
	close(sink.fd);
	free(sink.start);
	return text;
}

/* A call that begins now. Give it once it is whole. */
static inline struct record_call *call(const char *name, u64 duration, s64 ret, u64 first)
{
	built.call = (struct record_call){
		.head = { sizeof(built.call), RECORD_CALL, 0, now + duration },
		.task = thread,
		.entered = now,
		.args = { first },
		.ret = ret,
		.number = syscall_number(catalog_by_name(name), ABI_X86_64),
		.abi = ABI_X86_64,
	};
	now += duration;
	return &built.call;
}

/* Points an argument of the call being built at a string. */
static inline void add_string(int argument, const char *text)
{
	built.call.args[argument] = 0x10000ULL * (argument + 1);
	add_chunk(&built,
		  (struct chunk){ built.call.args[argument], strlen(text) + 1, CHUNK_MEMORY,
				  PHASE_ENTRY, 0 },
		  text);
}

/* Says that an fd of the call being built is open on /NAME. */
static inline void add_file(int fd, enum phase phase, const char *name)
{
	struct {
		struct fd_info info;
		char name[2048];
	} file = { .info.kind = FD_PATH };
	size_t size = stpcpy(file.name, name) + 1 - (char *)&file;

	add_chunk(&built, (struct chunk){ fd, size, CHUNK_FD, phase, 0 }, &file);
}

static inline void give_exit(u32 status)
{
	struct record_exit exit = { { sizeof(exit), RECORD_EXIT, EXIT_ENDS_PROCESS, now },
				    thread,
				    .status = status };

	GIVE(exit);
}

static inline size_t occurrences(const char *text, const char *part)
{
	const char *end = text + strlen(text);
	size_t count = 0, length = strlen(part);

	/* ASan's strstr() and memmem() look at the whole text each time. */
	for (; text + length <= end; text++)
		count += *text == *part && !memcmp(text, part, length);
	return count;
}

#endif
