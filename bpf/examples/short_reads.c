/* Only the reads that gave less than was asked, with a count of the full ones before. */
#include <augtrace/augmenter.h>

/* For each thread. */
AUGMENT_MAP(full_reads, unsigned int, unsigned long long, 32768);

AUGMENT_EXIT(read, int fd, void *buf, unsigned long count)
{
	unsigned int thread = call->tid;
	unsigned long long *known = AUGMENT_MAP_GET(full_reads, &thread);
	unsigned long long full = known ? *known : 0;

	if (call->ret >= 0 && (unsigned long)call->ret == count) {
		full++;
		AUGMENT_MAP_SET(full_reads, &thread, &full);
		return AUGMENT_DROP;
	}
	AUGMENT_VALUE(full_before, full);
	AUGMENT_MAP_DELETE(full_reads, &thread);
	return AUGMENT_KEEP;
}
