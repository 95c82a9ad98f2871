#include "diff/side.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"
#include "filter/filter.h"
#include "recording/reader.h"

int side_open(struct side *side, int index, const struct options *options)
{
	const char *name = options->compared[index];
	/* A FIFO is to be refused, not waited for. */
	int fd = strcmp(name, "-") ? open(name, O_RDONLY | O_NONBLOCK | O_CLOEXEC) :
				     dup(STDIN_FILENO);
	struct stat input, output;

	*side = (struct side){ .index = index, .name = name, .options = options };
	if (fd < 0)
		return fail("cannot read %s: %m; give --diff two recordings that you may read",
			    name);
	side->file = must_exist(fdopen(fd, "r"));
	if (fstat(fd, &input) || !S_ISREG(input.st_mode))
		return fail(
			"%s is no regular file, and --diff reads it several times; save the recording first",
			name);
	if (!stat(options->output.path, &output) && output.st_dev == input.st_dev &&
	    output.st_ino == input.st_ino)
		return fail("the output is %s, which is also an input; name another file with -o",
			    name);
	return 0;
}

void side_close(struct side *side)
{
	if (side->file)
		fclose(side->file);
}

static void note_gaps(struct side *side, const struct record *record)
{
	if (record->type == RECORD_START) {
		side->is_partial = record->flags & START_PARTIAL;
	} else if (record->type == RECORD_LOST) {
		side->has_losses = true;
		side->lost += ((const struct record_lost *)record)->calls;
	}
}

static void visit_events(struct side *side, struct reader *reader, struct decoder *decoder,
			 enum reading reading, side_visitor *visit, void *context)
{
	struct filter *filter = filter_new(side->options);
	const struct record *record;
	bool wants_more = true;

	side->serial = 0;
	while (wants_more && reader_advance(reader)) {
		while (wants_more && (record = reader_next(reader))) {
			const struct event *event = decode_record(decoder, record);

			if (!event)
				continue;
			if (reading == READING_FIRST)
				note_gaps(side, record);
			side->serial++;
			side->passes = filter_judge(filter, &event) == VERDICT_PASSED;
			wants_more = visit(context, side, event);
		}
	}
	filter_free(filter);
}

int side_read(struct side *side, enum reading reading, side_visitor *visit, void *context)
{
	static const struct output_options with_environment = { .shows_environment = true };
	struct decoder *decoder;
	struct reader *reader;

	rewind(side->file);
	reader = reader_open(side->file, side->name);
	if (!reader)
		return -1;
	decoder = decoder_new();
	if (reading != READING_TO_SHOW)
		decoder_set_extras(decoder, &with_environment);
	else if (side->options->output.format == FORMAT_JSON)
		decoder_set_syntax(decoder, SYNTAX_JSON);
	visit_events(side, reader, decoder, reading, visit, context);
	if (reading == READING_FIRST)
		side->is_damaged = reader_report(reader);
	decoder_free(decoder);
	reader_free(reader);
	return 0;
}
