#include "perfetto/writer.h"

#include <stdlib.h>
#include <strings.h>

#include "base/clock.h"
#include "base/memory.h"
#include "names.h"

#define SEQUENCE 1
#define GZIP_WINDOW (MAX_WBITS + 16)
#define GZIP_MEMORY_LEVEL 8
#define MEMBER_SIZE (1024 * 1024)
#define MEMBER_DELAY_MAX SECOND

static void *allocate(UNUSED void *context, unsigned int count, unsigned int size)
{
	return must_calloc(count, size);
}

static void define_name(struct writer *writer, enum interned_data kind, u32 id, struct view name)
{
	struct packet packet = packet_open(writer, 0, PACKET_INTERNED_DATA);
	size_t entry = proto_open(&writer->packets, kind);

	proto_number(&writer->packets, INTERNED_ID, id);
	proto_text(&writer->packets, INTERNED_TEXT, name);
	proto_close(&writer->packets, entry);
	packet_close(writer, packet);
}

/* Returns 0 for a name that has to be spelt out. */
HOT_INLINE u32 intern(struct writer *writer, struct dictionary *names, enum interned_data kind,
		      struct view name)
{
	bool is_new;
	u32 id = dictionary_id(names, name, &is_new);

	if (is_new)
		define_name(writer, kind, id, name);
	return id;
}

