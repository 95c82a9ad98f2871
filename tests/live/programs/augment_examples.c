/* To be traced with all of bpf/examples/ at once. */
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/mman.h>

#include "../../../bpf/examples/widget.h"
#include "expect.h"

#define BAD_FD " = -1 EBADF (Bad file descriptor)"

/* Nothing has touched this copy, so a BPF program's read of it faults until the kernel has. */
static const char *not_yet_in_memory(const char *text)
{
	int fd = memfd_create("cold", 0);
	char *copy;

	REQUIRE(write(fd, text, strlen(text) + 1) > 0);
	copy = mmap(NULL, strlen(text) + 1, PROT_READ, MAP_PRIVATE, fd, 0);
	REQUIRE(copy != MAP_FAILED);
	return copy;
}

static void opens(void)
{
	CALL(openat, AT_FDCWD, "/etc/no such file", O_RDONLY);
	CALL(openat, AT_FDCWD, "/etcetera", O_RDONLY);
	CALL(openat, AT_FDCWD, 8, O_RDONLY);
	expect("openat(dfd: CWD, filename: \"/etc/no such file\", flags: RDONLY) = -1 ENOENT <*>");
	CALL(openat, AT_FDCWD, not_yet_in_memory("/etc/cold"), O_RDONLY);
	CALL(openat, AT_FDCWD, not_yet_in_memory("/elsewhere/cold"), O_RDONLY);
	expect("openat(dfd: CWD, filename: \"/etc/cold\", flags: RDONLY) = -1 ENOENT <*>");
}

static void connects(void)
{
	struct sockaddr_in four = { AF_INET, htons(80), { htonl(INADDR_LOOPBACK) }, { 0 } };
	struct sockaddr_in6 six = { .sin6_family = AF_INET6, .sin6_port = htons(443) };

	CALL(connect, -1, &four, sizeof(four));
	expect("connect(fd: -1, uservaddr: { family: INET, port: 80, "
	       "host: { a: 127, b: 0, c: 0, d: 1 } }, addrlen: 16)" BAD_FD);
	CALL(connect, -1, &six, sizeof(six));
	expect("connect(fd: -1, uservaddr: { family: INET6, port: 443, flow: 0, host: <*>" BAD_FD);
}

static void widget(void)
{
	struct widget_colour colour = { 255, 128, 0 };
	char name[] = "porch";
	struct widget_setup setup = { WIDGET_BLINK, 75, 1, name, &colour };

	CALL(ioctl, -1, WIDGET_SETUP, &setup);
	/* The command's number holds the size of the struct. */
	if (sizeof(long) == 4)
		expect("ioctl(fd: -1, <*>, arg: \"\\2\\0\\0\\0<*>" BAD_FD);
	else
		expect("ioctl(fd: -1, <*>, arg: { mode: WIDGET_BLINK, brightness: 75, inverted: 1, "
		       "name: \"porch\", colour: { red: 255, green: 128, blue: 0 } })" BAD_FD);
}

static void reads(void)
{
	char buffer[2];
	int ends[2];

	REQUIRE(!pipe(ends) && write(ends[1], "aabbcdd", 7) == 7);
	/* This one ends the run of full reads that loading the program began. */
	CALL(read, -1, buffer, 2);
	for (int i = 0; i < 4; i++)
		CALL(read, ends[0], buffer, 2);
	CALL(read, ends[0], buffer, 0);
	expect("read(<*>, buf: \"d\", count: 2, full_before: 3) = 1");
}

int main(void)
{
	opens();
	connects();
	widget();
	reads();
	return 0;
}
