/* To be traced with augmenters/shapes.bpf.c. */
#include <stdint.h>

#include "../augmenters/shapes.h"
#include "expect.h"

#define BAD_FD " = -1 EBADF (Bad file descriptor)"
#define EXPECT_IOCTL(command, format, ...) \
	expect("ioctl(fd: -1, cmd: SHAPE_" command ", arg: " format ")" BAD_FD, ##__VA_ARGS__)

static char long_text[5000];
static point_t points[3000] = { { 1, -1 }, { 2, -2 } };

static void structs(void)
{
	struct plain plain = { .corners = { { 1, -2 }, { 3, 4 } },
			       .size = NEGATIVE,
			       .number = 0x64636261,
			       .low = -3,
			       .high = 257,
			       .narrow = SMALL,
			       .flag = true,
			       .name = "a\033\0b",
			       .port = __builtin_bswap16(8080),
			       .ratio = 0.5F };

	CALL(ioctl, -1, SHAPE_PLAIN, &plain);
	EXPECT_IOCTL("PLAIN",
		     "{ corners: [{ x: 1, y: -2 }, { x: 3, y: 4 }], size: NEGATIVE, "
		     "number: 1684234849, octets: \"abcd\", low: -3, high: 257, narrow: SMALL, "
		     "flag: true, name: \"a\\33\", port: 8080, ratio: 0.5 }");
	CALL(ioctl, -1, SHAPE_PLAIN, NULL);
	EXPECT_IOCTL("PLAIN", "NULL");
	CALL(ioctl, -1, SHAPE_PLAIN, 8);
	EXPECT_IOCTL("PLAIN", "0x8");
}

static void runs(void)
{
	memset(long_text, 'x', sizeof(long_text) - 1);
	CALL(ioctl, -1, SHAPE_STRING, long_text);
	EXPECT_IOCTL("STRING", "\"%.4096s\"...", long_text);
	CALL(ioctl, -1, SHAPE_STRING, long_text + sizeof(long_text) - 4097);
	EXPECT_IOCTL("STRING", "\"%.4096s\"", long_text);
	CALL(ioctl, -1, SHAPE_BYTES, long_text, 3);
	EXPECT_IOCTL("BYTES", "\"xxx\"");
	CALL(ioctl, -1, SHAPE_BYTES, long_text, -1);
	EXPECT_IOCTL("BYTES", "\"%.64s\"...", long_text);
	CALL(ioctl, -1, SHAPE_ARRAY, points, 2);
	EXPECT_IOCTL("ARRAY", "[{ x: 1, y: -1 }, { x: 2, y: -2 }]");
	CALL(ioctl, -1, SHAPE_ARRAY, points, 0);
	EXPECT_IOCTL("ARRAY", "[]");
	memset(points, 0, sizeof(points));
	CALL(ioctl, -1, SHAPE_ARRAY, points, 3000);
	EXPECT_IOCTL("ARRAY", "[<*>{ x: 0, y: 0 }, ...]");
	CALL(ioctl, -1, SHAPE_FLOOD, long_text);
	EXPECT_IOCTL("FLOOD", "%p, ...", long_text);
}

static void pointers(void)
{
	struct portable portable = { (uintptr_t)long_text, 2 };
	struct padded padded = { 1, 2 };
	point_t point = { 5, 6 };
	struct node last = { -2, NULL, (void *)8 }, first = { 1, &last, &point };

	CALL(ioctl, -1, SHAPE_PORTABLE, &portable);
	EXPECT_IOCTL("PORTABLE", "{ data: \"xx\", length: 2 }");
	CALL(ioctl, -1, SHAPE_PADDED, &padded);
	if (sizeof(padded) == 16)
		EXPECT_IOCTL("PADDED", "%p, padded: { first: 1, second: 2 }", &padded);
	else
		EXPECT_IOCTL("PADDED", "%p, padded: %p", &padded, &padded);
	CALL(ioctl, -1, SHAPE_LIST, &first);
	if (sizeof(long) == 4) {
		EXPECT_IOCTL("LIST", "%p", &first);
		return;
	}
	EXPECT_IOCTL("LIST", "{ value: 1, next: { value: -2, next: NULL, "
			     "point: 0x8 }, point: { x: 5, y: 6 } }");
	first = (struct node){ 1, &first, NULL };
	CALL(ioctl, -1, SHAPE_LIST, &first);
	EXPECT_IOCTL("LIST", "{ value: 1, next: { value: 1, <*>next: %p, <*> }", &first);
}

int main(void)
{
	char directory[4096];

	structs();
	runs();
	pointers();
	CALL(ioctl, -1, SHAPE_VALUES, 0);
	CALL(ioctl, -1, SHAPE_DROPPED, 0);
	EXPECT_IOCTL("VALUES",
		     "<*>, twice: -2, size: SMALL, note: \"a literal\", "
		     "own: { data: 0, length: %zu }, pid: %d",
		     sizeof(long), getpid());
	CALL(getcwd, directory, sizeof(directory));
	expect("getcwd(<*>, result: %ld, written: \"%s\") = %s", last_result, directory, result());
	CALL(getcwd, directory, 1);
	expect("getcwd(<*>, result: -%d) = %s", ERANGE, result());
	return 0;
}
