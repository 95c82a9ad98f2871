#include "totals/transfers.h"

#include <stdlib.h>
#include <string.h>

#include "names.h"

/* clang-format off */
#define READS { 0, -1 }
#define WRITES { -1, 0 }
/* clang-format on */

/* In the order of their names. */
static const struct transfer transfers[] = {
	{ "copy_file_range", { 0, 2 }, false },
	{ "pread64", READS, false },
	{ "preadv", READS, false },
	{ "preadv2", READS, false },
	{ "pwrite64", WRITES, false },
	{ "pwritev", WRITES, false },
	{ "pwritev2", WRITES, false },
	{ "read", READS, false },
	{ "readv", READS, false },
	{ "recv", READS, false },
	{ "recvfrom", READS, false },
	{ "recvmmsg", READS, true },
	{ "recvmmsg_time64", READS, true },
	{ "recvmsg", READS, false },
	{ "send", WRITES, false },
	{ "sendfile", { 1, 0 }, false },
	{ "sendfile64", { 1, 0 }, false },
	{ "sendmmsg", WRITES, true },
	{ "sendmsg", WRITES, false },
	{ "sendto", WRITES, false },
	{ "splice", { 0, 2 }, false },
	{ "write", WRITES, false },
	{ "writev", WRITES, false },
};

static int compare_name(const void *name, const void *transfer)
{
	return strcmp(name, ((const struct transfer *)transfer)->name);
}

const struct transfer *transfer_of(const struct syscall *syscall)
{
	return bsearch(syscall->name, transfers, ARRAY_SIZE(transfers), sizeof(*transfers),
		       compare_name);
}
