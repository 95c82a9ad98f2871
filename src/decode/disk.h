/* The words for a block request. */
#ifndef AUGTRACE_DECODE_DISK_H
#define AUGTRACE_DECODE_DISK_H

#include "span_records.h"
#include "view.h"

const char *request_kind(const struct disk_request *request);

static inline struct view request_device(const struct disk_request *request)
{
	return text_view_within(request->device, sizeof(request->device));
}

/* A flush is not seen to reach the device, so all of its time counts as the device's. */
static inline u64 request_wait(const struct disk_request *request)
{
	return request->issued > request->queued ? request->issued - request->queued : 0;
}

static inline u64 request_service(const struct disk_request *request)
{
	u64 began = request->queued + request_wait(request);

	return request->completed > began ? request->completed - began : 0;
}

#endif
