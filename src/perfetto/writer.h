/* The file as a sequence of packets: their framing, the names that they share, and gzip. */
#ifndef AUGTRACE_PERFETTO_WRITER_H
#define AUGTRACE_PERFETTO_WRITER_H

#include <stdint.h>
#include <zlib.h>

#include "output/sink.h"
#include "perfetto/dictionary.h"
#include "perfetto/fields.h"
#include "record.h"

/* A category's id is its place in the file's list of them, from 1 on. */
#define CATEGORY_MARKER 5

struct writer {
	struct sink *sink;
	/* Whole packets that the sink has yet to get. */
	struct proto packets;
	/*
	 * The name and annotations of the next track event. They are built apart, since the packet
	 * that defines a new name has to come first.
	 */
	struct proto body;
	struct dictionary categories, event_names, annotation_names;
	/* That of the last event, which most events share. */
	const char *category;
	u32 category_id;
	/* The start of the trace, and the latest event, on the records' clock. */
	u64 origin, now;
	bool gzips;
	z_stream zlib;
	/* When the sink last got something, on CLOCK_MONOTONIC. */
	u64 written;
};

void writer_open(struct writer *writer, struct sink *sink);
void writer_close(struct writer *writer);

/* Call these between packets only. The first may wait for enough to compress well. */
void writer_flush(struct writer *writer);
void writer_drain(struct writer *writer);

void writer_start(struct writer *writer, const struct record_start *start);

static inline u64 writer_timestamp(const struct writer *writer, u64 time)
{
	u64 elapsed = time > writer->origin ? time - writer->origin : 0;

	/* Perfetto's times are signed, and those of a damaged recording may be anything. */
	return elapsed > INT64_MAX / 2 ? INT64_MAX / 2 : elapsed;
}

struct packet {
	size_t start, content;
};

/* The fields of its one message then go to writer->packets. */
struct packet packet_open(struct writer *writer, u64 time, enum trace_packet message);
void packet_close(struct writer *writer, struct packet packet);

/* These add to the body. */
void writer_name_event(struct writer *writer, const char *category, struct view name);
void writer_name_annotation(struct writer *writer, const char *name);

/* Writes a track event, and empties the body. */
void writer_event(struct writer *writer, u64 time, u64 track, enum event_type type);

void writer_describe_process(struct writer *writer, u64 time, u64 uuid, u32 pid, struct view name);
void writer_describe_thread(struct writer *writer, u64 time, u64 uuid, u32 pid, u32 tid,
			    struct view name);

/* A plain track. Its parent is 0 for none. */
void writer_describe_track(struct writer *writer, u64 time, u64 uuid, u64 parent, struct view name,
			   bool is_counter);

#endif
