/* --report disk: block requests by device and kind, with the times that they took at the device. */
#include <inttypes.h>
#include <stdlib.h>

#include "decode/disk.h"
#include "histogram.h"
#include "totals/counts.h"

#define KIND_SIZE 16

/* It is the key of its table. */
struct request_class {
	char device[sizeof(((struct disk_request *)0)->device)];
	char kind[KIND_SIZE];
};

struct request_totals {
	struct counts counts;
	u64 bytes, queued;
};

struct disk_totals {
	struct report report;
	struct table classes;
};

static const struct column columns[] = {
	{ "device", "device", -10, cell_bare },	  { "op", "op", -12, NULL },
	{ "requests", "requests", 9, NULL },	  { "bytes", "bytes", 12, NULL },
	{ "queued", "queued", 7, cell_duration }, { "total", "device", 7, cell_duration },
	{ "p50", "p50", 6, cell_duration },	  { "p99", "p99", 6, cell_duration },
	{ "max", "max", 6, cell_duration },	  { 0 },
};

static void open_disk(struct report *report)
{
	struct table *classes = &((struct disk_totals *)report)->classes;

	*classes = counts_table(report);
	classes->value_size = sizeof(struct request_totals);
}

static void close_disk(struct report *report)
{
	table_clear(&((struct disk_totals *)report)->classes);
}

static void take(struct report *report, const struct event *event)
{
	const struct disk_request *request = &((const struct record_disk *)event->record)->request;
	struct request_class class = { 0 };
	struct request_totals *totals;
	u64 time;

	if (event->record->type != RECORD_DISK)
		return;
	memcpy(class.device, request->device, request_device(request).size);
	memcpy(class.kind, request_kind(request), strlen(request_kind(request)));
	if (!(totals = report_get(report, &((struct disk_totals *)report)->classes, KEY_OF(class))))
		return;
	time = request_service(request);
	counts_add_to(report, &totals->counts,
		      &(struct sample){ .calls = 1,
					.total = time,
					.min = time,
					.max = time,
					.bucket = bucket_of(time),
					.is_timed = true });
	totals->bytes += request->bytes;
	totals->queued += request_wait(request);
}

static const struct request_class *class_of(const struct counts *counts)
{
	return (const void *)table_key(counts).data;
}

static void label(struct page *page, const struct counts *counts)
{
	const struct request_class *class = class_of(counts);

	row_string(page, "device", text_view_within(class->device, sizeof(class->device)), 0);
	row_word(page, "op", class->kind);
}

/* The name of a device may be anything in a damaged recording, and a title is not escaped. */
static int plain_length(const struct request_class *class)
{
	size_t length = 0;

	while (length < sizeof(class->device) && class->device[length] >= ' ' &&
	       class->device[length] <= '~')
		length++;
	return (int)length;
}

static void write_disk(struct report *report, struct page *page)
{
	void **rows = table_sorted(&((struct disk_totals *)report)->classes, NULL);

	page_table(page, *rows ? columns : NULL, "Block requests%s", *rows ? "" : ": none");
	for (void **row = rows; *row; row++) {
		const struct request_totals *totals = *row;

		row_begin(page);
		label(page, &totals->counts);
		row_number(page, "requests", totals->counts.calls);
		row_number(page, "bytes", totals->bytes);
		row_number(page, "queued", totals->queued);
		row_number(page, "total", totals->counts.total);
		row_number(page, "p50", counts_percentile(*row, 50));
		row_number(page, "p99", counts_percentile(*row, 99));
		row_number(page, "max", totals->counts.max);
		row_end(page);
	}
	for (void **row = rows; *row; row++) {
		const struct request_class *class = class_of(*row);

		page_table(page, histogram_columns, "Times at the device: %.*s %s",
			   plain_length(class), class->device, class->kind);
		write_histogram(page, *row, label);
	}
	free(rows);
	close_disk(report);
}

const struct report_type disk_report = {
	.size = sizeof(struct disk_totals),
	.open = open_disk,
	.take = take,
	.write = write_disk,
	.close = close_disk,
};
