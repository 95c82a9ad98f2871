/* Block requests: each by itself for reports and timelines, and those of a call. */
#include "decode/disk.h"

#include <inttypes.h>

#include "base/clock.h"
#include "decode/state.h"

#define LINES_MAX 8

enum { REQUEST_READ, REQUEST_WRITE, REQUEST_FLUSH, REQUEST_DISCARD, REQUEST_ZEROES = 9 };

const char *request_kind(const struct disk_request *request)
{
	switch (request->operation & ~DISK_FLUSHES) {
	case REQUEST_READ:
		return "read";
	case REQUEST_WRITE:
		if (request->operation & DISK_FLUSHES)
			return request->bytes ? "write+flush" : "flush";
		return "write";
	case REQUEST_FLUSH:
		return "flush";
	case REQUEST_DISCARD:
		return "discard";
	case REQUEST_ZEROES:
		return "write_zeroes";
	default:
		return "other";
	}
}

static void emit_request(struct decoder *decoder, const struct disk_request *request)
{
	emit_open(decoder, VALUE_STRUCT);
	emit_named_string(decoder, "device", request_device(request));
	emit_label(decoder, "op");
	emit_word(decoder, request_kind(request));
	emit_named_number(decoder, "bytes", VALUE_UNSIGNED, request->bytes);
	emit_named_number(decoder, "queued", VALUE_UNSIGNED, request_wait(request));
	emit_named_number(decoder, "dur", VALUE_UNSIGNED, request_service(request));
	if (request->flags & DISK_OF_JOURNAL)
		emit_named_number(decoder, "journal", VALUE_TRUE, 0);
	emit_close(decoder);
}

static bool are_alike(const struct disk_request *a, const struct disk_request *b)
{
	return !strncmp(a->device, b->device, sizeof(a->device)) &&
	       !strcmp(request_kind(a), request_kind(b)) &&
	       !((a->flags ^ b->flags) & DISK_OF_JOURNAL);
}

/* Text has one line for all requests that are like the first. */
static void sum_up(struct decoder *decoder, const struct disk_request *first,
		   const struct disk_request *end)
{
	u64 count = 0, bytes = 0, wait = 0, service = 0;

	for (const struct disk_request *request = first; request < end; request++) {
		if (!are_alike(request, first))
			continue;
		count++;
		bytes += request->bytes;
		wait = request_wait(request) > wait ? request_wait(request) : wait;
		service = request_service(request) > service ? request_service(request) : service;
	}
	add_formatted_note(
		decoder, "disk %.*s: %s%s%s%s, queued %s%.3f ms, at the device %s%.3f ms",
		(int)sizeof(first->device), first->device,
		first->flags & DISK_OF_JOURNAL ? "journal " : "", request_kind(first),
		bytes ? decoder_format(decoder, " %" PRIu64 " bytes", bytes) : "",
		count > 1 ? decoder_format(decoder, " in %" PRIu64 " requests", count) : "",
		count > 1 ? "up to " : "", (double)wait / MILLISECOND, count > 1 ? "up to " : "",
		(double)service / MILLISECOND);
}

void emit_disk_requests(struct decoder *decoder)
{
	struct view bytes = chunk_find(decoder, CHUNK_DISK, PHASE_EXIT, 0);
	const struct disk_request *list = (const void *)bytes.data, *end, *kinds[LINES_MAX];
	size_t count = 0;

	if (bytes.size < sizeof(*list))
		return;
	end = list + bytes.size / sizeof(*list);
	open_group(decoder, "disk", VALUE_ARRAY);
	for (const struct disk_request *request = list; request < end; request++) {
		size_t kind = 0;

		emit_request(decoder, request);
		while (kind < count && !are_alike(kinds[kind], request))
			kind++;
		if (kind == count && count < LINES_MAX)
			sum_up(decoder, kinds[count++] = request, end);
	}
	if (list->flags & DISK_LIST_CUT) {
		emit_mark(decoder, MARK_CUT);
		add_note(decoder, text_view("disk: ... (earlier requests are left out)"));
	}
	emit_close(decoder);
}

static bool decode_request(struct decoder *decoder, const struct record *record)
{
	const struct record_disk *disk = (const void *)record;

	decoder->event.task = &disk->task;
	add_fact(decoder, "request", decoder->values);
	emit_request(decoder, &disk->request);
	return true;
}

const struct event_kind disk_kind = { "disk", SHAPE_METADATA, sizeof(struct record_disk),
				      .decode = decode_request };
