/* What programs/augment_shapes.c passes to ioctl, and shapes.bpf.c attaches. */
#ifndef AUGTRACE_TESTS_SHAPES_H
#define AUGTRACE_TESTS_SHAPES_H

#include <linux/types.h>
#include <stdbool.h>
#include <stdint.h>

enum shape_command {
	SHAPE_PLAIN = 0x7701,
	SHAPE_STRING,
	SHAPE_BYTES,
	SHAPE_ARRAY,
	SHAPE_VALUES,
	SHAPE_LIST,
	SHAPE_PORTABLE,
	SHAPE_PADDED,
	SHAPE_FLOOD,
	SHAPE_DROPPED,
};

enum size { SMALL = 1, NEGATIVE = -2 };

typedef struct {
	int16_t x, y;
} point_t;

struct plain {
	point_t corners[2];
	enum size size;
	union {
		uint32_t number;
		uint8_t octets[4];
	};
	int low : 3;
	unsigned int : 2, high : 9;
	enum size narrow : 4;
	bool flag;
	char name[6];
	__be16 port;
	float ratio;
};

struct node {
	long value;
	struct node *next;
	const point_t *point;
};

/* The same on every ABI, as the kernel's newer structs are. */
struct portable {
	uint64_t data;
	uint64_t length;
};

struct padded {
	uint32_t first;
	uint64_t second;
};

#endif
