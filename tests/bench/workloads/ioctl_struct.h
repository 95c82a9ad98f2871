/* What ../ioctls.c passes, and ioctl_struct.bpf.c attaches. */
#ifndef AUGTRACE_BENCH_IOCTL_STRUCT_H
#define AUGTRACE_BENCH_IOCTL_STRUCT_H

#include <sys/ioctl.h>

struct gauge {
	unsigned int channel;
	int level, low, high;
};

#define GAUGE_SET _IOW('g', 1, struct gauge)

#endif