void writer_open(struct writer *writer, struct sink *sink)
{
	static const char *const categories[] = {
		"syscall", "signal", "exit",	"tracepoint", [CATEGORY_MARKER - 1] = "marker",
		"thread",  "lost",   "recorder"
	};
	const char *suffix = strrchr(sink->name, '.');
	size_t first = proto_open(&writer->packets, TRACE_PACKET);

	writer->sink = sink;
	writer->gzips = suffix && !strcasecmp(suffix, ".gz");
	writer->zlib.zalloc = allocate;
	if (writer->gzips)
		deflateInit2(&writer->zlib, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW,
			     GZIP_MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
	proto_number(&writer->packets, PACKET_SEQUENCE_ID, SEQUENCE);
	proto_number(&writer->packets, PACKET_SEQUENCE_FLAGS, SEQUENCE_CLEARS_STATE);
	proto_close(&writer->packets, first);
	for (size_t i = 0; i < ARRAY_SIZE(categories); i++)
		intern(writer, &writer->categories, INTERNED_CATEGORIES, text_view(categories[i]));
}

void writer_close(struct writer *writer)
{
	if (writer->gzips)
		deflateEnd(&writer->zlib);
	dictionary_free(&writer->categories);
	dictionary_free(&writer->event_names);
	dictionary_free(&writer->annotation_names);
	free(writer->packets.bytes);
	free(writer->body.bytes);
}

/* Perfetto refuses a gzip stream that is cut short, so each piece is a whole member of its own. */
static char *put_member(struct writer *writer, char *at)
{
	z_stream *zlib = &writer->zlib;

	deflateReset(zlib);
	zlib->next_in = writer->packets.bytes;
	zlib->avail_in = writer->packets.size;
	zlib->avail_out = deflateBound(zlib, zlib->avail_in);
	zlib->next_out = (u8 *)sink_reserve(writer->sink, at, zlib->avail_out);
	deflate(zlib, Z_FINISH);
	return (char *)zlib->next_out;
}

void writer_drain(struct writer *writer)
{
	struct sink *sink = writer->sink;
	struct proto *packets = &writer->packets;

	if (!packets->size)
		return;
	sink->cursor = writer->gzips ? put_member(writer, sink->cursor) :
				       mempcpy(sink_reserve(sink, sink->cursor, packets->size),
					       packets->bytes, packets->size);
	packets->size = 0;
	writer->written = clock_ns(CLOCK_MONOTONIC);
	sink_flush(sink);
}

void writer_flush(struct writer *writer)
{
	if (!writer->gzips || clock_ns(CLOCK_MONOTONIC) - writer->written >= MEMBER_DELAY_MAX)
		writer_drain(writer);
}

/* Perfetto takes the kernel's events to be on the boot clock, so ours goes by that name. */
void writer_start(struct writer *writer, const struct record_start *start)
{
	const u64 clocks[][2] = { { BUILTIN_BOOTTIME, 0 }, { BUILTIN_REALTIME, start->wall_time } };
	struct packet packet = packet_open(writer, 0, PACKET_CLOCK_SNAPSHOT);

	writer->now = writer->origin = start->head.time;
	for (size_t i = 0; i < ARRAY_SIZE(clocks); i++) {
		size_t clock = proto_open(&writer->packets, SNAPSHOT_CLOCKS);

		proto_number(&writer->packets, SNAPSHOT_CLOCK_ID, clocks[i][0]);
		proto_number(&writer->packets, SNAPSHOT_CLOCK_TIMESTAMP, clocks[i][1]);
		proto_close(&writer->packets, clock);
	}
	proto_number(&writer->packets, SNAPSHOT_PRIMARY, BUILTIN_BOOTTIME);
	packet_close(writer, packet);
}

struct packet packet_open(struct writer *writer, u64 time, enum trace_packet message)
{
	struct packet packet = { .start = proto_open(&writer->packets, TRACE_PACKET) };

	proto_number(&writer->packets, PACKET_TIMESTAMP, writer_timestamp(writer, time));
	if (message == PACKET_TRACK_EVENT)
		proto_number(&writer->packets, PACKET_SEQUENCE_FLAGS, SEQUENCE_NEEDS_STATE);
	packet.content = proto_open(&writer->packets, message);
	return packet;
}

/*
 * No packet ends in a program's text: the next begins with the byte of a newline, and Perfetto
 * takes a file with "TRACE:" and a newline for another format.
 */
void packet_close(struct writer *writer, struct packet packet)
{
	proto_close(&writer->packets, packet.content);
	proto_number(&writer->packets, PACKET_SEQUENCE_ID, SEQUENCE);
	proto_close(&writer->packets, packet.start);
	if (writer->packets.size >= (writer->gzips ? MEMBER_SIZE : SINK_FLUSH_SIZE))
		writer_drain(writer);
}

void writer_name_event(struct writer *writer, const char *category, struct view name)
{
	u32 id = intern(writer, &writer->event_names, INTERNED_EVENT_NAMES, name);

	if (category != writer->category)
		writer->category_id = intern(writer, &writer->categories, INTERNED_CATEGORIES,
					     text_view(category));
	writer->category = category;
	proto_number(&writer->body, EVENT_CATEGORY_IDS, writer->category_id);
	if (id)
		proto_number(&writer->body, EVENT_NAME_ID, id);
	else
		proto_text(&writer->body, EVENT_NAME, name);
}

void writer_name_annotation(struct writer *writer, const char *name)
{
	struct view text = text_view(name);
	u32 id = intern(writer, &writer->annotation_names, INTERNED_ANNOTATION_NAMES, text);

	if (id)
		proto_number(&writer->body, ANNOTATION_NAME_ID, id);
	else
		proto_text(&writer->body, ANNOTATION_NAME, text);
}

void writer_event(struct writer *writer, u64 time, u64 track, enum event_type type)
{
	struct packet packet = packet_open(writer, time, PACKET_TRACK_EVENT);

	proto_number(&writer->packets, EVENT_TYPE, type);
	proto_number(&writer->packets, EVENT_TRACK_UUID, track);
	proto_append(&writer->packets, (struct view){ writer->body.bytes, writer->body.size });
	writer->body.size = 0;
	packet_close(writer, packet);
}

void writer_describe_track(struct writer *writer, u64 time, u64 uuid, u64 parent, struct view name,
			   bool is_counter)
{
	struct packet packet = packet_open(writer, time, PACKET_TRACK_DESCRIPTOR);
	struct proto *proto = &writer->packets;

	proto_number(proto, TRACK_UUID, uuid);
	proto_text(proto, TRACK_NAME, name);
	if (parent)
		proto_number(proto, TRACK_PARENT_UUID, parent);
	if (is_counter)
		proto_close(proto, proto_open(proto, TRACK_COUNTER));
	packet_close(writer, packet);
}

void writer_describe_process(struct writer *writer, u64 time, u64 uuid, u32 pid, struct view name)
{
	struct packet packet = packet_open(writer, time, PACKET_TRACK_DESCRIPTOR);
	struct proto *proto = &writer->packets;
	size_t process;

	proto_number(proto, TRACK_UUID, uuid);
	process = proto_open(proto, TRACK_PROCESS);
	proto_number(proto, PROCESS_PID, pid);
	if (name.size)
		proto_text(proto, PROCESS_NAME, name);
	proto_close(proto, process);
	packet_close(writer, packet);
}

void writer_describe_thread(struct writer *writer, u64 time, u64 uuid, u32 pid, u32 tid,
			    struct view name)
{
	struct packet packet = packet_open(writer, time, PACKET_TRACK_DESCRIPTOR);
	struct proto *proto = &writer->packets;
	size_t thread;

	proto_number(proto, TRACK_UUID, uuid);
	thread = proto_open(proto, TRACK_THREAD);
	proto_number(proto, THREAD_PID, pid);
	proto_number(proto, THREAD_TID, tid);
	proto_text(proto, THREAD_NAME, name);
	proto_close(proto, thread);
	packet_close(writer, packet);
}
