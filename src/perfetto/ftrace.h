/* Events in the form of the kernel's own, from which Perfetto builds its tracks of CPUs. */
#ifndef AUGTRACE_PERFETTO_FTRACE_H
#define AUGTRACE_PERFETTO_FTRACE_H

#include "perfetto/writer.h"

/* Perfetto takes no events of higher ones. */
#define FTRACE_CPUS_MAX 1024

struct ftrace {
	struct packet packet;
	size_t event, payload;
};

/* `tid` is the task on that CPU. The payload's fields then go to writer->packets. */
static inline struct ftrace ftrace_open(struct writer *writer, u64 time, u32 cpu, u32 tid,
					enum ftrace_event payload)
{
	struct ftrace ftrace = { .packet = packet_open(writer, time, PACKET_FTRACE_EVENTS) };

	proto_number(&writer->packets, BUNDLE_CPU, cpu);
	ftrace.event = proto_open(&writer->packets, BUNDLE_EVENT);
	proto_number(&writer->packets, FTRACE_TIMESTAMP, writer_timestamp(writer, time));
	proto_number(&writer->packets, FTRACE_TID, tid);
	ftrace.payload = proto_open(&writer->packets, payload);
	return ftrace;
}

static inline void ftrace_close(struct writer *writer, struct ftrace ftrace)
{
	proto_close(&writer->packets, ftrace.payload);
	proto_close(&writer->packets, ftrace.event);
	packet_close(writer, ftrace.packet);
}

#endif
