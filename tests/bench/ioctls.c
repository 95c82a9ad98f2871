/* ioctls COUNT: makes that many cheap ioctl calls, each with a struct. */
#include <fcntl.h>
#include <stdlib.h>

#include "workloads/ioctl_struct.h"

int main(int argc, char **argv)
{
	struct gauge gauge = { .level = 7, .low = -1, .high = 100 };
	int fd = open("/dev/null", O_RDONLY);

	if (argc != 2 || fd < 0)
		return EXIT_FAILURE;
	for (long left = strtol(argv[1], NULL, 10); left > 0; left--)
		ioctl(fd, GAUGE_SET, &gauge);
	return EXIT_SUCCESS;
}
