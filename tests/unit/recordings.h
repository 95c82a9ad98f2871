/* Takes records through the pipeline, and recordings through a replay, in the current folder. */
#ifndef AUGTRACE_TESTS_RECORDINGS_H
#define AUGTRACE_TESTS_RECORDINGS_H

#include "records.h"
#include "scratch.h"

#include "base/clock.h"
#include "base/memory.h"
#include "cli/options.h"
#include "session/pipeline.h"
#include "session/replay.h"

#define ORIGIN (1000 * SECOND)
#define OPTIONS(...) ((char *[]){ "augtrace", "-o", "out", __VA_ARGS__, NULL })
#define RECORD(...) ((char *[]){ "augtrace", "record", "-o", "out", __VA_ARGS__, NULL })

/* A NUL follows them. */
struct bytes {
	char *data;
	size_t size;
};

static inline void append(struct bytes *bytes, const void *more, size_t size)
{
	bytes->data = must_reallocarray(bytes->data, bytes->size + size + 1, 1);
	*(char *)mempcpy(bytes->data + bytes->size, more, size) = '\0';
	bytes->size += size;
}

static inline void add_record(struct bytes *records, const void *record)
{
	append(records, record, ((const struct record *)record)->size);
}

static inline struct bytes new_trace(void)
{
	struct record_start start = { .head = { sizeof(start), RECORD_START, 0, ORIGIN },
				      .string_limit = STRING_LIMIT_DEFAULT,
				      .native_abi = ABI_X86_64 };
	struct bytes records = { 0 };

	add_record(&records, &start);
	return records;
}

/* It begins `number` milliseconds into the trace, and takes a microsecond. */
static inline struct record_call numbered_call(const char *name, u64 number, s64 ret)
{
	u64 entered = ORIGIN + number * MILLISECOND;

	return (struct record_call){
		.head = { sizeof(struct record_call), RECORD_CALL, 0, entered + MICROSECOND },
		.task = { 7, 7, "test" },
		.entered = entered,
		.args = { number },
		.ret = ret,
		.number = syscall_number(catalog_by_name(name), ABI_X86_64),
		.abi = ABI_X86_64,
	};
}

static inline void add_closes(struct bytes *records, u64 first, u64 last, s64 ret)
{
	for (u64 number = first; number <= last; number++) {
		struct record_call call = numbered_call("close", number, ret);

		add_record(records, &call);
	}
}

static inline struct bytes read_bytes(const char *path)
{
	struct bytes bytes = { 0 };
	int fd = open(path, O_RDONLY);
	char piece[65536];
	ssize_t size;

	assert_true(fd >= 0);
	do {
		size = read(fd, piece, sizeof(piece));
		assert_true(size >= 0);
		append(&bytes, piece, size);
	} while (size);
	close(fd);
	return bytes;
}

static inline void parse_words(struct options *options, char **words)
{
	int count = 0;

	while (words[count])
		count++;
	assert_int_equal(options_parse(options, count, words), 0);
}

/* As a live trace does. The caller frees the output. */
static inline struct bytes present(struct bytes records, char **words)
{
	struct pipeline *pipeline;
	struct options options;
	struct sink sink;

	parse_words(&options, words);
	assert_int_equal(pipeline_open_sink(&options, &sink), 0);
	pipeline = pipeline_new(&options, &sink);
	for (size_t at = 0; at < records.size; at += ((struct record *)(records.data + at))->size)
		if (!pipeline_take(pipeline, (struct record *)(records.data + at)))
			break;
	pipeline_finish(pipeline);
	pipeline_free(pipeline);
	assert_int_equal(sink_close(&sink), 0);
	options_free(&options);
	return read_bytes("out");
}

/* It lasts until the next replay. */
struct replayed {
	int err;
	struct bytes output;
	const char *message;
};

static inline struct replayed replay(struct bytes recording, char **words)
{
	static struct replayed last;
	FILE *file = fmemopen(recording.data, recording.size, "r");
	struct listener listener;
	struct options options;

	parse_words(&options, words);
	write_text("out", "", 0600);
	listener = listen_to(STDERR_FILENO);
	last.err = replay_stream(&options, file, "in");
	last.message = said(listener);
	fclose(file);
	options_free(&options);
	free(last.output.data);
	last.output = read_bytes("out");
	return last;
}

#endif
