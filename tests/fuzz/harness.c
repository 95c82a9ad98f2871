#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/memory.h"
#include "cli/options.h"
#include "modes.h"
#include "recording/reader.h"
#include "well_formed.h"

#define WORDS_MAX 32
#define EXCERPT 100

static struct options parsed[MODES];
static char *words[MODES][WORDS_MAX];
static int output_fd;
static char *messages;
static size_t messages_size;

void require(bool holds, const char *promise)
{
	if (holds)
		return;
	dprintf(STDERR_FILENO, "broken promise: %s\n", promise);
	abort();
}

static void parse_mode(size_t mode)
{
	char *rest =
		must_format("augtrace %s -i input -o /proc/self/fd/%d", modes[mode], output_fd);
	int count = 0;

	while (rest)
		words[mode][count++] = strsep(&rest, " ");
	require(!options_parse(&parsed[mode], count, words[mode]), "each mode is valid");
}

int LLVMFuzzerInitialize(UNUSED int *argc, UNUSED char ***argv)
{
	catalog_init();
	output_fd = memfd_create("output", 0);
	for (size_t mode = 0; mode < MODES; mode++)
		parse_mode(mode);
	/* libFuzzer and the sanitizers keep the real one. */
	stderr = must_exist(open_memstream(&messages, &messages_size));
	return 0;
}

const struct options *options_of_mode(u8 mode)
{
	return mode < MODES ? &parsed[mode] : NULL;
}

static void require_no_fault(struct view output, const u8 *fault, const char *promise)
{
	size_t offset = fault ? (size_t)(fault - output.data) : 0;
	struct view near = view_slice(output, offset > EXCERPT ? offset - EXCERPT : 0, 2 * EXCERPT);

	if (!fault)
		return;
	dprintf(STDERR_FILENO, "near byte %zu: ", offset);
	for (size_t i = 0; i < near.size; i++)
		dprintf(STDERR_FILENO, near.data[i] >= ' ' && near.data[i] <= '~' ? "%c" : "<%02x>",
			near.data[i]);
	dprintf(STDERR_FILENO, "\n");
	require(false, promise);
}

static bool is_sound_recording(u8 *bytes, size_t size)
{
	FILE *file = must_exist(fmemopen(bytes, size, "r"));
	struct reader *reader = reader_open(file, "output");
	bool is_sound;

	require(reader, "a recording can be opened");
	while (reader_advance(reader))
		while (reader_next(reader))
			;
	is_sound = !reader_report(reader);
	reader_free(reader);
	fclose(file);
	return is_sound;
}

void check_output(const struct options *options)
{
	size_t size = lseek(output_fd, 0, SEEK_END);
	u8 *bytes = must_calloc(1, size + 1);
	struct view output = { bytes, size };

	require(pread(output_fd, bytes, size, 0) == (ssize_t)size && !ftruncate(output_fd, 0),
		"the output can be read back");
	if (options->recording.records)
		require(!size || is_sound_recording(bytes, size), "a copy is a sound recording");
	else if (options->output.format == FORMAT_PERFETTO)
		require_no_fault(output, fault_in_perfetto(output), "a trace is made of packets");
	else if (options->output.format == FORMAT_JSON)
		require_no_fault(output, fault_in_json(output), "each line is a JSON object");
	else
		require_no_fault(output,
				 fault_in_text(output, options->output.color == COLOR_ALWAYS),
				 "text is lines of UTF-8 without controls");
	free(bytes);
}

size_t check_messages(void)
{
	size_t count = 0;
	struct view said;

	fflush(stderr);
	messages[messages_size] = '\0';
	said = (struct view){ (const u8 *)messages, messages_size };
	require_no_fault(said, fault_in_text(said, false), "messages are UTF-8 without controls");
	for (size_t i = 0; i < said.size; i++)
		count += said.data[i] == '\n';
	rewind(stderr);
	return count;
}
