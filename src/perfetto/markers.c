/*
 * Markers get a track of their own below the thread's: each is written inside a call, so their
 * slices and those of the calls overlap without nesting. The pid in a marker is ignored, as it is
 * that of the program's own namespace.
 */
#include "perfetto/markers.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/message.h"
#include "base/table.h"
#include "decode/effects.h"
#include "value_list.h"
#include "perfetto/annotations.h"

#define MARKER_FILE "/trace_marker"
#define NUMBER_LENGTH_MAX 63
/* Keeps the uuids of counters, which are hashes, apart from those that are counted from 1. */
#define COUNTER_UUID_BIT (1ULL << 63)

struct marker {
	struct track *track;
	u64 time;
	struct view text;
	bool is_cut;
};

static bool is_marker_file(const struct value *fd)
{
	const size_t length = strlen(MARKER_FILE);
	const struct open_file *file = value_file(fd);

	return file && file->kind == FILE_PATH && file->name.size >= length &&
	       !memcmp(file->name.data + file->name.size - length, MARKER_FILE, length);
}

/* Takes the text up to the next bar, and leaves what follows that. */
static struct view take_field(struct view *text)
{
	const u8 *bar = text->size ? memchr(text->data, '|', text->size) : NULL;
	struct view field = { text->data, bar ? (size_t)(bar - text->data) : text->size };

	*text = view_slice(*text, field.size + !!bar, SIZE_MAX);
	return field;
}

static u64 track_of(struct markers *markers, const struct marker *marker)
{
	struct track *track = marker->track;

	if (!track->markers_uuid) {
		track->markers_uuid = ++markers->tracks->last_uuid;
		writer_describe_track(markers->writer, marker->time, track->markers_uuid,
				      track->uuid, text_view("markers"), false);
	}
	return track->markers_uuid;
}

static void write_named(struct markers *markers, const struct marker *marker, struct view name,
			enum event_type type)
{
	struct writer *writer = markers->writer;
	size_t start;

	proto_number(&writer->body, EVENT_CATEGORY_IDS, CATEGORY_MARKER);
	/* It is not interned: a program can make up so many names that they crowd out the rest. */
	start = proto_open(&writer->body, EVENT_NAME);
	proto_append_text(&writer->body, name);
	if (marker->is_cut)
		proto_append(&writer->body, text_view("..."));
	proto_close(&writer->body, start);
	if (marker->is_cut)
		annotate_true(writer, "cut");
	writer_event(writer, marker->time, track_of(markers, marker), type);
}

static void begin(struct markers *markers, const struct marker *marker, struct view name)
{
	bool fits = marker->track->open_markers < MARKER_DEPTH_MAX;

	write_named(markers, marker, name, fits ? TYPE_BEGIN : TYPE_INSTANT);
	marker->track->open_markers++;
	markers->open++;
}

static void end(struct markers *markers, struct track *track, u64 time, bool was_seen)
{
	markers->open--;
	if (track->open_markers-- > MARKER_DEPTH_MAX)
		return;
	if (!was_seen)
		annotate_true(markers->writer, "end_unseen");
	writer_event(markers->writer, time, track->markers_uuid, TYPE_END);
}

/* Adds it to the body, if it is a number. */
static bool put_counter_value(struct proto *body, struct view digits)
{
	char text[NUMBER_LENGTH_MAX + 1] = "", *rest;
	long long integer;
	double real;

	if (!digits.size || digits.size > NUMBER_LENGTH_MAX)
		return false;
	memcpy(text, digits.data, digits.size);
	errno = 0;
	integer = strtoll(text, &rest, 10);
	if (!errno && rest == text + digits.size) {
		proto_number(body, EVENT_COUNTER_VALUE, integer);
		return true;
	}
	real = strtod(text, &rest);
	if (rest != text + digits.size || !isfinite(real))
		return false;
	proto_double(body, EVENT_DOUBLE_COUNTER_VALUE, real);
	return true;
}

/* A counter belongs to the process. Returns false unless `fields` begin with a name and a value. */
static bool count(struct markers *markers, const struct marker *marker, struct view fields)
{
	struct view name = take_field(&fields);
	u64 process = marker->track->process_uuid;
	u64 uuid = hash_bytes(name, process) | COUNTER_UUID_BIT;
	bool is_new;

	if (marker->is_cut || !put_counter_value(&markers->writer->body, take_field(&fields)))
		return false;
	if (!dictionary_id(&markers->counters, KEY_OF(uuid), &is_new) || is_new)
		writer_describe_track(markers->writer, marker->time, uuid, process, name, true);
	writer_event(markers->writer, marker->time, uuid, TYPE_COUNTER);
	return true;
}

static bool is_number(struct view text)
{
	for (size_t i = 0; i < text.size; i++)
		if (text.data[i] < '0' || text.data[i] > '9')
			return false;
	return true;
}

/* Text of any other form is an instant, whole. */
static void write_marker(struct markers *markers, const struct marker *marker)
{
	struct view rest = marker->text, letter = take_field(&rest), pid = take_field(&rest);
	int kind = letter.size == 1 && is_number(pid) ? letter.data[0] : '\0';

	if (kind == 'E') {
		/* Its beginning may have come before the trace's. */
		if (marker->track->open_markers)
			end(markers, marker->track, marker->time, true);
	} else if (kind == 'B') {
		begin(markers, marker, rest);
	} else if (kind == 'I') {
		write_named(markers, marker, rest, TYPE_INSTANT);
	} else if (kind != 'C' || !count(markers, marker, rest)) {
		write_named(markers, marker, marker->text, TYPE_INSTANT);
	}
}

static void take_buffer(struct markers *markers, struct marker marker, const struct value *buffer)
{
	struct view *text = &marker.text;

	*text = buffer->text;
	marker.is_cut = buffer->marks & MARK_CUT;
	if (marker.is_cut) {
		markers->cut++;
		markers->longest_cut = MAX(markers->longest_cut, buffer->number);
	}
	while (!marker.is_cut && text->size && memchr("\r\n", text->data[text->size - 1], 3))
		text->size--;
	if (text->size || marker.is_cut)
		write_marker(markers, &marker);
}

/* Every call that writes buffers has its fd first, which is far quicker to check. */
bool writes_marker(const struct event *event)
{
	return event->values && is_marker_file(event->values + 1) &&
	       event->outcome != OUTCOME_RESTARTED &&
	       effect_find(event, EFFECT_WRITES).fd == event->values + 1;
}

/* The kernel makes a marker of each buffer of a writev. */
void markers_add(struct markers *markers, struct track *track, const struct event *event)
{
	struct marker marker = { .track = track, .time = event->began ?: event->record->time };
	const struct value *value = event->values;

	if (!writes_marker(event))
		return;
	for (const struct value *last = value_after(event->values); value < last; value++)
		if (value->kind == VALUE_BUFFER)
			take_buffer(markers, marker, value);
}

void markers_end_all(struct markers *markers, struct track *track)
{
	while (track->open_markers)
		end(markers, track, markers->writer->now, false);
}

void markers_warn_of_cuts(const struct markers *markers)
{
	if (markers->cut)
		warn_user(
			"the string limit cut %llu of the writes to trace_marker; trace with --string-limit %llu to keep them whole",
			(unsigned long long)markers->cut, (unsigned long long)markers->longest_cut);
}

void markers_free(struct markers *markers)
{
	dictionary_free(&markers->counters);
}
