/*
 * make_seeds FOLDER RECORDING...: cuts recordings into small inputs, in FOLDER's subfolders
 * records, types and recording. Short inputs run fast, and a change to one is likely to matter.
 */
#include <err.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/memory.h"
#include "describe/described.h"
#include "modes.h"
#include "record_stream.h"
#include "recording/packing.h"
#include "recording/reader.h"
#include "recording/writer.h"
#include "recording_input.h"

#define WINDOW 12
#define SEED_MAX (32 * 1024)

struct list {
	const struct record **records;
	size_t count;
};

static const char *folder;
static unsigned int serial;

static void add(struct list *list, const struct record *record)
{
	list->records = must_reallocarray(list->records, list->count + 1, sizeof(void *));
	list->records[list->count++] = record;
}

static void write_seed(const char *target, struct view head, struct view body)
{
	char *path = must_format("%s/%s/%06u", folder, target, serial++);
	FILE *file = body.size <= SEED_MAX ? fopen(path, "w") : NULL;

	if (body.size <= SEED_MAX && (!file || !fwrite(head.data, head.size, 1, file) ||
				      !fwrite(body.data, body.size, 1, file) || fclose(file)))
		err(1, "cannot write %s", path);
	free(path);
}

static void write_stream(const char *target, u8 mode, const struct list *list)
{
	u8 head[STREAM_HEAD_SIZE] = { mode }, *body = NULL;
	size_t size = 0;

	for (size_t i = 0; i < list->count; size += list->records[i++]->size) {
		body = must_reallocarray(body, size + list->records[i]->size, 1);
		memcpy(body + size, list->records[i], list->records[i]->size);
	}
	write_seed(target, (struct view){ head, sizeof(head) }, (struct view){ body, size });
	free(body);
}

static void write_packed(u8 mode, const struct list *list)
{
	static struct history history;
	u8 head[RECORDING_HEAD_SIZE] = { mode, LAYER_PACKED }, *body = NULL;
	size_t size = 0;

	history_clear(&history);
	for (size_t i = 0; i < list->count; i++) {
		body = must_reallocarray(body, size + PACKED_SIZE_MAX(list->records[i]->size), 1);
		size = pack_record(&history, list->records[i], body + size) - body;
	}
	write_seed("recording", (struct view){ head, sizeof(head) }, (struct view){ body, size });
	free(body);
}

static void write_file(u8 mode, enum layer layer, const struct list *list)
{
	static u8 body[SEED_MAX + 1];
	u8 head[RECORDING_HEAD_SIZE] = { mode, layer };
	struct sink sink = { .fd = memfd_create("seed", 0), .name = "memory" };
	void *writer;

	sink.cursor = sink_grow(&sink, NULL, SINK_FLUSH_SIZE);
	writer = recording_output.open(NULL, &sink);
	for (size_t i = 0; i < list->count; i++)
		recording_output.record(writer, list->records[i]);
	recording_output.end(writer);
	recording_output.close(writer);
	write_seed("recording", (struct view){ head, sizeof(head) },
		   (struct view){ body, pread(sink.fd, body, sizeof(body), 0) });
	sink_close(&sink);
}

static bool has_attachments(const struct record *record)
{
	for (size_t at = sizeof(struct record_call); at + sizeof(struct chunk) <= record->size;) {
		const struct chunk *chunk = (const void *)((const u8 *)record + at);

		if (chunk->kind == CHUNK_AUGMENTED)
			return true;
		at += sizeof(*chunk) + RECORD_ALIGN(chunk->size);
	}
	return false;
}

static bool is_format_of(const struct record_description *description,
			 const struct record_tracepoint *tracepoint)
{
	char *line = must_format("\nID: %u\n", *(const u16 *)(tracepoint + 1));
	bool is_found = memmem(description + 1, description->size, line, strlen(line));

	free(line);
	return is_found;
}

static bool describes(const struct record_description *description, s32 number)
{
	struct described *described =
		described_parse((struct view){ (const u8 *)(description + 1), description->size });
	bool has_row = described_row(described, number);

	described_free(described);
	return has_row;
}

static bool needs(const struct record *record, const struct record *description)
{
	const struct record_call *call = (const void *)record;

	if (description->type == RECORD_FORMAT)
		return record->type == RECORD_TRACEPOINT &&
		       is_format_of((const void *)description, (const void *)record);
	if (record->type != RECORD_CALL)
		return false;
	if (description->type == RECORD_AUGMENTER)
		return has_attachments(record);
	return description->type == RECORD_SYSCALLS &&
	       describes((const void *)description, call->number);
}

/* `essentials` ends with the start. */
static void seed_record(const struct list *essentials, const struct record *record)
{
	struct list seed = { 0 };
	bool has_types;

	for (size_t i = 0; i + 1 < essentials->count; i++)
		if (needs(record, essentials->records[i]))
			add(&seed, essentials->records[i]);
	has_types = seed.count;
	add(&seed, essentials->records[essentials->count - 1]);
	add(&seed, record);
	write_stream(has_types ? "types" : "records", serial % PLAIN_MODES, &seed);
	free(seed.records);
}

static void seed_window(const struct list *window)
{
	static unsigned int windows;
	u8 mode = windows++ % MODES;

	write_stream("records", mode, window);
	if (windows % LAYERS == LAYER_PACKED)
		write_packed(mode, window);
	else
		write_file(mode, windows % LAYERS, window);
}

static void seed_recording(const char *path)
{
	FILE *file = fopen(path, "r");
	struct reader *reader = file ? reader_open(file, path) : NULL;
	struct list essentials = { 0 }, window = { 0 };
	const struct record *record;

	if (!reader)
		errx(1, "cannot read the recording %s", path);
	while (reader_advance(reader)) {
		while ((record = reader_next(reader))) {
			record = memcpy(must_calloc(1, record->size), record, record->size);
			if (!essentials.count || record_is_essential(record)) {
				add(&essentials, record);
				continue;
			}
			seed_record(&essentials, record);
			if (!window.count)
				add(&window, essentials.records[essentials.count - 1]);
			add(&window, record);
			if (window.count > WINDOW) {
				seed_window(&window);
				window.count = 0;
			}
		}
	}
	if (window.count)
		seed_window(&window);
	free(essentials.records);
	free(window.records);
	reader_free(reader);
	fclose(file);
}

int main(int argc, char **argv)
{
	if (argc < 3)
		errx(2, "usage: make_seeds FOLDER RECORDING...");
	folder = argv[1];
	for (int i = 2; i < argc; i++)
		seed_recording(argv[i]);
	return 0;
}
