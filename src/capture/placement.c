#include "capture/placement.h"

#include <sched.h>

/* To drain less costs no more than to move. */
#define WORTH_MOVING (64 * 1024)
/* By a margin, so that CPUs that are about as busy do not pass the thread to and fro. */
#define QUIETER_BY 4

bool placement_is_better(const u64 *sent, u32 cpus, int here, int there)
{
	return (u32)here < cpus && (u32)there < cpus && sent[here] >= WORTH_MOVING &&
	       sent[there] < sent[here] / QUIETER_BY;
}

void placement_move_to(int cpu)
{
	cpu_set_t allowed, only;

	if (sched_getaffinity(0, sizeof(allowed), &allowed) || !CPU_ISSET(cpu, &allowed))
		return;
	CPU_ZERO(&only);
	CPU_SET(cpu, &only);
	if (!sched_setaffinity(0, sizeof(only), &only))
		sched_setaffinity(0, sizeof(allowed), &allowed);
}
