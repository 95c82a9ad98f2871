#include "session/printer.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"
#include "beyond/sources.h"
#include "capture/hooks.h"
#include "causes/causes.h"
#include "causes/disk_waits.h"
#include "kernel_names/generic_families.h"
#include "kernel_names/kernel_names.h"
#include "kernel_names/type_finder.h"
#include "session/pipeline.h"
#include "stream/join.h"
#include "stream/merge.h"
#include "unwind/unwinder.h"

struct printer {
	pthread_t thread;
	int done_fd;
	struct queue *queue;
	struct merge *merge;
	struct join *join;
	/* NULL unless the options ask for stacks of that kind. */
	struct unwinder *unwinder;
	struct kernel_names *kernel_names;
	struct causes *causes;
	struct disk_waits *disk_waits;
	struct generic_families families;
	/* NULL for strace's text, which shows no such types. */
	struct type_finder *type_finder;
	struct pipeline *pipeline;
	/* The call that shows an io_uring at work, if the user has to be told that it is not seen.
	 */
	const struct syscall *ring_call;
};

/* Adds what only this machine knows, so that the record can be decoded on any. */
static const struct record *enrich(struct printer *printer, const struct record *record)
{
	if (record && printer->unwinder)
		record = unwinder_enrich(printer->unwinder, record);
	if (record && printer->kernel_names)
		record = kernel_names_enrich(printer->kernel_names, record);
	if (record && printer->disk_waits)
		record = disk_waits_enrich(printer->disk_waits, record);
	if (record && printer->causes)
		record = causes_enrich(printer->causes, record);
	if (record && record->flags & (CALL_RECORDS | CALL_ENTRY_UNSEEN))
		record = generic_families_enrich(&printer->families, record);
	return record;
}

static void describe_types(struct printer *printer, const struct record *record)
{
	const struct record *description;

	while ((description = type_finder_next(printer->type_finder, record)))
		pipeline_take(printer->pipeline, description);
}

static void warn_of_rings(struct printer *printer, const struct record_call *call)
{
	if (catalog_by_number(call->abi, call->number) != printer->ring_call)
		return;
	printer->ring_call = NULL;
	warn_user("%s", NO_RING_TRACEPOINTS);
}

/* Returns whether more is wanted. */
static bool print_merged(struct printer *printer, u64 watermark)
{
	struct record *merged;

	while ((merged = merge_next(printer->merge))) {
		const struct record *record = enrich(printer, join_record(printer->join, merged));

		if (printer->ring_call && merged->type == RECORD_CALL)
			warn_of_rings(printer, (const void *)merged);
		if (record && printer->type_finder)
			describe_types(printer, record);
		if (record && !pipeline_take(printer->pipeline, record))
			return false;
		while (printer->disk_waits && (record = disk_waits_next(printer->disk_waits)))
			pipeline_take(printer->pipeline, record);
	}
	for (const struct record *pending; (pending = join_next_pending(printer->join, watermark));)
		if (!pipeline_take(printer->pipeline, pending))
			return false;
	if (printer->causes)
		causes_forget(printer->causes);
	return pipeline_flush(printer->pipeline);
}

static void *print(void *argument)
{
	struct printer *printer = argument;
	struct delivery delivery;

	do {
		delivery = queue_take(printer->queue);
		merge_add(printer->merge, delivery);
	} while (print_merged(printer, delivery.watermark) && delivery.watermark != END_OF_TIME);
	pipeline_finish(printer->pipeline);
	eventfd_write(printer->done_fd, 1);
	return NULL;
}

static void printer_free(struct printer *printer)
{
	merge_free(printer->merge);
	join_free(printer->join);
	unwinder_free(printer->unwinder);
	kernel_names_free(printer->kernel_names);
	disk_waits_free(printer->disk_waits);
	causes_free(printer->causes);
	free(printer->families.assembly.bytes);
	type_finder_free(printer->type_finder);
	pipeline_free(printer->pipeline);
	if (printer->done_fd >= 0)
		close(printer->done_fd);
	free(printer);
}

struct printer *printer_start(const struct options *options, const struct capture *capture,
			      struct sink *sink)
{
	bool explains = options->depth.why || options->snapshot;
	struct causes *causes = explains ? causes_new(capture_object(capture)) : NULL;
	struct queue *queue = capture_queue(capture);
	struct printer *printer;

	if (explains && !causes)
		return NULL;
	printer = must_calloc(1, sizeof(*printer));
	*printer = (struct printer){
		.done_fd = eventfd(0, EFD_CLOEXEC),
		.queue = queue,
		.merge = merge_new(queue),
		.join = join_new(),
		.unwinder = options->depth.call_graph || options->depth.faults ?
				    unwinder_new(&options->depth) :
				    NULL,
		.kernel_names =
			explains || options->depth.graph.is_wanted ? kernel_names_new() : NULL,
		.causes = causes,
		.disk_waits = disk_source.is_wanted(options) ? disk_waits_new() : NULL,
		.type_finder = options->output.format == FORMAT_STRACE ? NULL : type_finder_new(),
		.ring_call = capture_misses_operations(capture) ?
				     catalog_by_name("io_uring_enter") :
				     NULL,
		.pipeline = pipeline_new(options, sink),
	};
	if (printer->done_fd >= 0 && !pthread_create(&printer->thread, NULL, print, printer))
		return printer;
	fail("cannot start the thread that prints; raise ulimit -u, -n or -v");
	printer_free(printer);
	return NULL;
}

int printer_fd(const struct printer *printer)
{
	return printer->done_fd;
}

void printer_finish(struct printer *printer)
{
	pthread_join(printer->thread, NULL);
	printer_free(printer);
}
