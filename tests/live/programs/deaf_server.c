/*
 * deaf_server FILE FOLDER COMMAND...: mounts a FUSE file system on the folder, with a copy of the
 * file under every name, and runs the command. Only the first process to ask gets any answers. The
 * other requests are read and left, so that not even SIGKILL ends their wait.
 */
#include <fcntl.h>
#include <linux/fuse.h>
#include <signal.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/uio.h>

#include "expect.h"

#define FILE_NODE 2

static int device, file;
static uint64_t request[FUSE_MIN_READ_BUFFER];
static char data[1 << 20];

static void answer(int error, void *body, size_t size)
{
	struct fuse_out_header header = { sizeof(header) + size, -error,
					  ((struct fuse_in_header *)request)->unique };

	(void)!writev(device, (struct iovec[]){ { &header, sizeof(header) }, { body, size } }, 2);
}

#define ANSWER(type, ...) answer(0, &(struct type){ __VA_ARGS__ }, sizeof(struct type))

static struct fuse_attr attributes(uint64_t node)
{
	return (struct fuse_attr){ .ino = node,
				   .size = lseek(file, 0, SEEK_END),
				   .mode = (node == FILE_NODE ? S_IFREG : S_IFDIR) | 0755,
				   .nlink = 1 };
}

static void serve(void)
{
	const struct fuse_in_header *header = (void *)request;
	const struct fuse_read_in *range = (void *)(header + 1);
	unsigned int client = 0;

	while (read(device, request, sizeof(request)) > 0) {
		if (header->opcode == FUSE_LOOKUP && !client)
			client = header->pid;
		if (header->opcode == FUSE_INIT)
			ANSWER(fuse_init_out, .major = FUSE_KERNEL_VERSION, .minor = 28);
		else if (header->pid != client)
			continue;
		else if (header->opcode == FUSE_LOOKUP)
			ANSWER(fuse_entry_out, .nodeid = FILE_NODE, .attr = attributes(FILE_NODE));
		else if (header->opcode == FUSE_GETATTR)
			ANSWER(fuse_attr_out, .attr = attributes(header->nodeid));
		else if (header->opcode == FUSE_OPEN)
			ANSWER(fuse_open_out, 0);
		else if (header->opcode == FUSE_READ)
			answer(0, data, pread(file, data, range->size, (off_t)range->offset));
		else
			answer(ENOSYS, NULL, 0);
	}
}

int main(int argc, char **argv)
{
	char options[64];

	REQUIRE(argc > 3 && (file = open(argv[1], O_RDONLY | O_CLOEXEC)) >= 0);
	device = open("/dev/fuse", O_RDWR | O_CLOEXEC);
	snprintf(options, sizeof(options), "fd=%d,rootmode=40000,user_id=0,group_id=0", device);
	if (mount("deaf", argv[2], "fuse", 0, options))
		return 77;
	if (fork())
		REQUIRE(!execvp(argv[3], argv + 3));
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	serve();
	return 0;
}
